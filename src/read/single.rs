//! Text that holds just one puzzle.

use std::str::FromStr;

use super::decode;
use super::error::ReadError;
use super::layout::InputLayout;
use super::options::Options;
use super::record::{Content, Record};
use crate::grid::Grid;
use crate::solve::Solver;

impl Record {
    /// Reads text that holds exactly one puzzle, in any form. Unlike a parsed [`Grid`], it keeps a saved game's entries,
    /// and is refused if it seems to have rules that were not read.
    pub fn from_text(text: &str, options: &Options) -> Result<Self, ReadError> {
        if let Some(puzzle) = bare_line(text).filter(|_| options.leaves_lines_alone()) {
            return Ok(puzzle.into());
        }
        let mut record = only_record(text, options.clone())?;
        Solver::new().refuse_doubtful(std::slice::from_mut(&mut record));
        match record.content {
            Content::Unreadable(error) => Err(*error),
            _ => Ok(record),
        }
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle, in any form that the command line reads.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        if let Some(puzzle) = bare_line(text) {
            return Ok(puzzle);
        }
        let record = only_record(text, Options { skip_fields: true, ..Options::default() })?;
        record.puzzle().cloned().ok_or_else(ReadError::no_puzzle)
    }
}

/// Most texts are 81 digits and dots, which need no framing.
#[inline]
fn bare_line(text: &str) -> Option<Grid> {
    let mut values = [0; 81];
    let codes = text.as_bytes().as_array().filter(|codes| matches!(codes[0], b'.' | b'0'..=b'9'))?;
    decode::fill_classic(codes, &mut values).then(|| Grid::classic(&values))
}

/// The one record of a text. It is an error unless that record has a puzzle.
fn only_record(text: &str, options: Options) -> Result<Record, ReadError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut records = decode::all(text.as_bytes(), &InputLayout::new(options), 0, false).into_iter();
    let first = records.next().ok_or_else(ReadError::no_puzzle)?;
    let second = records.next().map(|second| second.line).or(first.left_out().map(ReadError::line));
    match (&first.content, second) {
        (Content::Unreadable(error), _) => Err(ReadError::clone(error)),
        (_, Some(line)) => Err(ReadError::on_line(line, "more than one record; one puzzle needed")),
        (Content::Puzzle(_), None) => Ok(first),
        (Content::Status(_), None) => Err(ReadError::no_puzzle()),
    }
}
