//! The verdict on a record.

use std::fmt;

/// What became of a puzzle, or of an attempt at one. `Display` gives the word that the command line prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// More than one solution.
    Multiple,
    /// A solution was found and no second was looked for.
    Solved,
    /// Proved to have no solution.
    Unsolvable,
    /// The logic engine ran out of rules.
    Stuck,
    /// Gave up at the time limit.
    Timeout,
    /// Not a puzzle.
    Unreadable,
    /// Read and not judged.
    Read,
    /// An attempt that is full, true to the givens, and obeys every rule.
    Correct,
    /// An attempt that is not full, and can still be completed.
    Incomplete,
    /// Any other attempt.
    Wrong,
}

impl Status {
    /// Every status.
    pub const ALL: &[Self] = &[
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Unsolvable,
        Self::Stuck,
        Self::Timeout,
        Self::Unreadable,
        Self::Read,
        Self::Correct,
        Self::Incomplete,
        Self::Wrong,
    ];

    /// The status word.
    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stuck => "stuck",
            Self::Timeout => "timeout",
            Self::Unreadable => "unreadable",
            Self::Read => "read",
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
        }
    }

    /// A verdict on an attempt stands for no puzzle, and its word may well be a title or another program's.
    pub(crate) fn from_word(word: &[u8]) -> Option<Self> {
        let status = Self::ALL.iter().copied().find(|status| status.word().as_bytes() == word);
        status.filter(|status| !matches!(status, Self::Correct | Self::Incomplete | Self::Wrong))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.word())
    }
}
