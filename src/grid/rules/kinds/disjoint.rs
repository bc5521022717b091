//! Disjoint groups: the same place in every box is a house.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "disjoint",
    demand: "no digit stands twice in the same place of a box",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn groups(layout: &RuleLayout) -> Vec<Vec<usize>> {
    (0..layout.size()).map(|place| layout.regions.iter().map(|cells| cells[place]).collect()).collect()
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    groups(grid.layout).iter().all(|cells| grid.are_distinct(cells))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    for (cells, place) in groups(plan.layout).into_iter().zip(1..) {
        plan.add_house(format!("disjoint group {place}"), cells);
    }
}
