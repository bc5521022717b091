//! A hidden skyscraper clue.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;
use crate::grid::shape::Shape;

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
    let hidden: Digits = plan.layout.digits().filter(|&digit| u32::from(digit) == clue.numbers[0]).collect();
    plan.prune(&clue.cells, move |cells| {
        // What each cell may be while the digits still rise, and whether the hidden digit may come just after it.
        let mut rising = [Digits::NONE; Shape::MAX_SIZE];
        rising[0] = cells[0] - hidden;
        (1..cells.len()).for_each(|index| rising[index] = (cells[index] & rising[index - 1].above_lowest()) - hidden);
        let hiding = |index: usize, next: Digits| {
            if (next & hidden).is_empty() { Digits::NONE } else { rising[index] & hidden.above_lowest() }
        };
        let earliest = (1..cells.len()).find(|&index| !hiding(index - 1, cells[index]).is_empty())?;
        let (mut useful, mut next) = (Digits::NONE, Digits::NONE);
        for (index, digits) in cells.iter_mut().enumerate().rev() {
            useful = hiding(index, next) | rising[index] & useful.below_highest();
            next = *digits;
            let may_be_hidden = index > 0 && !hiding(index - 1, next).is_empty();
            let others = if index > earliest { next - hidden } else { useful };
            *digits = if may_be_hidden { others | hidden } else { others };
        }
        Some(hidden)
    });
}
