//! What each step of the parser took from the text, for those who want records as they were written.

use std::sync::Arc;

use super::state::Header;

/// The text from the end of the piece before.
#[derive(Clone, Debug)]
pub struct Piece {
    pub end: usize,
    pub holds: Holds,
}

#[derive(Clone, Debug)]
pub enum Holds {
    /// Titles, comments, rules or empty lines, which go with the next record.
    Lead,
    /// One record on whole lines, and whether lines above its own are among them.
    Record { has_lead: bool },
    /// This many records that cannot stand without the text around them.
    Bound(usize),
    /// A data set's header, and whether rules for the next record stood above it.
    Header { header: Arc<Header>, is_under_rules: bool },
}

impl Piece {
    /// For a record that ends at `end`, and has `lead` lines above its own.
    #[inline]
    pub fn record(end: usize, lead: u64) -> Self {
        Self { end, holds: Holds::Record { has_lead: lead > 0 } }
    }
}
