//! A line that goes round some groups of digits.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "group-line",
    demand: "with K groups, any K cells in a row have a digit of each",
    numbers: Numbers::Groups,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn count(groups: &[u32]) -> usize {
    groups.iter().copied().max().unwrap_or(0) as usize
}

/// Such as `{1 3} {2 4}`.
pub fn in_words(groups: &[u32]) -> String {
    let members = |group: usize| {
        let digits = (1..).zip(groups).filter(|&(_, &own)| own as usize == group);
        format!("{{{}}}", digits.map(|(digit, _): (u32, _)| digit.to_string()).collect::<Vec<String>>().join(" "))
    };
    (1..=count(groups)).map(members).collect::<Vec<String>>().join(" ")
}

fn demand(groups: &[u32], _: usize) -> String {
    format!("any {} cells in a row are from different groups among {}", count(groups), in_words(groups))
}

/// The line goes round so many classes of digits, so cells that are so far apart are of one class.
pub fn cycle(clue: &Clue, plan: &mut Plan, classes: usize, class: impl Fn(u32) -> u32) {
    plan.relate((1..classes).flat_map(|distance| clue.steps(distance)), |first, second| class(first) != class(second));
    plan.relate(clue.steps(classes), |first, second| class(first) == class(second));
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let group = |digit: u32| clue.numbers[digit as usize - 1];
    let near = (1..count(&clue.numbers)).flat_map(|distance| clue.steps(distance));
    grid.filled(&clue.cells).all(|digit| group(digit) != 0)
        && grid.pairs_fit(near, |one, other| group(one) != group(other))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let group = |digit: u32| clue.numbers[digit as usize - 1];
    clue.cells.iter().for_each(|&cell| plan.allow(cell, |digit| group(digit) != 0));
    cycle(clue, plan, count(&clue.numbers), group);
}
