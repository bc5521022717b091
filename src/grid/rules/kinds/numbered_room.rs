//! A numbered room.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "numbered-room",
    demand: "if the first digit from that side is X, the Xth is the number",
    numbers: Numbers::Total,
    takes: Takes::Line,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let target = grid.value(clue.cells[0]).and_then(|first| grid.value(clue.cells[first as usize - 1]));
    (1..=grid.layout.size() as u32).contains(&clue.numbers[0]) && target.is_none_or(|target| target == clue.numbers[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    // The line has the number only once, so where it stands also tells the first digit.
    for (&target, index) in clue.cells.iter().zip(1..) {
        plan.relate([[clue.cells[0], target]], |first, held| (first == index) == (held == clue.numbers[0]));
    }
}
