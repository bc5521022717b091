//! An entropic line.

use super::group_line;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "entropic",
    demand: "any three cells in a row have a low, a middle and a high digit",
    numbers: Numbers::None,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn demand(_: &[u32], size: usize) -> String {
    format!("any three cells in a row have one each of {}", thirds_in_words(size))
}

pub fn thirds_in_words(size: usize) -> String {
    let (outer, size) = (outer_third(size), size as u32);
    let range = |low: u32, high: u32| if low == high { low.to_string() } else { format!("{low}-{high}") };
    let [low, middle, high] = [range(1, outer), range(outer + 1, size - outer), range(size - outer + 1, size)];
    format!("{low}, {middle} and {high}")
}

/// The digits in the lowest third, and in the highest. The middle takes what is left.
fn outer_third(size: usize) -> u32 {
    (size as u32 + 1) / 3
}

pub fn third(value: u32, size: usize) -> u32 {
    let outer = outer_third(size);
    u32::from(value > outer) + u32::from(value > size as u32 - outer)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1).chain(clue.steps(2)), |first, second| {
        third(first, grid.layout.size()) != third(second, grid.layout.size())
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let size = plan.layout.size();
    group_line::cycle(clue, plan, 3, |value| third(value, size));
}
