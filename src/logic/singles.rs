//! Cells that can be filled at sight.

use super::board::RatingBoard;
use super::classic_sets::{ROWS, Set, cell_at, each, each_cell, first};
use super::deduction::{Candidate, Deduction, Pattern};
use super::sieve::{hidden_singles, in_scan_order};
use super::technique::Technique;
use super::view::View;

pub fn last_in(board: &impl View, house: usize, cell: usize) -> Option<Deduction> {
    let digits = Some(board.digits(cell)).filter(|&digits| digits != 0)?;
    let pattern = Pattern::Single { house: Some(house) };
    Some(Deduction::placing(Technique::LastCell, Candidate::new(cell, first(digits)), pattern))
}

pub fn hidden_in(board: &impl View, house: usize, digit: usize) -> Deduction {
    let candidate = Candidate::new(board.cell_at(house, first(board.places(house, digit))), digit);
    Deduction::placing(Technique::HiddenSingle, candidate, Pattern::Single { house: Some(house) })
}

pub fn naked_at(board: &impl View, cell: usize) -> Deduction {
    let candidate = Candidate::new(cell, first(board.digits(cell)));
    Deduction::placing(Technique::NakedSingle, candidate, Pattern::Single { house: None })
}

pub fn last_cell(board: &RatingBoard) -> Option<Deduction> {
    in_scan_order(board.with_one_empty)
        .find_map(|house| last_in(board, house, cell_at(house, first(board.empty[house]))))
}

fn rated_hidden(board: &RatingBoard, house: usize, digit: usize) -> Deduction {
    let step = hidden_in(board, house, digit);
    if house < ROWS { step } else { step.rated(15) }
}

/// The houses that have a hidden single, each with its digits.
fn hidden_by_house(board: &RatingBoard) -> impl Iterator<Item = (usize, Set)> {
    let singles = hidden_singles(&board.slices);
    let digits_in = move |house: usize| (0..9).fold(0, |digits, digit| digits | (singles[digit] >> house & 1) << digit);
    in_scan_order(singles.iter().fold(0, |any, houses| any | houses)).map(move |house| (house, digits_in(house) as Set))
}

pub fn first_hidden(board: &RatingBoard) -> Option<Deduction> {
    hidden_by_house(board).next().map(|(house, digits)| rated_hidden(board, house, first(digits)))
}

pub fn hidden(board: &RatingBoard) -> impl Iterator<Item = Deduction> {
    hidden_by_house(board)
        .flat_map(move |(house, digits)| each(digits).map(move |digit| rated_hidden(board, house, digit)))
}

pub fn naked(board: &RatingBoard) -> impl Iterator<Item = Deduction> {
    each_cell(board.cells_with(1)).map(|cell| naked_at(board, cell))
}
