//! Digits that no given uses are interchangeable, so a count need only try them in one order.

use crate::grid::{Digits, Grid, Houses};

/// With fewer unused digits, the gain is less than what searching in parts costs.
const FEWEST_DIGITS: usize = 3;

/// The orders of more digits would not fit in a count.
const MOST_DIGITS: usize = 20;

const MOST_PARTS: usize = 128;

pub struct Orders {
    /// Between them they have, once each, the solutions in which the digits rise along one house.
    pub parts: Vec<Grid>,
    /// How many solutions each of those stands for.
    pub count: u64,
}

impl Orders {
    pub fn of(puzzle: &Grid) -> Option<Self> {
        let used: Digits = puzzle.values().iter().copied().collect();
        let unused = Digits::up_to(puzzle.shape().size()) - used;
        if unused.len() < FEWEST_DIGITS || puzzle.has_marks() || puzzle.has_rules() {
            return None;
        }
        let open_cells = |house: &Vec<u16>| -> Vec<usize> {
            house.iter().map(|&cell| cell.into()).filter(|&cell: &usize| puzzle.values()[cell] == 0).collect()
        };
        let cells = Houses::of(puzzle.shape()).cells.iter().map(open_cells).min_by_key(Vec::len)?;
        // Only givens that clash leave a house too few cells.
        let spare = cells.len().checked_sub(unused.len())?;
        let digits: Vec<u8> = unused.take(MOST_DIGITS).collect();
        let spare = spare + unused.len() - digits.len();
        let part_count = (1..=spare).fold(1, |ways, more| ways * (digits.len() + more) / more);
        (part_count <= MOST_PARTS).then(|| {
            let mut parts = Vec::with_capacity(part_count);
            place_rising(puzzle.clone(), &digits, &cells, &mut parts);
            Self { parts, count: (1..=digits.len() as u64).product() }
        })
    }
}

fn place_rising(grid: Grid, digits: &[u8], cells: &[usize], parts: &mut Vec<Grid>) {
    let Some((&digit, higher)) = digits.split_first() else { return parts.push(grid) };
    for position in 0..cells.len() - higher.len() {
        place_rising(grid.with_cell(cells[position], digit), higher, &cells[position + 1..], parts);
    }
}
