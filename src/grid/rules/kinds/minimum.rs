//! Cells that are less than their neighbours.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "minimum",
    demand: "the digit is less than each neighbour that lacks the same mark",
    numbers: Numbers::None,
    takes: Takes::Pointers,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

/// Each cell of the clue with each neighbour that no clue of its kind marks.
pub fn borders(clue: &Clue, layout: &RuleLayout) -> impl Iterator<Item = [usize; 2]> {
    let is_unmarked = |cell: &usize| !layout.clues_named(clue.name).any(|mark| mark.cells.contains(cell));
    clue.cells.iter().flat_map(move |&cell| layout.neighbours(cell).filter(is_unmarked).map(move |other| [cell, other]))
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(borders(clue, grid.layout), |own, other| own < other)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(borders(clue, plan.layout), |own, other| own < other);
}
