//! A thermometer.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "thermo",
    demand: "digits rise from the first cell",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    // Each cell leaves room for a rise in every step, and so do the ends of the range of digits.
    let filled = clue.cells.iter().zip(1..).filter_map(|(&cell, step)| Some(i64::from(grid.value(cell)?) - step));
    let top = grid.layout.size() as i64 - clue.cells.len() as i64;
    [0].into_iter().chain(filled).chain([top]).is_sorted()
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), |first, second| first < second);
    plan.keep_distinct(&clue.cells);
}
