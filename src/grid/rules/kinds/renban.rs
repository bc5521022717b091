//! A renban line.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, every_two};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "renban",
    demand: "the digits are a run with no repeats, in any order",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let length = clue.cells.len();
    length <= grid.layout.size()
        && grid.pairs_fit(every_two(&clue.cells), |first, second| (1..length as u32).contains(&first.abs_diff(second)))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (size, length) = (plan.layout.size(), clue.cells.len());
    plan.hold_one_of(&clue.cells, (length..=size).map(|last| Digits::up_to(last) - Digits::up_to(last - length)));
}
