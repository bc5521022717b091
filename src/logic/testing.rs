//! Boards for tests, sketched in a few words.

use super::bits::{Bits, each};
use super::classic_sets::cell_at;
use super::deduction::{Candidate, Deduction};
use crate::grid::{Digits, Grid, Shape};

/// An empty grid with every candidate, except as the words say: `r1c2=35` keeps only those digits in a cell,
/// `r1c2+3` fills it, and `5@r1:27` keeps a digit only in those positions of a row (`c`: column, `b`: box).
pub fn sketch(restrictions: &str) -> Grid {
    let set = |digits: &[u8]| digits.iter().fold(0, |set: Bits, digit| set | 1 << (digit - b'1'));
    let cell = |row: u8, column: u8| usize::from((row - b'1') * 9 + column - b'1');
    let (mut grid, mut marks) = (Grid::empty(Shape::CLASSIC), vec![Digits::up_to(9); 81]);
    for word in restrictions.split_whitespace() {
        match *word.as_bytes() {
            [b'r', row, b'c', column, b'=', ref digits @ ..] => marks[cell(row, column)] = Digits(set(digits)),
            [b'r', row, b'c', column, b'+', digit] => grid.set(cell(row, column), digit - b'0'),
            [digit, b'@', kind, index, b':', ref positions @ ..] => {
                let house =
                    9 * b"brc".iter().position(|&each| each == kind).expect("a kind") + usize::from(index - b'1');
                for position in each(Digits::up_to(9).0 & !set(positions)) {
                    marks[cell_at(house, position)].0 &= !set(&[digit]);
                }
            }
            _ => panic!("cannot read {word}"),
        }
    }
    grid.with_marks(marks)
}

/// With another word in place of the last.
pub fn spoiled(restrictions: &str, spoiler: &str) -> String {
    format!("{} {spoiler}", restrictions.rsplit_once(' ').map_or("", |(kept, _)| kept))
}

/// `r1c2=3` is a placement, and `r1c2-3` an elimination.
pub fn concludes(step: &Deduction, conclusion: &str) -> bool {
    let &[_, row, _, column, sign, digit] = conclusion.as_bytes() else { panic!("cannot read {conclusion}") };
    let candidate = Candidate::new(usize::from((row - b'1') * 9 + column - b'1'), usize::from(digit - b'1'));
    if sign == b'=' { step.placement == Some(candidate) } else { step.eliminations.contains(&candidate) }
}
