//! A digit, and a cell that says how far along it stands again.

use crate::grid::digits::Digits;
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
    plan.prune(&clue.cells, |cells| {
        let [value, pointer, rest @ ..] = cells else { return None };
        let shared = |step: u8| rest.get(usize::from(step) - 1).map_or(Digits::NONE, |&target| target & *value);
        let steps: Digits = (*pointer).filter(|&step| !shared(step).is_empty()).collect();
        (*value, *pointer) = (steps.map(shared).fold(Digits::NONE, |all, own| all | own).some()?, steps);
        if steps.is_single() {
            rest[usize::from(steps.value()) - 1] = *value;
        }
        Some(Digits::NONE)
    });
}
