//! Reads puzzles from any of the forms people keep them in, by content alone.
//!
//! `stream` cuts bytes into lines, `clean` takes the plain one-line puzzles at full speed, and
//! `forms` passes every other line to the module for its form.

mod block;
mod brackets;
mod cell;
mod clean;
mod columns;
mod error;
mod field;
mod forms;
mod hints;
mod line;
mod marks;
mod nested;
mod one_line;
mod other_cells;
mod other_rows;
#[cfg(test)]
mod other_tests;
mod partition;
mod row;
mod rows;
mod sizes;
mod sniff;
mod solo;
mod stream;
mod symbols;
#[cfg(test)]
mod tests;
mod xml;

use std::collections::VecDeque;
use std::str::FromStr;

pub use error::ReadError;
pub use hints::Hints;
pub use stream::Input;

use crate::grid::{Grid, Status};
use forms::Forms;
use stream::{Next, Stream};

/// The most bytes in one line, or in one JSON or XML document.
const MAX_DOCUMENT: usize = 64 << 20;
const MAX_NESTING: usize = 64;

/// One unit of input, which gets exactly one answer.
#[derive(Clone, Debug)]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// It spans several lines.
    pub tall: bool,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Puzzle(Grid),
    /// A status word that an earlier command left in place of a result.
    Status(Status),
    Unreadable(Box<ReadError>),
}

impl Record {
    fn new(line: u64, tall: bool, read: Result<Grid, ReadError>) -> Self {
        Self { line, tall, content: read.map_or_else(|error| Content::Unreadable(Box::new(error)), Content::Puzzle) }
    }

    fn unreadable(error: ReadError) -> Self {
        Self::new(error.line(), false, Err(error))
    }

    pub fn puzzle(&self) -> Option<&Grid> {
        match &self.content {
            Content::Puzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }
}

/// Why [`Reader::fill`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Full,
    /// More input may come, but waiting for it would hold up the records already read.
    Idle,
    Ended,
}

pub struct Reader<'a> {
    stream: Stream<'a>,
    forms: Forms,
    /// Records beyond what the last call had room for.
    surplus: VecDeque<Record>,
    ended: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: Box<dyn Input + 'a>) -> Self {
        Self { stream: Stream::new(input), forms: Forms::default(), surplus: VecDeque::new(), ended: false }
    }

    pub fn with_hints(self, hints: &Hints) -> Self {
        Self { forms: Forms::new(hints.clone()), ..self }
    }

    /// The bytes read so far.
    pub fn position(&self) -> u64 {
        self.stream.position()
    }

    /// Appends records until there are `wanted`. Waits for input only while there are none.
    ///
    /// An error is about the input as a whole, and comes after the records before it.
    pub fn fill(&mut self, records: &mut Vec<Record>, wanted: usize) -> Result<Fill, ReadError> {
        records.extend(self.surplus.drain(..wanted.saturating_sub(records.len()).min(self.surplus.len())));
        while records.len() < wanted && !self.ended {
            if let Some(column) = self.forms.clean_column() {
                clean::take_lines(&mut self.stream, column, records, wanted);

                if records.len() >= wanted {
                    break;
                }
            }
            let may_wait = records.is_empty() && !self.forms.holds_whole_grids();
            let step = self.stream.next_line(may_wait).and_then(|next| {
                match next {
                    Next::Line(line) => self.forms.read(line, records)?,
                    Next::Idle => return Ok(false),
                    Next::End => {
                        self.forms.finish(records);
                        self.ended = true;
                    }
                }
                Ok(true)
            });
            match step {
                Ok(true) => {}
                Ok(false) => {
                    self.forms.release_whole_grids(records);
                    if !records.is_empty() {
                        return Ok(Fill::Idle);
                    }
                }
                Err(error) => {
                    self.forms.release_whole_grids(records);
                    self.ended = true;
                    return Err(error);
                }
            }
        }
        self.surplus.extend(records.drain(wanted.min(records.len())..));
        Ok(if self.ended && self.surplus.is_empty() { Fill::Ended } else { Fill::Full })
    }

    /// The error for an input that ended without a record.
    pub fn no_puzzle() -> ReadError {
        ReadError::whole("no puzzle found; a puzzle is 81 cells on a line or 9 rows of 9, with . or 0 for a blank")
    }

    /// Every record of some text; an error about the whole comes as a last record.
    pub fn read_all(text: &[u8]) -> Vec<Record> {
        Self::read_all_with(text, &Hints::default())
    }

    pub fn read_all_with(text: &[u8], hints: &Hints) -> Vec<Record> {
        let mut records = Vec::new();
        if let Err(error) = Reader::new(Box::new(text)).with_hints(hints).fill(&mut records, usize::MAX) {
            records.push(Record::unreadable(error));
        }
        records
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle, in any form that the command line reads.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut records = Reader::read_all(text.as_bytes()).into_iter();
        match (records.next().map(|record| record.content), records.next()) {
            (Some(Content::Unreadable(error)), _) => Err(*error),
            (Some(Content::Puzzle(puzzle)), None) => Ok(puzzle),
            (_, Some(second)) => Err(ReadError::on_line(second.line, "more than one record; one puzzle needed")),
            _ => Err(Reader::no_puzzle()),
        }
    }
}
