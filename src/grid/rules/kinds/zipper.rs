//! A zipper line.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, Side};

pub const KIND: Kind = Kind {
    name: "zipper",
    demand: "cells equally far from the middle have one sum, which a middle cell holds",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn groups(clue: &Clue) -> Vec<Vec<usize>> {
    let middle = (clue.cells.len() % 2 == 1).then(|| vec![clue.cells[clue.cells.len() / 2]]);
    clue.mirrored().map(Vec::from).chain(middle).collect()
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.may_balance(groups(clue).iter().map(Vec::as_slice))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.balance(groups(clue).iter().map(|cells| Side::sum_of(cells)));
}
