//! A region sum line.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, Side};

pub const KIND: Kind = Kind {
    name: "region-sum",
    demand: "each run of the line within a box has the same sum",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn runs<'a>(clue: &'a Clue, layout: &RuleLayout) -> impl Iterator<Item = &'a [usize]> {
    clue.cells.chunk_by(|&first, &second| layout.region_of[first] == layout.region_of[second])
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.may_balance(runs(clue, grid.layout))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.balance(runs(clue, plan.layout).map(Side::sum_of));
}
