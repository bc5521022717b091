//! A white dot.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "white",
    demand: "the two digits are one apart, or as far as the number says",
    numbers: Numbers::Setting,
    takes: Takes::Two,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn demand(numbers: &[u32], _: usize) -> String {
    format!("the two digits differ by {}", numbers.first().unwrap_or(&1))
}

fn fits(clue: &Clue) -> impl Fn(u32, u32) -> bool {
    |first, second| first.abs_diff(second) == clue.number().unwrap_or(1)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1), fits(clue))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), fits(clue));
}
