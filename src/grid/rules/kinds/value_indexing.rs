//! A digit, and a cell that says how far along it stands again.

use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "value-indexing",
    demand: "if the second digit is K, the Kth cell after that one repeats the first digit",
    numbers: Numbers::None,
    takes: Takes::Cells(3),
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.value(clue.cells[1]).is_none_or(|steps| {
        let target = clue.cells.get(1 + steps as usize);
        target.is_some_and(|&target| grid.pairs_fit([[clue.cells[0], target]], |first, second| first == second))
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    // The state is the first digit and the index at which it is due, until it has been met.
    let step = |due: Option<(u32, usize)>, index: usize, digit: u32| match (index, due) {
        (0, _) => Some(Some((digit, 0))),
        (1, Some((value, _))) => Some(Some((value, 1 + digit as usize))),
        (_, Some((value, at))) if at == index => (digit == value).then_some(None),
        _ => Some(due),
    };
    plan.follow(&clue.cells, Automaton::new(clue.cells.len(), plan.layout.digits(), [None], step, |due| due.is_none()));
}
