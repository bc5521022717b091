//! All that the reader carries from one record to the next.
//!
//! A chunk can be parsed ahead of its turn only while this stays the same, so it holds no counters.

use std::sync::Arc;

use super::error::ReadError;
use super::record::Record;
use super::rules::{PROSE, Stated};
use crate::grid::{Shape, Symbols};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub mode: Mode,
    pub header: Option<Arc<Header>>,
    /// The boxes and symbols of the last puzzle.
    pub last: Option<(Shape, Symbols)>,
    /// Nothing until there has been a record.
    pub last_form: Option<Form>,
    /// That of the last grid.
    pub padding: Padding,
    /// It has been said that a line's second puzzle is not read.
    pub has_warned: bool,
    /// And that rules in prose are not.
    pub has_warned_of_prose: bool,
    /// The rules above the next record.
    pub pending: Option<Arc<Stated>>,
}

/// Lines round a grid that could pass for its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Padding {
    pub has_ruler_above: bool,
    /// An empty row of its sheet.
    pub has_spacer_below: bool,
}

impl State {
    /// A data set may have the same prose in every record.
    pub fn hush_repeated_prose(&mut self, record: &mut Record) {
        if record.warning() == Some(PROSE) && std::mem::replace(&mut self.has_warned_of_prose, true) {
            record.clear_warning();
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Lines,
    /// Within these lists or objects of records; with none, on the line where the last one closed.
    Brackets(Vec<Collection>),
    /// Within XML or HTML: the root's name, and how many elements of that name are open.
    Markup(Vec<u8>, usize),
    /// Within a line that is too long, after this many bytes.
    LongLine(usize),
    /// Nothing more is read, for this reason unless a record has given it.
    Stopped(Option<ReadError>),
}

/// How a record was laid out, as far as that bears on the lines after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Line,
    /// On one line, under a number or title of its own.
    TitledLine,
    Link,
    /// A grid with blanks in brackets, whose solution may follow on its line.
    Unsolved,
    Other,
}

/// The header of a data set.
#[derive(Debug, PartialEq, Eq)]
pub struct Header {
    pub delimiter: u8,
    pub names: Vec<Vec<u8>>,
    pub puzzle: usize,
    /// The columns that the puzzle takes: one, or one for each cell.
    pub width: usize,
    pub status: Option<usize>,
    pub shape: Option<usize>,
    pub symbols: Option<usize>,
    pub rules: Option<usize>,
    pub attempt: Option<usize>,
}

/// A list or object that is too long or too damaged to take whole, and is read item by item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub line: u64,
    pub is_object: bool,
    /// It stands under a key such as `solutions`.
    pub is_skipped: bool,
    /// Its items are puzzles, so one that is not keeps its place as an error.
    pub has_puzzles: bool,
    /// A record has come out of it, at any depth.
    pub has_records: bool,
    /// A comma is due before the next item.
    pub is_after_item: bool,
    pub is_damaged: bool,
    /// How the last good item began.
    pub lead: Vec<u8>,
    /// What its own `box`, `symbols` and `rules` keys, or those of the objects around it, have said.
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub rules: Option<Arc<Stated>>,
}
