//! A line with even steps.

use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "sequence-line",
    demand: "each step along the line changes the digit by the same amount, which may be 0",
    numbers: Numbers::None,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    order: CellOrder::EitherWay,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    clue.cells.windows(3).filter_map(|three| grid.all(three)).all(|values| values[0] + values[2] == 2 * values[1])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let step = |(before, last): (u32, u32), index: usize, digit: u32| {
        (index < 2 || before + digit == 2 * last).then_some((last, digit))
    };
    plan.follow(&clue.cells, Automaton::new(clue.cells.len(), plan.layout.digits(), [(0, 0)], step, |_| true));
}
