//! A cage in which no digits make the sum.

use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "rellik",
    demand: "digits do not repeat, and no one or more of them add up to the number",
    numbers: Numbers::Total,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    order: CellOrder::Any,
    ..Kind::USUAL
};

fn makes(digits: &[u32], total: u32) -> bool {
    let mut totals = vec![0];
    for digit in digits {
        let more: Vec<u32> = totals.iter().map(|own| own + digit).filter(|own| !totals.contains(own)).collect();
        totals.extend(more);
    }
    totals[1..].contains(&total)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.are_distinct(&clue.cells) && !makes(&grid.filled(&clue.cells).collect::<Vec<u32>>(), clue.numbers[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let total = clue.numbers[0];
    plan.hold_a_set_that(&clue.cells, move |set| !makes(&set.map(u32::from).collect::<Vec<u32>>(), total));
}
