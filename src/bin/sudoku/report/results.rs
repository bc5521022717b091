//! The records of `solve` and `check`.

use std::time::Duration;

use ninefold::read::Record;
use ninefold::{Grid, Outcome, Status};

use super::diagnosis::remark;
use super::records::{Note, Report};
use super::text;

impl Report<'_> {
    #[inline(always)]
    pub fn solved(&mut self, record: &Record, puzzle: &Grid, outcome: &Outcome, elapsed: Option<Duration>) {
        self.page.summary.add_outcome(outcome);
        let remark = || remark(puzzle, outcome.status);
        if !matches!(outcome.status, Status::Unique | Status::Solved) {
            self.warn(record, || remark().unwrap_or_default());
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
        let mut fields = self.fields(record, outcome.status);
        if let Some(solution) = &outcome.solution {
            fields.grid("solution", solution);
        }
        fields.number("calls", outcome.calls);
        fields.number("max_depth", outcome.max_depth.into());
        if let Some(iterations) = outcome.iterations {
            fields.number("iterations", iterations.into());
        }
        if let Some(elapsed) = elapsed {
            fields.number("elapsed_us", elapsed.as_micros() as u64);
        }
        if let Some(remaining) = &outcome.remaining {
            fields.nested("candidates", || remaining.to_string().into());
        }
        fields.finish(remark().as_deref());
    }

    #[inline(always)]
    pub fn checked(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        self.page.summary.add(status);
        if self.is_structured() {
            let mut fields = self.fields(record, status);
            fields.number("clues", puzzle.clues() as u64);
            return fields.finish(remark(puzzle, status).as_deref());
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
