//! Why attempts fail, for a caller that has to explain a long wait.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Why an attempt did not meet its recipe. `Display` completes "most attempts ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Miss {
    /// No full grid, or no cages, came of it.
    NoGrid,
    /// The puzzle has too many clues or too few.
    Clues,
    /// The puzzle is easier than was asked.
    TooEasy,
    /// The puzzle is harder than was asked.
    TooHard,
    /// The puzzle's path lacks a technique that was asked for.
    Technique,
    /// No digits were found that leave the pattern of clues one solution.
    Pattern,
}

const ALL: [Miss; 6] = [Miss::NoGrid, Miss::Clues, Miss::TooEasy, Miss::TooHard, Miss::Technique, Miss::Pattern];

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::NoGrid => "found no grid that keeps the rules",
            Self::Clues => "had another number of clues",
            Self::TooEasy => "were too easy",
            Self::TooHard => "were too hard",
            Self::Technique => "did not need the technique",
            Self::Pattern => "found no digits that leave the pattern one solution",
        })
    }
}

/// How often each has happened, on any thread.
#[derive(Default)]
pub struct Misses([AtomicU64; ALL.len()]);

impl Misses {
    pub fn add(&self, miss: Miss) {
        self.0[miss as usize].fetch_add(1, Relaxed);
    }

    pub fn commonest(&self) -> Option<Miss> {
        let count = |miss: &Miss| self.0[*miss as usize].load(Relaxed);
        ALL.into_iter().max_by_key(count).filter(|miss| count(miss) > 0)
    }
}
