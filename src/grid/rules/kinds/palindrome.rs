//! A line that reads the same both ways.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "palindrome",
    demand: "the line reads the same both ways",
    numbers: Numbers::None,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.mirrored(), |first, second| first == second)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.mirrored(), |first, second| first == second);
}
