//! A sum in which each cell has a factor. Its numbers are the total and then the factors.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "weighted-sum",
    demand: "the digits, each times its factor in turn, add up to the first number",
    numbers: Numbers::Signed,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    fault,
    ..Kind::USUAL
};

const HIGHEST_FACTOR: u32 = 100;

fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    let is_small = |factor: &u32| factor.cast_signed().unsigned_abs() <= HIGHEST_FACTOR;
    (numbers.len() != cells + 1 || !numbers[1..].iter().all(is_small))
        .then_some("a total, and then a factor from -100 to 100 for each cell")
}

fn terms(clue: &Clue) -> impl Iterator<Item = (usize, i32)> {
    clue.cells.iter().zip(&clue.numbers[1..]).map(|(&cell, factor)| (cell, factor.cast_signed()))
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let ends = |(cell, factor): (usize, i32)| {
        let (low, high) = grid.totals(&[cell]).into_inner();
        [low as i32 * factor, high as i32 * factor]
    };
    let total = |pick: fn(i32, i32) -> i32| terms(clue).map(ends).map(|[one, other]| pick(one, other)).sum::<i32>();
    (total(i32::min)..=total(i32::max)).contains(&clue.numbers[0].cast_signed())
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.add_up_weighted(terms(clue), clue.numbers[0].cast_signed());
}
