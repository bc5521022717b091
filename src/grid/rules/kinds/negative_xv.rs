//! All Xs and Vs are given.

use super::sum;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "negative-xv",
    demand: "neighbours with no X or V between them add up to neither 5 nor 10",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

const TOTALS: [u32; 2] = [5, 10];

fn has_mark(layout: &RuleLayout, pair: [usize; 2]) -> bool {
    layout.clues_named(sum::KIND.name).any(|sum| sum.joins(pair) && TOTALS.contains(&sum.numbers[0]))
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.misfits(grid.layout.edges(), |first, second| !TOTALS.contains(&(first + second)))
        .all(|pair| has_mark(grid.layout, pair))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let layout = plan.layout;
    plan.relate(layout.edges().filter(|&pair| !has_mark(layout, pair)), |first, second| {
        !TOTALS.contains(&(first + second))
    });
}
