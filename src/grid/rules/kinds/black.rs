//! A black dot.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "black",
    demand: "one digit is twice the other, or as many times as the number says",
    numbers: Numbers::Setting,
    takes: Takes::Two,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

pub const USUAL_RATIO: u32 = 2;

fn demand(numbers: &[u32], _: usize) -> String {
    format!("one digit is {} times the other", numbers.first().unwrap_or(&USUAL_RATIO))
}

pub fn ratio(clue: &Clue) -> u32 {
    clue.number().unwrap_or(USUAL_RATIO)
}

fn fits(clue: &Clue) -> impl Fn(u32, u32) -> bool {
    |first, second| first.min(second) * ratio(clue) == first.max(second)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1), fits(clue))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), fits(clue));
}
