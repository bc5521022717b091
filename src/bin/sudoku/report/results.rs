//! The records of `solve` and `check`.

use std::time::Duration;

use ninefold::read::Record;
use ninefold::report::{self, remark};
use ninefold::{Grid, Outcome, Status};

use super::records::{Note, Report};
use super::text;

impl Report<'_> {
    #[inline(always)]
    pub fn solved(&mut self, record: &Record, puzzle: &Grid, outcome: &Outcome, elapsed: Option<Duration>) {
        self.page.summary.add_outcome(outcome);
        if !matches!(outcome.status, Status::Unique | Status::Solved) {
            self.warn(record, || remark(puzzle, outcome.status).unwrap_or_default());
        }
        if let Some(elapsed) = elapsed {
            let figures = text::one_puzzle(
                outcome.status,
                elapsed,
                outcome.calls,
                outcome.max_depth,
                outcome.iterations.map(u64::from),
            );
            self.page.notes.push(Note::Statistics(self.located(record, &figures)));
        }
        if !self.is_structured() {
            return match outcome.solution.as_ref().or(outcome.remaining.as_deref()) {
                Some(solution) => self.grid(solution, puzzle),
                None => self.no_result(outcome.status),
            };
        }
        self.row(record, |row| report::solved(row, puzzle, outcome, elapsed));
    }

    #[inline(always)]
    pub fn checked(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        self.page.summary.add(status);
        if self.is_structured() {
            return self.row(record, |row| report::checked(row, puzzle, status));
        }
        self.word(status.word());
        self.warn_of_clash(record, puzzle, status);
    }

    pub(super) fn warn_of_clash(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        if status == Status::Unsolvable && (puzzle.first_clash().is_some() || puzzle.breaches().next().is_some()) {
            self.warn(record, || remark(puzzle, status).unwrap_or_default());
        }
    }
}
