//! A modular line.

use super::group_line;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "modular",
    demand: "any three cells in a row leave different remainders by 3",
    numbers: Numbers::None,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1).chain(clue.steps(2)), |first, second| first % 3 != second % 3)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    group_line::cycle(clue, plan, 3, |value| value % 3);
}
