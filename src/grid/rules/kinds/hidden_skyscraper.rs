//! A hidden skyscraper clue.

use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "hidden-skyscraper",
    demand: "the number is the first digit from that side that is lower than one before it",
    numbers: Numbers::Total,
    takes: Takes::Line,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let values: Vec<u32> = clue.cells.iter().map_while(|&cell| grid.value(cell)).collect();
    match values.windows(2).find(|two| two[1] < two[0]) {
        Some(two) => two[1] == clue.numbers[0],
        None => (1..grid.layout.size() as u32).contains(&clue.numbers[0]) && !values.contains(&clue.numbers[0]),
    }
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let hidden = clue.numbers[0];
    // The state is the last digit while they rise, and nothing after that. The line has the hidden digit only once.
    let step = |last: Option<u32>, _, digit: u32| match last {
        Some(last) if digit == hidden => (digit < last).then_some(None),
        Some(last) => (digit > last).then_some(Some(digit)),
        None => (digit != hidden).then_some(None),
    };
    plan.follow(
        &clue.cells,
        Automaton::new(clue.cells.len(), plan.layout.digits(), [Some(0)], step, |last| last.is_none()),
    );
}
