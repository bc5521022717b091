//! What a search is asked for and what it found, the same for every engine.

use std::time::Duration;

use crate::grid::Status;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Hand over this many of them, the first ones found.
    pub keep: u64,
    /// For each puzzle.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solutions: u64,
    /// Zero if the givens clash, since then nothing is searched.
    pub calls: u64,
    pub max_depth: u32,
    pub timed_out: bool,
}

impl Tally {
    pub fn status(self, limit: u64) -> Status {
        match self.solutions {
            _ if self.timed_out => Status::Timeout,
            0 => Status::Unsolvable,
            1 if limit == 1 => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }
}
