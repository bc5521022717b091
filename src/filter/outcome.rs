//! What becomes of a record.

use crate::grid::Status;

/// One of the [`Conditions`](super::Conditions), in the order in which they are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for a field of `Conditions`")]
pub enum Condition {
    Clues,
    Status,
    /// No puzzle that was [excluded](super::Filter::exclude) may be the same.
    NotExcluded,
    Level,
    Rating,
    Needs,
    Distinct,
}

/// Whether a record meets the conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It meets them all.
    Meets,
    /// This is the first that it fails.
    Fails(Condition),
    /// It timed out or is unreadable, so that it is neither one of those that meet them nor one of the others.
    Undecided(Status),
}
