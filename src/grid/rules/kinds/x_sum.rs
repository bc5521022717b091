//! An X-sum.

use crate::grid::digits::Digits;
use crate::grid::rules::distinct;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, prune_by_cases};
use crate::grid::rules::sums::Sums;

pub const KIND: Kind = Kind {
    name: "x-sum",
    demand: "the first digit says how many cells add up to the sum",
    numbers: Numbers::Total,
    takes: Takes::Line,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let lengths = grid.value(clue.cells[0]).map_or(1..=clue.cells.len(), |first| first as usize..=first as usize);
    lengths.into_iter().any(|length| grid.totals(&clue.cells[..length]).contains(&clue.numbers[0]))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (inside, whole) = (clue.numbers[0] as i32, plan.layout.digits().total() as i32);
    plan.prune(&clue.cells, move |cells| {
        prune_by_cases(cells, cells[0], |first, cells| {
            cells.iter_mut().for_each(|digits| *digits = *digits - Digits::of(first));
            cells[0] = Digits::of(first);
            let (summed, rest) = cells.split_at_mut(first.into());
            let needed = distinct::prune(summed, Sums::just(inside))?;
            rest.iter_mut().for_each(|digits| *digits = *digits - needed);
            distinct::prune(rest, Sums::just(whole - inside)).map(|_| Digits::NONE)
        })
    });
}
