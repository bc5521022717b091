//! A between line.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, prune_by_cases};

pub const KIND: Kind = Kind {
    name: "between",
    demand: "the inner digits lie strictly between those at the ends",
    numbers: Numbers::None,
    takes: Takes::Cells(3),
    is_obeyed,
    constrain,
    order: CellOrder::EitherWay,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let last = clue.cells.len() - 1;
    let (ends, inner) = ([clue.cells[0], clue.cells[last]].map(|cell| grid.value(cell)), &clue.cells[1..last]);
    let holds = |low: Option<u32>, high: Option<u32>| {
        let (low, high) = (low.unwrap_or(1), high.unwrap_or(grid.layout.size() as u32));
        low + 1 < high && grid.filled(inner).all(|value| low < value && value < high)
    };
    holds(ends[0], ends[1]) || holds(ends[1], ends[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let last = clue.cells.len() - 1;
    for end in [0, last] {
        plan.relate(
            (0..=last).filter(|&index| index != end).map(|index| [clue.cells[end], clue.cells[index]]),
            |first, second| first != second,
        );
    }
    plan.prune(&clue.cells, move |cells| {
        prune_by_cases(cells, [(0, last), (last, 0)], |(low, high), cells| {
            for index in 1..last {
                cells[index] = cells[index] & cells[low].above_lowest() & cells[high].below_highest();
                cells[low] = cells[low] & cells[index].below_highest();
                cells[high] = cells[high] & cells[index].above_lowest();
            }
            Some(Digits::NONE)
        })
    });
}
