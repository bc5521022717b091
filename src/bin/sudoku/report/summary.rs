//! Totals over a run, for its statistics and its exit status.

use std::time::Duration;

use ninefold::prose;
use ninefold::verify::Verdict;
use ninefold::{Outcome, Status};

use super::grades::Grades;
use super::text;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    by_status: [u64; Status::ALL.len()],
    calls: u64,
    max_depth: u32,
    iterations: u64,
    /// Over all attempts, the cells to fill and those that are filled rightly.
    open_cells: u64,
    right_cells: u64,
    pub grades: Grades,
    pub warnings: u64,
    pub limit_reached: bool,
    pub input_failed: bool,
    /// Time in the solver alone.
    pub solving: Duration,
}

impl Summary {
    pub fn add(&mut self, status: Status) {
        self.by_status[status as usize] += 1;
    }

    pub(super) fn add_outcome(&mut self, outcome: &Outcome) {
        self.add(outcome.status);
        self.calls += outcome.calls;
        self.max_depth = self.max_depth.max(outcome.max_depth);
        self.iterations += u64::from(outcome.iterations.unwrap_or(0));
    }

    pub(super) fn add_verdict(&mut self, verdict: &Verdict) {
        self.add(verdict.status);
        self.open_cells += verdict.open as u64;
        self.right_cells += verdict.right as u64;
    }

    pub fn merge(&mut self, other: &Self) {
        for (total, count) in self.by_status.iter_mut().zip(other.by_status) {
            *total += count;
        }
        self.calls += other.calls;
        self.iterations += other.iterations;
        self.max_depth = self.max_depth.max(other.max_depth);
        self.open_cells += other.open_cells;
        self.right_cells += other.right_cells;
        self.grades.merge(&other.grades);
        self.warnings += other.warnings;
        self.limit_reached |= other.limit_reached;
        self.input_failed |= other.input_failed;
        self.solving += other.solving;
    }

    pub fn count(&self, status: Status) -> u64 {
        self.by_status[status as usize]
    }

    pub fn records(&self) -> u64 {
        self.by_status.iter().sum()
    }

    /// The last line of `verify`; nothing if no puzzle was read.
    pub fn score(&self) -> Option<String> {
        if self.records() == self.count(Status::Unreadable) {
            return None;
        }
        let mut line = format!("Correct: {}", text::share(self.count(Status::Correct), self.records()));
        // Where nothing is wrong and nothing is known to be filled in, a share of 0 would read as a failure.
        if self.right_cells > 0 || self.count(Status::Wrong) > 0 {
            line += &format!(" · cells right: {}", text::share(self.right_cells, self.open_cells));
        }
        for &status in Status::ALL.iter().filter(|&&status| status != Status::Correct && self.count(status) > 0) {
            line += &format!(" · {} {status}", prose::grouped(self.count(status)));
        }
        Some(line)
    }

    /// The last line of `solve`; nothing if no puzzle was read.
    pub fn statistics(&self, elapsed: Duration) -> Option<String> {
        let mut seen = Status::ALL.iter().copied().filter(|&status| self.count(status) > 0);
        if self.records() == self.count(Status::Unreadable) {
            return None;
        }
        if self.records() == 1 {
            return Some(text::one_puzzle(
                seen.next()?,
                self.solving,
                self.calls,
                self.max_depth,
                (self.iterations > 0).then_some(self.iterations),
            ));
        }
        let solved = self.count(Status::Unique) + self.count(Status::Multiple) + self.count(Status::Solved);
        let mut line = format!(
            "Solved {} of {} in {} ({}/s) · {} · max depth {}",
            prose::grouped(solved),
            prose::grouped(self.records()),
            text::duration(elapsed),
            text::rate(self.records() as f64 / elapsed.as_secs_f64().max(1e-9)),
            prose::counted(self.calls, "call"),
            self.max_depth,
        );
        if self.iterations > 0 {
            line += &format!(" · {}", prose::counted(self.iterations, "iteration"));
        }
        for status in seen.filter(|status| !matches!(status, Status::Unique | Status::Solved)) {
            line += &format!(" · {} {status}", prose::grouped(self.count(status)));
        }
        Some(line)
    }
}
