//! The kinds of chain.

use crate::grid::Deadline;
use crate::logic::board::RatingBoard;
use crate::logic::deduction::Deduction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Cycles and forcing chains over the links that the board has.
    Static,
    /// One digit, with each elimination making new links.
    Nishio,
    /// Static chains from every candidate of a cell, or every place of a digit.
    Multiple,
    /// Eliminations make new links. From level 1 patterns help, and from level 2 inner chains.
    Dynamic(u8),
}

/// The search for all of a family's chains, which a nested chain runs again within itself.
pub type FindAll = fn(&RatingBoard, Family, Deadline) -> Vec<Deduction>;
