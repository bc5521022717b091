//! Cells with odd digits.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "odd",
    demand: "the digit is odd",
    numbers: Numbers::None,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.filled(&clue.cells).all(|value| value % 2 == 1)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    clue.cells.iter().for_each(|&cell| plan.allow(cell, |value| value % 2 == 1));
}
