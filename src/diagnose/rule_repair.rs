//! Edits of one rule of a variant, and the sum of a killer's sums.

use crate::grid::{Grid, Place};

/// An edit of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRepair {
    /// Its place in [`Grid::rules`].
    pub rule: usize,
    /// Its sum or count as it should be. Nothing if the rule is to go.
    pub total: Option<u32>,
}

pub fn edits_of(puzzle: &Grid, rule: usize) -> impl Iterator<Item = RuleRepair> {
    let own = &puzzle.rules()[rule];
    let highest = (puzzle.cells_of_rule(rule).len() * puzzle.shape().size()) as u32;
    let is_other =
        move |&total: &u32| own.total().is_some_and(|stated| total != stated) && own.with_total(total).is_some();
    let totals = (0..=highest).filter(is_other);
    let removal = (!matches!(own.place(), Place::Map(_))).then_some(None);
    totals.map(Some).chain(removal).map(move |total| RuleRepair { rule, total })
}

impl RuleRepair {
    /// The mended puzzle.
    ///
    /// # Panics
    ///
    /// It may, if `puzzle` is not the one that was diagnosed.
    pub fn apply(self, puzzle: &Grid) -> Grid {
        puzzle.with_rule(self.rule, self.total.and_then(|total| puzzle.rules()[self.rule].with_total(total)))
    }

    /// A small change comes before a large one, and any before dropping a rule.
    pub(super) fn unlikeliness(self, puzzle: &Grid) -> u32 {
        self.total.zip(puzzle.rules()[self.rule].total()).map_or(u32::MAX, |(total, stated)| total.abs_diff(stated))
    }
}

/// What the sums come to and what they should, if cages cover each cell once and the two differ.
pub fn wrong_sum(puzzle: &Grid) -> Option<(u32, u32)> {
    let (mut cells, mut sum) = (Vec::new(), 0);
    for (index, rule) in puzzle.rules().iter().enumerate().filter(|(_, rule)| rule.name() == "cage") {
        if let Some(total) = rule.total() {
            cells.extend_from_slice(puzzle.cells_of_rule(index));
            sum += total;
        }
    }
    cells.sort_unstable();
    let size = puzzle.shape().size() as u32;
    let whole = size * (1..=size).sum::<u32>();
    (cells.into_iter().eq(0..puzzle.values().len()) && sum != whole).then_some((sum, whole))
}
