//! Jigsaw: regions of any shape, which replace the boxes.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "regions",
    demand: "no digit repeats in a region",
    numbers: Numbers::None,
    takes: Takes::Map,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.layout.regions.iter().all(|cells| grid.are_distinct(cells))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    plan.layout.regions.iter().for_each(|cells| plan.keep_distinct(cells));
}
