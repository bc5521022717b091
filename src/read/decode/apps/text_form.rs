//! What a form of plain text says of itself, so that the reader can find it and read it.

use crate::read::decode::context::Context;
use crate::read::record::Record;

/// A form that its first line announces. The lines that these functions get are trimmed of white space.
pub struct TextForm {
    /// Whether a line is the first of this form. Only lines with a letter in them are asked about.
    pub starts: fn(&[u8]) -> bool,
    /// Whether a later line still belongs to it. Empty lines and comments between two such lines do too.
    pub goes_on: fn(&[u8]) -> bool,
    /// Adds the records that all its lines hold: `cx.record` makes one of a grid, and `cx.refusal` one of an error.
    pub read: fn(&Context<'_>, &[u8], &mut Vec<Record>),
}
