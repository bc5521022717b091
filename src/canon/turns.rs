//! The turns and reflections of a grid that keep a variant's rules.
//!
//! A rule that names its cells goes wherever they do. So only those that are tied to the grid have to be tried, and a
//! batch has the same few of those throughout.

use std::cell::RefCell;

use super::moved_rules::{are_digits_alike, moved_rules};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Place, Rule, Shape};

/// Bit 0 reverses the rows, and bit 1 the columns. With bit 2 the grid is transposed first.
pub type Turn = usize;

/// What holds for the rules that are tied to the grid.
struct Tied {
    shape: Shape,
    rules: Vec<Rule>,
    /// Whether each turn keeps the rules.
    is_kept: [bool; 8],
    are_digits_alike: bool,
}

thread_local! {
    static LAST: RefCell<Option<Tied>> = const { RefCell::new(None) };
}

/// For each cell, where it goes.
fn targets(size: usize, turn: Turn) -> Vec<usize> {
    let along = |line: usize, bit: usize| if turn & bit == 0 { line } else { size - 1 - line };
    let target = |cell: usize| match turn & 4 {
        0 => along(cell / size, 1) * size + along(cell % size, 2),
        _ => along(cell % size, 1) * size + along(cell / size, 2),
    };
    (0..size * size).map(target).collect()
}

/// With no rule that is tied to the grid, the answer is yes.
fn ask_tied(rules: &RuleSet, question: impl Fn(&Tied) -> bool) -> bool {
    let (shape, size) = (rules.layout.shape, rules.layout.size());
    // Some of them depend on the regions.
    let tied = || rules.rules.iter().filter(|rule| rule.is_tied_to_grid() || matches!(rule.place(), Place::Map(_)));
    let study = || {
        let own = RuleSet::new(shape, tied().cloned().collect()).ok()?;
        let is_kept = std::array::from_fn(|turn| moved_rules(&own, &targets(size, turn)).is_some());
        Some(Tied { shape, is_kept, are_digits_alike: are_digits_alike(&own.plan()), rules: own.rules })
    };
    !rules.rules.iter().any(Rule::is_tied_to_grid)
        || LAST.with_borrow_mut(|last| {
            if last.as_ref().is_none_or(|last| last.shape != shape || !last.rules.iter().eq(tied())) {
                *last = study();
            }
            last.as_ref().is_some_and(question)
        })
}

/// For a turn that keeps the boxes.
pub fn keeps(rules: &RuleSet, turn: Turn) -> bool {
    ask_tied(rules, |tied| tied.is_kept[turn])
        || has_named_cells(rules) && moved_rules(rules, &targets(rules.layout.size(), turn)).is_some()
}

/// Whether no rule tells digits apart.
pub fn may_relabel(rules: &RuleSet) -> bool {
    let has_sum = rules.rules.iter().any(|rule| rule.total().is_some());
    !has_sum
        && ask_tied(rules, |tied| tied.are_digits_alike)
        && (!has_named_cells(rules) || are_digits_alike(&rules.plan()))
}

fn has_named_cells(rules: &RuleSet) -> bool {
    rules.rules.iter().any(|rule| matches!(rule.place(), Place::Cells(_) | Place::Line(..)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::rules::testing::variant;
    use crate::testing::Dice;

    #[test]
    fn the_tied_rules_tell_what_the_whole_plan_would() {
        let (mut dice, shape) = (Dice::new(1), Shape::of_size(4).expect("a size"));
        for name in Rule::names().flat_map(|name| [name; 10]) {
            let puzzle = variant(&mut dice, name, shape, 16);
            let Some(rules) = puzzle.rule_set() else { continue };
            assert!(!may_relabel(rules) || are_digits_alike(&rules.plan()), "{puzzle}");
            for turn in 0..8 {
                assert_eq!(keeps(rules, turn), moved_rules(rules, &targets(4, turn)).is_some(), "{turn} {puzzle}");
            }
        }
    }
}
