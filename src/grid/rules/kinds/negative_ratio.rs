//! All black dots are given.

use super::black;
use super::non_consecutive::has_dot;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "negative-ratio",
    demand: "neighbours with no dot between them are not in a black dot's ratio, by default 2",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

/// No ratio that a dot of the puzzle stands for; not 2 if there is no dot.
fn fits(layout: &RuleLayout) -> impl Fn(u32, u32) -> bool {
    let mut ratios: Vec<u32> = layout.clues_named(black::KIND.name).map(black::ratio).collect();
    ratios.extend(ratios.is_empty().then_some(black::USUAL_RATIO));
    move |first, second| ratios.iter().all(|ratio| first * ratio != second && second * ratio != first)
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.misfits(grid.layout.edges(), fits(grid.layout)).all(|pair| has_dot(grid.layout, pair))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let layout = plan.layout;
    plan.relate(layout.edges().filter(|&pair| !has_dot(layout, pair)), fits(layout));
}
