//! Cells with pencil marks that are part of the puzzle.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "candidates",
    demand: "the digit is one of those listed",
    numbers: Numbers::Digits,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.filled(&clue.cells).all(|value| clue.numbers.contains(&value))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    clue.cells.iter().for_each(|&cell| plan.allow(cell, |value| clue.numbers.contains(&value)));
}
