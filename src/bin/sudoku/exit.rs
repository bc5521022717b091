//! Exit statuses.

use ninefold::Status;

use crate::report::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A puzzle has no solution or several, or an attempt is not right.
    Improper = 1,
    /// Bad usage, an I/O error or unreadable input.
    Trouble = 2,
    GaveUp = 3,
}

impl Exit {
    /// The first that applies, of trouble, giving up and an improper puzzle.
    pub fn of(summary: &Summary) -> Self {
        let any = |statuses: &[Status]| statuses.iter().any(|&status| summary.count(status) > 0);
        if summary.input_failed || any(&[Status::Unreadable]) {
            Self::Trouble
        } else if any(&[Status::Timeout, Status::Stuck]) {
            Self::GaveUp
        } else if any(&[Status::Unsolvable, Status::Multiple, Status::Wrong, Status::Incomplete]) {
            Self::Improper
        } else {
            Self::Success
        }
    }
}
