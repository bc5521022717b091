//! Cells a king's move apart differ.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "anti-king",
    demand: "cells that touch at a corner differ",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

/// Rows and columns see to the other moves.
const MOVES: [(isize, isize); 2] = [(1, -1), (1, 1)];

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(grid.layout.apart(&MOVES), |first, second| first != second)
}

fn constrain(_: &Clue, plan: &mut Plan) {
    plan.relate(plan.layout.apart(&MOVES), |first, second| first != second);
}
