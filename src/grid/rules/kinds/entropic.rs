//! An entropic line.

use super::modular;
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
};

/// The outer thirds are of one size, and the middle takes what is left.
fn third(value: u32, size: usize) -> u32 {
    let outer = (size as u32 + 1) / 3;
    u32::from(value > outer) + u32::from(value > size as u32 - outer)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1).chain(clue.steps(2)), |first, second| {
        third(first, grid.layout.size()) != third(second, grid.layout.size())
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let size = plan.layout.size();
    modular::cycle(clue, plan, |value| third(value, size));
}
