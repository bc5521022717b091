//! Ratings in five words.

use std::fmt;
use std::ops::RangeInclusive;

use super::technique::Rating;

/// A band of ratings or, on the player's path, of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// Rated from 1.5.
    Medium,
    /// Rated from 2.5.
    Hard,
    /// Rated from 5.0.
    Expert,
    /// Rated from 7.6.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The level that has this rating.
    pub fn of(rating: Rating) -> Self {
        Self::ALL.iter().copied().find(|level| level.ratings().contains(&rating)).unwrap_or(Self::Extreme)
    }

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = [(0, 14), (15, 24), (25, 49), (50, 75), (76, u8::MAX)][self as usize];
        Rating(lowest)..=Rating(highest)
    }

    /// The name that flags and fields use.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
