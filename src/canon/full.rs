//! The first line of a full 9x9 grid reads 123456789 in all 23,328 ways. Few of those give a low second line.

use std::array;

use super::arrangement::Arrangement;
use super::lines::{GridLines, each};

/// For two lines of a band, the column of the first that has each column's digit of the second.
fn sources(lines: &GridLines, first: usize, second: usize) -> [u8; 9] {
    let mut column_of = [0; 16];
    (0..9).for_each(|column| column_of[usize::from(lines.values[first][column] % 16)] = column as u8);
    array::from_fn(|column| column_of[usize::from(lines.values[second][column] % 16)])
}

/// Adds the ways to take a first line after which a second reads 456..., or if there are none, 4571... Anything
/// else is higher. The boxes must hold no digit twice.
pub fn openings(start: &Arrangement, lines: &GridLines, found: &mut Vec<Arrangement>) {
    // In a band, either every two lines trade whole triples or no two do.
    let is_pure = |&band: &usize| {
        let sources = sources(lines, 3 * band, 3 * band + 1);
        sources[0] / 3 == sources[1] / 3 && sources[0] / 3 == sources[2] / 3
    };
    let pure = (0..6).filter(is_pure).fold(0, |pure, band| pure | lines.bands[3 * band]);
    for first in each(if pure == 0 { lines.all } else { pure }) {
        for second in each(lines.bands[first] & !(1 << first)) {
            let sources = sources(lines, first, second);
            let source = |column: u8| sources[usize::from(column)];
            let mut add = |columns: [[u8; 3]; 3]| {
                let mut own = Arrangement { columns, free: [1; 3], free_stacks: 0, labelled: 9, ..*start };
                own.take(lines, first);
                own.open = 1 << second;
                for (&column, label) in columns.as_flattened().iter().zip(1..) {
                    own.labels[usize::from(lines.values[first][usize::from(column % 16)] % 16)] = label;
                }
                found.push(own);
            };
            let mate = |column: u8, step: u8| column / 3 * 3 + (column + step) % 3;
            for a in (0..9).filter(|&a| pure != 0 || source(source(a)) == a) {
                for (b, c) in [(mate(a, 1), mate(a, 2)), (mate(a, 2), mate(a, 1))] {
                    let [d, e, f] = [a, b, c].map(source);
                    if pure != 0 {
                        add([[a, b, c], [d, e, f], [d, e, f].map(source)]);
                    } else if d / 3 == e / 3 {
                        let third = if mate(d, 1) == e { mate(d, 2) } else { mate(d, 1) };
                        add([[a, b, c], [d, e, third], [f, source(e), source(third)]]);
                    }
                }
            }
        }
    }
}
