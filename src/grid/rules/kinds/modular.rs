//! A modular line.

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
};

/// The line goes round three classes of digits, so every third cell is of one class.
pub fn cycle(clue: &Clue, plan: &mut Plan, class: impl Fn(u32) -> u32) {
    plan.relate(clue.steps(1).chain(clue.steps(2)), |first, second| class(first) != class(second));
    plan.relate(clue.steps(3), |first, second| class(first) == class(second));
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1).chain(clue.steps(2)), |first, second| first % 3 != second % 3)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    cycle(clue, plan, |value| value % 3);
}
