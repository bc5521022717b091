//! A lockout line. Its number is the least difference between its ends.

use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "lockout",
    demand: "the ends differ by half the size or more, or by the number, and each inner digit is below both or above both",
    numbers: Numbers::Setting,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    order: CellOrder::EitherWay,
    ..Kind::USUAL
};

fn least_gap(numbers: &[u32], size: usize) -> u32 {
    numbers.first().copied().unwrap_or(size as u32 / 2)
}

fn demand(numbers: &[u32], size: usize) -> String {
    format!(
        "the ends differ by at least {}, and each inner digit is below both or above both",
        least_gap(numbers, size)
    )
}

fn ends_and_inner(clue: &Clue) -> ([usize; 2], &[usize]) {
    let last = clue.cells.len() - 1;
    ([clue.cells[0], clue.cells[last]], &clue.cells[1..last])
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let (ends, inner) = ends_and_inner(clue);
    grid.all(&ends).is_none_or(|ends| {
        let locked = ends[0].min(ends[1])..=ends[0].max(ends[1]);
        ends[0].abs_diff(ends[1]) >= least_gap(&clue.numbers, grid.layout.size())
            && grid.filled(inner).all(|value| !locked.contains(&value))
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let ((ends, inner), gap) = (ends_and_inner(clue), least_gap(&clue.numbers, plan.layout.size()));
    // The state is the lower and the higher end, which are read first.
    let step = |(low, high): (u32, u32), index: usize, digit: u32| match index {
        0 => Some((digit, digit)),
        1 => (digit.abs_diff(low) >= gap).then_some((low.min(digit), low.max(digit))),
        _ => (!(low..=high).contains(&digit)).then_some((low, high)),
    };
    plan.follow(
        &[&ends, inner].concat(),
        Automaton::new(clue.cells.len(), plan.layout.digits(), [(0, 0)], step, |_| true),
    );
}
