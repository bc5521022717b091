//! A line, or a ring, that can be cut into runs with one sum.

use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const LINE: Kind = Kind {
    name: "sum-line",
    demand: "the line can be cut into runs that each add up to the number",
    numbers: Numbers::Total,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    fault,
    order: CellOrder::EitherWay,
};

pub const LOOP: Kind = Kind {
    name: "sum-loop",
    demand: "the cells make a ring that can be cut into runs that each add up to the number",
    exact_demand: None,
    ..LINE
};

fn demand(numbers: &[u32], _: usize) -> String {
    format!("the line can be cut into runs that each add up to {}", numbers[0])
}

/// The work of following a ring grows with its length and with the square of its sum.
fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    (!(1..=50).contains(&numbers[0]) || cells > 256).then_some("a sum from 1 to 50, and up to 256 cells")
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let total = clue.numbers[0];
    let can_be_cut = |values: &[u32]| {
        let add = |sum: u32, value: &u32| Some(sum % total + value).filter(|&sum| sum <= total);
        values.iter().try_fold(0, add) == Some(total)
    };
    let turns = if clue.name == LOOP.name { clue.cells.len() } else { 1 };
    grid.all(&clue.cells)
        .is_none_or(|values| (0..turns).any(|turn| can_be_cut(&[&values[turn..], &values[..turn]].concat())))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let total = clue.numbers[0];
    // The state is the sum of the run that is under way at the first cell, and that of the present one.
    let starts = (0..if clue.name == LOOP.name { total } else { 1 }).map(|sum| (sum, sum));
    let step =
        |(first, sum): (u32, u32), _, digit: u32| (sum + digit <= total).then_some((first, (sum + digit) % total));
    plan.follow(
        &clue.cells,
        Automaton::new(clue.cells.len(), plan.layout.digits(), starts, step, |(first, sum)| first == sum),
    );
}
