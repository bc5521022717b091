//! Digits that stand among some cells, usually four round a corner.

use crate::grid::rules::counts;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "quadruple",
    demand: "each listed digit is in the cells, as often as it is listed",
    numbers: Numbers::Digits,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    order: CellOrder::Any,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let mut missing = clue.numbers.clone();
    for value in grid.filled(&clue.cells) {
        if let Some(index) = missing.iter().position(|&digit| digit == value) {
            missing.swap_remove(index);
        }
    }
    missing.len() + grid.filled(&clue.cells).count() <= clue.cells.len()
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let times = |digit: u8| clue.numbers.iter().filter(|&&own| own == u32::from(digit)).count();
    let listed = plan.layout.digits().filter(|&digit| times(digit) > 0);
    let wanted: Vec<_> = listed.map(|digit| (digit, times(digit)..=usize::MAX)).collect();
    plan.prune(&clue.cells, move |cells| counts::prune(cells, wanted.iter().cloned()));
}
