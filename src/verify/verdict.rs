//! What judging one attempt gives.

use crate::grid::{Grid, Status};

/// The judgement of an attempt. Cells are counted from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// [`Status::Correct`], [`Status::Incomplete`] or [`Status::Wrong`]; or [`Status::Timeout`] or
    /// [`Status::Unreadable`].
    pub status: Status,
    /// The cells that the puzzle leaves empty.
    pub open: usize,
    /// How many of the puzzle's empty cells the attempt fills.
    pub filled: usize,
    /// How many of the puzzle's empty cells the attempt fills with no mistake.
    pub right: usize,
    /// Each mistake, with the digit that was entered. Unless the puzzle has exactly one solution, only a changed
    /// given is one, and an entry that clashes or breaks a rule.
    pub wrong_cells: Vec<(usize, u8)>,
    /// The status of the puzzle itself, if that had to be found to name the mistakes.
    pub puzzle_status: Option<Status>,
    /// The attempt has another digit where the puzzle has a given.
    pub changes_givens: bool,
}

impl Verdict {
    /// The share of the puzzle's empty cells that are filled rightly. It is 1 just if the attempt is correct, and 0 if it
    /// is no grid or changes a given.
    pub fn score(&self) -> f64 {
        match self.status {
            Status::Correct => 1.0,
            _ if self.changes_givens || self.open == 0 => 0.0,
            _ => self.right.min(self.open - 1) as f64 / self.open as f64,
        }
    }

    pub(super) fn without_mistakes(status: Status, open: usize, filled: usize) -> Self {
        Self {
            status,
            open,
            filled,
            right: filled,
            wrong_cells: Vec::new(),
            puzzle_status: None,
            changes_givens: false,
        }
    }

    pub(super) fn blame(&mut self, puzzle: &Grid, puzzle_status: Status, wrong_cells: Vec<(usize, u8)>) {
        let wrong_entries = wrong_cells.iter().filter(|&&(cell, _)| puzzle.values()[cell] == 0).count();
        (self.right, self.changes_givens) =
            (self.right.saturating_sub(wrong_entries), wrong_entries < wrong_cells.len());
        (self.status, self.wrong_cells, self.puzzle_status) = (Status::Wrong, wrong_cells, Some(puzzle_status));
    }

    pub(super) fn give_up(&mut self) {
        (self.status, self.right) = (Status::Timeout, 0);
    }
}
