//! An extra region, which may have fewer cells than a row.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "house",
    demand: "no digit repeats",
    numbers: Numbers::None,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.are_distinct(&clue.cells)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let number = 1 + plan.layout.clues_named(KIND.name).take_while(|other| *other != clue).count();
    plan.add_house(format!("extra house {number}"), clue.cells.clone());
}
