//! What a search is asked for and what it found, the same for every engine.

use std::time::Duration;

use crate::grid::{Deadline, Status};

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Hand over this many of them, the first ones found.
    pub keep: u64,
    /// The time that each puzzle may take.
    pub timeout: Option<Duration>,
    /// When all of the puzzles together must be done.
    pub deadline: Deadline,
    /// The calls that each puzzle may take. The kernel and the textbook recursion do not heed it.
    pub most_calls: u64,
}

impl Goal {
    /// For a puzzle that starts now, and has the thread to itself.
    pub fn deadline_from_now(self) -> Deadline {
        Deadline::after(self.timeout).or_sooner(self.deadline)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solutions: u64,
    /// Zero if the givens clash, since then nothing is searched.
    pub calls: u64,
    /// Work that the statistics do not show, as the calls that take as long. [`Goal::most_calls`] counts it.
    pub hidden_calls: u32,
    pub max_depth: u16,
    pub end: SearchEnd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchEnd {
    /// With all the solutions, or as many as were asked for.
    #[default]
    Finished,
    TimedOut,
    /// The engine is getting nowhere, and another should take over.
    Lost,
}

impl Tally {
    pub fn timed_out(self) -> bool {
        self.end == SearchEnd::TimedOut
    }

    /// Whether a solution that it handed over stands.
    pub fn has_solution(self) -> bool {
        self.solutions > 0 && !self.timed_out()
    }

    pub fn status(self, limit: u64) -> Status {
        match self.solutions {
            _ if self.timed_out() => Status::Timeout,
            0 => Status::Unsolvable,
            1 if limit == 1 => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }
}
