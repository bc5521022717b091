//! A thermometer on which digits may repeat.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "slow-thermo",
    demand: "digits never fall from the first cell on",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.filled(&clue.cells).is_sorted()
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), |first, second| first <= second);
}
