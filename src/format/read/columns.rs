//! Data sets: delimited records under a header that names the puzzle's column.

use std::ops::Range;

use super::cell::{self, unquote};
use super::field::{self, Name};
use super::line::Line;
use super::{Content, Hints, Record};
use crate::grid::Status;

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub delimiter: u8,
    pub index: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub puzzle: Column,
    status: Option<usize>,
    /// The columns `box` and `symbols`.
    hints: [Option<usize>; 2],
    /// A record has been read by it, so it was no title that happens to say "puzzle".
    pub confirmed: bool,
}

impl Header {
    pub fn read(line: &Line) -> Option<Self> {
        let delimiter = cell::delimiter([&line.text[..]].into_iter())?;
        let fields = cell::fields(&line.text, delimiter);
        if fields.iter().any(|field| field::examine(line, field.clone()).is_some()) {
            return None;
        }
        let position = |name: Name| fields.iter().position(|field| Name::of(&line.text[field.clone()]) == name);
        let beside_solution = || {
            let solution = position(Name::Solution)?;
            let is_likely = |field: &Range<usize>| {
                let name = unquote(&line.text[field.clone()]).to_ascii_lowercase();
                ["board", "grid", "sudoku", "problem", "input", "task"].iter().any(|likely| name == likely.as_bytes())
            };
            fields
                .iter()
                .position(is_likely)
                .or((fields.len() == 2 && line.text.starts_with(b"puzzle")).then(|| 1 - solution))
        };
        let puzzle = Column { delimiter, index: position(Name::Puzzle).or_else(beside_solution)? };
        let hints = [&b"box"[..], b"symbols"]
            .map(|name| fields.iter().position(|field| unquote(&line.text[field.clone()]) == name));
        Some(Self { puzzle, hints, status: position(Name::Status), confirmed: false })
    }

    /// Whether a line that starts like a comment is a row with `#1` or `#NUM!` in its first field.
    pub fn has_hash_id(self, line: &Line) -> bool {
        let fields = cell::fields(&line.text[..line.text.len().min(4096)], self.puzzle.delimiter);
        let is_id = fields[0].len() < 12 && !line.text[fields[0].clone()].contains(&b' ');
        is_id && fields.iter().any(|field| field.len() >= 81)
    }

    /// What this row's own fields say of its puzzle.
    pub fn hints(self, line: &Line) -> Hints {
        let fields = if self.hints == [None; 2] { Vec::new() } else { cell::fields(&line.text, self.puzzle.delimiter) };
        let text = |index: Option<usize>| {
            index.and_then(|index| fields.get(index)).map_or(&[][..], |field| unquote(&line.text[field.clone()]))
        };
        line.hints.with_fields(text(self.hints[0]), text(self.hints[1]))
    }

    /// The record on this line, unless the line is something else.
    pub fn record(&mut self, line: &Line) -> Option<Record> {
        let fields = cell::fields(&line.text, self.puzzle.delimiter);
        let text = |index: usize| fields.get(index).map_or(&[][..], |field| unquote(&line.text[field.clone()]));
        let quotes_close = memchr::memchr_iter(b'"', &line.text).count().is_multiple_of(2);
        if fields.len() < 2 || !quotes_close || (0..fields.len()).all(|index| text(index).is_empty()) {
            return None;
        }
        let index = self.puzzle.index;
        if text(index).is_empty()
            && let Some(status) = self.status.and_then(|status| Status::from_word(text(status)))
        {
            return Some(Record { line: line.number, tall: false, content: Content::Status(status) });
        }
        self.confirmed |= fields.iter().any(|field| {
            let words = cell::words(&line.text[field.clone()], |character| character == b'"');
            words
                .into_iter()
                .any(|word| field::examine(line, field.start + word.start..field.start + word.end).is_some())
        });
        if !self.confirmed {
            return None;
        }
        let read =
            match fields.get(index) {
                Some(field) => {
                    // Spreadsheets keep a number as text behind an apostrophe, or as ="...".
                    let is_wrapping = |column: &usize| matches!(line.text[*column], b'"' | b'\'' | b'=');
                    let start = field.clone().find(|column| !is_wrapping(column)).unwrap_or(field.end);
                    let end = (start..field.end).rfind(|column| !is_wrapping(column)).map_or(start, |last| last + 1);
                    let inner = cell::words(&line.text[start..end], |character| character == b'"')
                        .max_by_key(|word| word.len());
                    field::read(line, inner.map_or(start..end, |inner| start + inner.start..start + inner.end))
                }
                None => Err(line
                    .error(line.text.len(), format!("no field {}, which the header names as the puzzle", index + 1))),
            };
        Some(Record::new(line.number, false, read))
    }
}
