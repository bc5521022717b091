//! A German whisper, or with a number another kind.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "whisper",
    demand: "neighbours on the line differ by half the size or more, or by the number",
    numbers: Numbers::Setting,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn demand(numbers: &[u32], size: usize) -> String {
    format!("neighbours on the line differ by at least {}", least_step(numbers.first().copied(), size))
}

fn least_step(number: Option<u32>, size: usize) -> u32 {
    number.unwrap_or(size.div_ceil(2) as u32)
}

fn fits(clue: &Clue, size: usize) -> impl Fn(u32, u32) -> bool {
    move |first, second| first.abs_diff(second) >= least_step(clue.number(), size)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1), fits(clue, grid.layout.size()))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), fits(clue, plan.layout.size()));
}
