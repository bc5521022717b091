//! What a player asks for.

use std::num::NonZeroUsize;

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    /// How many mistakes there are; or the technique, and a house or a digit to look at.
    #[default]
    Nudge,
    /// The boxes with mistakes; or the cells of the pattern, and how the technique works.
    Pattern,
    /// The cells with mistakes; or each step up to the next digit.
    Answer,
}

/// Which hint to give. The default is a nudge toward the first step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub(super) reveal: Reveal,
    pub(super) step: Option<NonZeroUsize>,
    pub(super) is_full: bool,
    pub(super) has_marks: bool,
}

impl Request {
    /// How much to give away.
    #[must_use]
    pub fn reveal(self, reveal: Reveal) -> Self {
        Self { reveal, ..self }
    }

    /// Just this step on the way to the next digit, for a player who has made the earlier ones.
    #[must_use]
    pub fn step(self, step: Option<NonZeroUsize>) -> Self {
        Self { step, ..self }
    }

    /// Whether to give every link of a long chain, though it does not fit a screen.
    #[must_use]
    pub fn full(self, is_full: bool) -> Self {
        Self { is_full, ..self }
    }

    /// Whether to give the candidates too, as they stand before the step.
    #[must_use]
    pub fn marks(self, has_marks: bool) -> Self {
        Self { has_marks, ..self }
    }
}
