//! Cells a knight's move apart differ.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "anti-knight",
    demand: "cells a knight's move apart differ",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

const MOVES: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(grid.layout.apart(&MOVES), |first, second| first != second)
}

fn constrain(_: &Clue, plan: &mut Plan) {
    plan.relate(plan.layout.apart(&MOVES), |first, second| first != second);
}
