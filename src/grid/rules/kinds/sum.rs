//! A sum in which digits may repeat: a little killer, an X or a V.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "sum",
    demand: "digits add up to the sum",
    numbers: Numbers::Total,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.totals(&clue.cells).contains(&clue.numbers[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.add_up(&clue.cells, clue.numbers[0]);
}
