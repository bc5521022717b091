//! What a caller may say about an input.

use crate::grid::{Rule, Shape, Symbols};

/// How to read. The default needs nothing said, and keeps all that a record holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The boxes of grids of this size, unless a record names its own.
    pub shape: Option<Shape>,
    /// The symbols of grids of this size, unless a record names its own.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
    /// The column or key that holds the puzzle; `a.b` for a nested key.
    pub field: Option<String>,
    /// Each line is one record, and one with no puzzle is unreadable.
    pub by_line: bool,
    /// Leave out labels and other fields, which makes reading several times faster.
    pub skip_fields: bool,
}
