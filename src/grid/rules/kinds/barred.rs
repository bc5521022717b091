//! Two cells that are not as a dot, an X or a V would have them.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const WHITE: Kind = Kind {
    name: "not-white",
    demand: "the two digits do not differ by the number",
    numbers: Numbers::List,
    takes: Takes::Two,
    is_obeyed,
    constrain,
    fault,
    ..Kind::USUAL
};

pub const BLACK: Kind = Kind { name: "not-black", demand: "neither digit is the number times the other", ..WHITE };

pub const SUM: Kind = Kind { name: "not-sum", demand: "the two digits do not add up to the number", ..WHITE };

fn fault(numbers: &[u32], _: usize) -> Option<&'static str> {
    (numbers.len() != 1).then_some("one number before its colon")
}

fn fits(clue: &Clue) -> impl Fn(u32, u32) -> bool {
    |first, second| match clue.name {
        name if name == WHITE.name => first.abs_diff(second) != clue.numbers[0],
        name if name == BLACK.name => first.min(second) * clue.numbers[0] != first.max(second),
        _ => first + second != clue.numbers[0],
    }
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.pairs_fit(clue.steps(1), fits(clue))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.relate(clue.steps(1), fits(clue));
}
