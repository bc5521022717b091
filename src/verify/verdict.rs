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
    /// Those of them that the attempt fills.
    pub filled: usize,
    /// Those of them that it fills with no mistake.
    pub right: usize,
    /// Each mistake, with the digit that was entered. Unless the puzzle has exactly one solution, only a changed
    /// given is one, and an entry that clashes or breaks a rule.
    pub wrong_cells: Vec<(usize, u8)>,
    /// The status of the puzzle itself, if that had to be found to name the mistakes.
    pub puzzle_status: Option<Status>,
}

impl Verdict {
    pub(super) fn without_mistakes(status: Status, open: usize, filled: usize) -> Self {
        Self { status, open, filled, right: filled, wrong_cells: Vec::new(), puzzle_status: None }
    }

    pub(super) fn blame(&mut self, puzzle: &Grid, puzzle_status: Status, wrong_cells: Vec<(usize, u8)>) {
        self.right -= wrong_cells.iter().filter(|&&(cell, _)| puzzle.values()[cell] == 0).count();
        (self.status, self.wrong_cells, self.puzzle_status) = (Status::Wrong, wrong_cells, Some(puzzle_status));
    }

    pub(super) fn give_up(&mut self) {
        (self.status, self.right) = (Status::Timeout, 0);
    }
}
