//! What a caller may say about an input.

use std::str::FromStr;

use super::error::ReadError;
use crate::grid::{NotWholeGrid, Rule, Shape, Symbols};

/// How to read. The default needs nothing said, and keeps all that a record holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The kind of input, where it is not to be told from the content.
    pub format: Option<InputFormat>,
    /// The encoding of text that starts with no byte order mark. Without it, such text is UTF-8.
    pub encoding: Option<Encoding>,
    /// The boxes of grids of this size, unless a record names its own.
    pub shape: Option<Shape>,
    /// The symbols of grids of this size, unless a record names its own.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle. With any, no record has a [doubt](super::Record::doubt).
    pub rules: Vec<Rule>,
    /// Titles, `variant` fields and prose name no rules and raise no doubt. Rules that are data still hold.
    pub classic: bool,
    /// The column or key that holds the puzzle; `a.b` for a nested key, and `2` for the second puzzle of a line.
    pub field: Option<String>,
    /// Each line is one record, and one with no puzzle is unreadable.
    pub by_line: bool,
    /// Leave out labels and other fields, which saves copying them.
    pub skip_fields: bool,
    /// Keep the text of each record, for [`Chunk::excerpts`](super::Chunk::excerpts). One that has none keeps its fields.
    pub keep_text: bool,
    /// The field to read as each record's [attempt](super::Record::attempt), even where fields are skipped.
    pub attempt: AttemptField,
    /// The input holds attempts at the puzzles of another, for [`Record::take_attempt`](super::Record::take_attempt).
    /// A row or object that has the attempt's field is then one record, and needs no puzzle.
    pub attempts_only: bool,
}

impl Options {
    /// Adds whole-grid rules by their names, such as `diagonal,anti-knight`. `none` sets [`Options::classic`].
    pub fn add_rules(&mut self, list: &str) -> Result<(), NotWholeGrid> {
        match list.trim().eq_ignore_ascii_case("none") {
            true => self.classic = true,
            false => self.rules.extend(Rule::whole_grid(list)?),
        }
        Ok(())
    }

    /// Whether a line of 81 digits is read as it would be with no options.
    pub(super) fn leaves_lines_alone(&self) -> bool {
        self.rules.is_empty() && self.symbols.is_none() && self.field.is_none() && self.format.is_none()
    }
}

/// A kind of input. Any of them may come packed by gzip or zip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Lines, rows, sheets and source code, with no header.
    Text,
    /// A data set, whose first line with a separator is its header.
    Csv,
    /// One JSON document, or several.
    Json,
    /// XML or HTML.
    Xml,
    /// An .xlsx or .ods workbook.
    Workbook,
    /// A PNG, JPEG or WebP image, or a PDF file.
    Picture,
}

/// A character encoding. Parse it from a label of the WHATWG Encoding Standard, such as `latin1` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ReadError;

    fn from_str(label: &str) -> Result<Self, ReadError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| ReadError::whole("no encoding has this label; try latin1, utf-16le or shift_jis"))
    }
}

/// Which column, key or attribute holds what a player or a model has filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttemptField {
    /// No field holds an attempt.
    #[default]
    None,
    /// The one that is named as an attempt, a reply or a prediction; failing that `answer`, and then `solution`. The
    /// input's first records settle which, and if two could be it, the input is refused. A player's entries come first.
    Usual,
    /// The field that is named as an attempt, but never the answer key. A record may lack it.
    Played,
    /// The one of this name; `a.b` for a nested key.
    Named(String),
}

impl AttemptField {
    /// Whether the reader is to choose it.
    pub(super) fn is_chosen(&self) -> bool {
        matches!(self, Self::Usual | Self::Played)
    }

    /// Whether it is the rest of a puzzle's line, or its title.
    pub(super) fn is_label(&self) -> bool {
        matches!(self, Self::Named(name) if name == "label")
    }
}
