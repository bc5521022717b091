//! Neighbours are not one apart, unless a dot joins them.

use super::{black, white};
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "non-consecutive",
    demand: "neighbours with no dot between them are not one apart",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

pub fn has_dot(layout: &RuleLayout, pair: [usize; 2]) -> bool {
    layout.clues_named(white::KIND.name).chain(layout.clues_named(black::KIND.name)).any(|dot| dot.joins(pair))
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.misfits(grid.layout.edges(), |first, second| first.abs_diff(second) != 1)
        .all(|pair| has_dot(grid.layout, pair))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let layout = plan.layout;
    plan.relate(layout.edges().filter(|&pair| !has_dot(layout, pair)), |first, second| first.abs_diff(second) != 1);
}
