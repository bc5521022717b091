//! Ratings in five words.

use std::ops::RangeInclusive;

use super::{Reach, follow};
use crate::techniques::{Board, Rating};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    pub fn of(rating: Rating) -> Self {
        Self::ALL.into_iter().find(|level| level.ratings().contains(&rating)).unwrap_or(Self::Extreme)
    }

    /// The level of a unique puzzle. The slow chains are never needed to tell it.
    pub fn of_puzzle(board: Board) -> Self {
        let grade = follow(board, Reach { ceiling: *Self::Expert.ratings().end(), ..Reach::WHOLE }, |_, _| {});
        if grade.complete { grade.level() } else { Self::Extreme }
    }

    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = [(0, 14), (15, 24), (25, 49), (50, 75), (76, u8::MAX)][self as usize];
        Rating(lowest)..=Rating(highest)
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}
