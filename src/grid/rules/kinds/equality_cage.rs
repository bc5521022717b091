//! A cage that is evenly divided in two ways.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "equality-cage",
    demand: "digits do not repeat, and as many are odd as even, and as many low as high",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    fault,
    order: CellOrder::Any,
    ..Kind::USUAL
};

fn fault(_: &[u32], cells: usize) -> Option<&'static str> {
    (cells % 2 == 1).then_some("an even number of cells")
}

/// Whether some of a cage's digits leave room for the rest. The middle digit of an odd size is neither low nor high.
fn may_hold(digits: Digits, cells: usize, size: usize) -> bool {
    let (low, high) = (Digits::up_to(size / 2), Digits::up_to(size) - Digits::up_to(size.div_ceil(2)));
    let odd: Digits = digits.filter(|digit| digit % 2 == 1).collect();
    (digits - low - high).is_empty()
        && [digits & low, digits & high, odd, digits - odd].iter().all(|half| 2 * half.len() <= cells)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let digits = clue.cells.iter().map(|&cell| grid.values[cell]).collect();
    grid.are_distinct(&clue.cells) && may_hold(digits, clue.cells.len(), grid.layout.size())
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (cells, size) = (clue.cells.len(), plan.layout.size());
    plan.hold_a_set_that(&clue.cells, move |digits| may_hold(digits, cells, size));
}
