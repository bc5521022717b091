//! What a caller may say about an input.

use super::names::is_one_of;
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
    /// Keep the text of each record, for [`Chunk::excerpts`](super::Chunk::excerpts).
    pub keep_text: bool,
    /// The field to read as each record's [attempt](super::Record::attempt), even where fields are skipped.
    pub attempt: AttemptField,
}

/// Which column, key or attribute holds what a player or a model has filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttemptField {
    /// None does.
    #[default]
    None,
    /// The first there is of `attempt`, `answer`, `solution` and `solutions`, unless the record has a player's entries.
    Usual,
    /// The one of this name; `a.b` for a nested key.
    Named(String),
}

impl AttemptField {
    /// What `find` gives for the first of the names that it finds.
    pub(super) fn find<T>(&self, find: impl FnMut(&str) -> Option<T>) -> Option<T> {
        match self {
            Self::None => None,
            Self::Usual => ["attempt", "answer", "solution", "solutions"].into_iter().find_map(find),
            Self::Named(name) => [name.as_str()].into_iter().find_map(find),
        }
    }

    /// Its place among a record's names.
    pub(super) fn position<'a>(&self, names: impl Iterator<Item = &'a [u8]> + Clone) -> Option<usize> {
        self.find(|wanted| names.clone().position(|name| is_one_of(name, &[wanted])))
    }

    /// Whether it is the rest of a puzzle's line, or its title.
    pub(super) fn is_label(&self) -> bool {
        matches!(self, Self::Named(name) if name == "label")
    }
}
