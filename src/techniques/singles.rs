//! Cells that can be filled at sight.

use super::board::Board;
use super::sets::{ROWS, Set, boxes_columns_rows, cell_at, first, size};
use super::step::{Candidate, Pattern, Step};
use super::technique::Technique;

#[inline]
fn is_single(set: Set) -> bool {
    (set != 0) & (set & set.wrapping_sub(1) == 0)
}

/// Without a branch for each set, so that it compiles to vector instructions.
#[inline]
fn any_single(sets: &[Set]) -> bool {
    sets.iter().fold(false, |any, &set| any | is_single(set))
}

pub fn last_cell(board: &Board) -> Option<Step> {
    if !any_single(&board.empty) {
        return None;
    }
    boxes_columns_rows().filter(|&house| is_single(board.empty[house])).find_map(|house| {
        let cell = cell_at(house, first(board.empty[house]));
        let digits = Some(board.marks.digits[cell]).filter(|&digits| digits != 0)?;
        Some(Step::placing(
            Technique::LastCell,
            Candidate::new(cell, first(digits)),
            Pattern::Single { house: Some(house) },
        ))
    })
}

pub fn hidden(board: &Board) -> impl Iterator<Item = Step> {
    boxes_columns_rows().filter(|&house| any_single(&board.marks.places[house])).flat_map(move |house| {
        let places = &board.marks.places[house];
        (0..9).filter(|&digit| is_single(places[digit])).map(move |digit| {
            let candidate = Candidate::new(cell_at(house, first(places[digit])), digit);
            let step = Step::placing(Technique::HiddenSingle, candidate, Pattern::Single { house: Some(house) });
            if house < ROWS { step } else { step.rated(15) }
        })
    })
}

pub fn naked(board: &Board) -> impl Iterator<Item = Step> {
    (0..81).filter(|&cell| size(board.marks.digits[cell]) == 1).map(|cell| {
        Step::placing(
            Technique::NakedSingle,
            Candidate::new(cell, first(board.marks.digits[cell])),
            Pattern::Single { house: None },
        )
    })
}
