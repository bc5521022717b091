//! A renban line.

use crate::grid::digits::Digits;
use crate::grid::rules::distinct;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, every_two};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, prune_by_cases};
use crate::grid::rules::sums::Sums;

pub const KIND: Kind = Kind {
    name: "renban",
    demand: "the digits are a run with no repeats, in any order",
    numbers: Numbers::None,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let length = clue.cells.len();
    length <= grid.layout.size()
        && grid.pairs_fit(every_two(&clue.cells), |first, second| (1..length as u32).contains(&first.abs_diff(second)))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.keep_distinct(&clue.cells);
    let (size, length) = (plan.layout.size(), clue.cells.len());
    let runs: Vec<Digits> = (length..=size).map(|last| Digits::up_to(last) - Digits::up_to(last - length)).collect();
    plan.prune(&clue.cells, move |cells| {
        prune_by_cases(cells, &runs, |&run, cells| {
            for digits in cells.iter_mut() {
                *digits = (*digits & run).some()?;
            }
            distinct::prune(cells, Sums::just(run.total() as i32)).map(|_| run)
        })
    });
}
