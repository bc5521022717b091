//! A nabner line.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, every_two};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "nabner",
    demand: "no two digits anywhere on the line are equal or one apart",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let size = grid.layout.size();
    clue.cells.len() <= size.div_ceil(2)
        && grid.pairs_fit(every_two(&clue.cells), |first, second| first.abs_diff(second) > 1)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    if clue.cells.len() > plan.layout.size().div_ceil(2) {
        return plan.allow(clue.cells[0], |_| false);
    }
    plan.relate(every_two(&clue.cells), |first, second| first.abs_diff(second) > 1);
}
