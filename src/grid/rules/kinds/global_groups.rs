//! Each square of two cells by two has a digit of every group.

use std::sync::Arc;

use super::entropic;
use super::group_line;
use crate::grid::digits::Digits;
use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const LISTED: Kind = Kind {
    name: "global-groups",
    demand: "each 2x2 square has a digit of every group",
    numbers: Numbers::Groups,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    order: CellOrder::Any,
    ..Kind::USUAL
};

pub const ENTROPY: Kind = Kind {
    name: "global-entropy",
    demand: "each 2x2 square has a low, a middle and a high digit",
    numbers: Numbers::None,
    exact_demand: Some(|_, size| format!("each 2x2 square has one each of {}", entropic::thirds_in_words(size))),
    ..LISTED
};

pub const MODULAR: Kind = Kind {
    name: "global-modular",
    demand: "each 2x2 square has a digit with each remainder by 3",
    numbers: Numbers::None,
    exact_demand: None,
    ..LISTED
};

fn demand(groups: &[u32], _: usize) -> String {
    format!("each 2x2 square has a digit from each of {}", group_line::in_words(groups))
}

/// The groups that some digits belong to, with a bit for each.
fn groups_of(clue: &Clue, size: usize, digits: impl IntoIterator<Item = u32>) -> Digits {
    let group = |digit: u32| match clue.name {
        name if name == ENTROPY.name => entropic::third(digit, size) + 1,
        name if name == MODULAR.name => digit % 3 + 1,
        _ => clue.numbers[digit as usize - 1],
    };
    digits.into_iter().map(|digit| group(digit) as u8).collect()
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let size = grid.layout.size();
    let all = groups_of(clue, size, 1..=size as u32);
    grid.layout.squares().all(|square| {
        (all - groups_of(clue, size, grid.filled(&square))).len() + grid.filled(&square).count() <= square.len()
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (layout, size) = (plan.layout, plan.layout.size());
    let step = |lacking: u32, index: usize, digit: u32| {
        Some(Digits(lacking) - groups_of(clue, size, [digit])).filter(|left| left.len() + index < 4).map(|left| left.0)
    };
    let start = groups_of(clue, size, 1..=size as u32).0;
    let automaton = Arc::new(Automaton::new(4, layout.digits(), [start], step, |lacking| lacking == 0));
    layout.squares().for_each(|square| plan.follow(&square, Arc::clone(&automaton)));
}
