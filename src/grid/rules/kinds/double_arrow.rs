//! A line between two circles.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, Side};

pub const KIND: Kind = Kind {
    name: "double-arrow",
    demand: "the two ends add up to the same as the rest",
    numbers: Numbers::None,
    takes: Takes::Cells(3),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn ends_and_rest(clue: &Clue) -> ([usize; 2], &[usize]) {
    let last = clue.cells.len() - 1;
    ([clue.cells[0], clue.cells[last]], &clue.cells[1..last])
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let (ends, rest) = ends_and_rest(clue);
    grid.may_balance([&ends, rest])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (ends, rest) = ends_and_rest(clue);
    plan.balance([&ends, rest].map(Side::sum_of));
}
