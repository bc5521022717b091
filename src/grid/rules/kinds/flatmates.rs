//! Dutch flatmates.

use std::sync::Arc;

use crate::grid::digits::Digits;
use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "dutch-flatmates",
    demand: "each middle digit has the lowest just above it or the highest just below it",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn middle(size: usize) -> u32 {
    size.div_ceil(2) as u32
}

fn demand(_: &[u32], size: usize) -> String {
    format!("each {} has a 1 just above it or a {size} just below it", middle(size))
}

/// The cells above and below, each with the digit that would do there.
fn mates(cell: usize, layout: &RuleLayout) -> impl Iterator<Item = (usize, u32)> {
    let wanted = [(-1, 1), (1, layout.size() as u32)];
    wanted.into_iter().filter_map(move |(down, digit)| Some((layout.moved(cell, (down, 0))?, digit)))
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    let middles = (0..grid.values.len()).filter(|&cell| grid.value(cell) == Some(middle(grid.layout.size())));
    let may_hold = |(mate, digit): (usize, u32)| grid.value(mate).is_none_or(|value| value == digit);
    middles.into_iter().all(|cell| mates(cell, grid.layout).any(may_hold))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let (layout, size) = (plan.layout, plan.layout.size());
    // A column has one middle digit. The state says whether that has its mate, and what the last digit was.
    let step = |(is_content, last): (bool, u32), _, digit: u32| match (last, digit) {
        _ if is_content => Some((true, 0)),
        (1, _) if digit == middle(size) => Some((true, 0)),
        _ if last == middle(size) => (digit == size as u32).then_some((true, 0)),
        _ => Some((false, digit)),
    };
    let automaton = Arc::new(Automaton::new(size, layout.digits(), [(false, 0)], step, |(is_content, _)| is_content));
    plan.favour(0..size * size, Digits::of(middle(size) as u8), 1.0);
    (0..size).for_each(|column| plan.follow(&layout.column(column), Arc::clone(&automaton)));
}
