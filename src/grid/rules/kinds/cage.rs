//! A killer cage.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "cage",
    demand: "digits do not repeat, and add up to the sum if there is one",
    numbers: Numbers::TotalOrNone,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let used: Digits = clue.cells.iter().map(|&cell| grid.values[cell]).collect();
    let (unused, empty) = (grid.layout.digits() - used, clue.cells.len() - grid.filled(&clue.cells).count());
    let Some(spare) = unused.len().checked_sub(empty) else { return false };
    let total = |skipped: usize| used.chain(unused.skip(skipped).take(empty)).map(u32::from).sum::<u32>();
    grid.are_distinct(&clue.cells) && clue.number().is_none_or(|sum| (total(0)..=total(spare)).contains(&sum))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.keep_distinct(&clue.cells);
    if let Some(sum) = clue.number() {
        plan.add_up(&clue.cells, sum);
    }
}
