//! Two shapes with the same digits.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "clone",
    demand: "the second half of the cells repeats the first",
    numbers: Numbers::None,
    takes: Takes::Halves,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(clue.cells.len() / 2), |first, second| first == second)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(clue.cells.len() / 2), |first, second| first == second);
}
