//! No two rows or columns spell the same number, from either end.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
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
    order: CellOrder::Any,
    ..Kind::USUAL
};

/// `lines` are the rows and columns from both ends, and `value` is 0 for a cell that is still open.
fn has_tie(lines: &[Vec<usize>], value: impl Fn(usize) -> u8) -> bool {
    let is_tie = |one: &[usize], other: &[usize]| {
        one.iter().zip(other).all(|(&one, &other)| value(one) != 0 && value(one) == value(other))
    };
    lines.iter().enumerate().any(|(index, line)| lines[..index].iter().any(|earlier| is_tie(line, earlier)))
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    !has_tie(&grid.layout.lines_by_side().concat(), |cell| grid.values[cell])
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let lines = plan.layout.lines_by_side().concat();
    plan.prune(&Vec::from_iter(0..plan.layout.shape.cell_count()), move |cells| {
        (!has_tie(&lines, |cell| cells[cell].value())).then_some(Digits::NONE)
    });
}
