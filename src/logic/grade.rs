//! How hard a path is.

use super::deduction::Deduction;
use super::level::Level;
use super::player::Rank;
use super::technique::{Rating, Technique};
use crate::grid::Status;

/// The figures of a path. If it was cut short, they are lower bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// [`Status::Unique`] if the path went to its end, [`Status::Unsolvable`] if it started from a broken rule,
    /// else [`Status::Timeout`] or [`Status::Stuck`].
    pub status: Status,
    /// ER: the hardest step.
    pub rating: Rating,
    /// EP: the hardest step up to the first placement.
    pub pearl: Rating,
    /// ED: the first step.
    pub diamond: Rating,
    /// The technique of the hardest step; nothing if the grid was full.
    pub hardest: Option<Technique>,
    /// Of the hardest step, on the player's path.
    rank: Option<Rank>,
    uses: [u16; Technique::ALL.len()],
}

impl Grade {
    pub(super) fn new(status: Status, is_rated: bool) -> Self {
        let (zero, rank) = (Rating::default(), (!is_rated).then_some((Level::Easy, 0)));
        Self { status, rating: zero, pearl: zero, diamond: zero, hardest: None, rank, uses: [0; _] }
    }

    /// Whether it is of the rated path. On the player's, the three ratings are 0.0.
    pub fn is_rated(&self) -> bool {
        self.rank.is_none()
    }

    /// A puzzle has one level, whichever path is taken: its rating in a word or, where the scale does not apply, the
    /// level of the hardest step. Of a path that stopped short, it is that of the steps so far;
    /// [`Path::level`](super::Path::level) calls such a puzzle extreme.
    pub fn level(&self) -> Level {
        self.rank.map_or_else(|| Level::of(self.rating), |(level, _)| level)
    }

    pub(super) fn set_level(&mut self, level: Level) {
        self.rank = self.rank.map(|(_, place)| (level, place));
    }

    /// Each technique on the path, with how often it is used.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, usize)> {
        Technique::ALL.iter().copied().zip(self.uses.map(usize::from)).filter(|&(_, uses)| uses > 0)
    }

    /// Whether the path has a step of this technique.
    pub fn uses(&self, technique: Technique) -> bool {
        self.uses[technique as usize] > 0
    }

    pub(super) fn add_rated(&mut self, step: &Deduction, has_placed: bool) {
        if self.hardest.is_none() {
            self.diamond = step.rating;
        }
        if step.rating > self.rating {
            (self.rating, self.hardest) = (step.rating, Some(step.technique));
        }
        if !has_placed {
            self.pearl = self.rating;
        }
        self.uses[step.technique as usize] += 1;
    }

    pub(super) fn add_ranked(&mut self, step: &Deduction, rank: Rank) {
        if self.hardest.is_none() || Some(rank) > self.rank {
            (self.rank, self.hardest) = (Some(rank), Some(step.technique));
        }
        self.uses[step.technique as usize] += 1;
    }
}
