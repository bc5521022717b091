//! Cells that are greater than their neighbours.

use super::minimum::borders;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "maximum",
    demand: "the digit is greater than each neighbour that lacks the same mark",
    numbers: Numbers::None,
    takes: Takes::Pointers,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(borders(clue, grid.layout), |own, other| own > other)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(borders(clue, plan.layout), |own, other| own > other);
}
