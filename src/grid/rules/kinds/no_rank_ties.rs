//! No two rows or columns spell the same number, from either end.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Order, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "no-rank-ties",
    demand: "no two rows or columns spell the same number, from either end",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    order: Order::Any,
    ..Kind::USUAL
};

/// Two rows, or two columns, never do.
fn has_tie(values: &[u8], size: usize) -> bool {
    let is_tie = |row: usize, column: usize, is_reversed: bool| {
        (0..size).all(|step| {
            let own = values[row * size + step];
            own != 0 && own == values[if is_reversed { size - 1 - step } else { step } * size + column]
        })
    };
    (0..size * size).any(|both| is_tie(both / size, both % size, false) || is_tie(both / size, both % size, true))
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    !has_tie(grid.values, grid.layout.size())
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let size = plan.layout.size();
    plan.prune(&Vec::from_iter(0..size * size), move |cells| {
        (!has_tie(&cells.iter().map(|digits| digits.value()).collect::<Vec<u8>>(), size)).then_some(Digits::NONE)
    });
}
