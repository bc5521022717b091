//! The syntax of bracketed text: JSON, and array literals of Python, C, NumPy and the like.
//!
//! One tolerant scanner serves them all, a line at a time. `nested` says what the values mean.

use super::cell::is_cell;
use super::line::Line;
use super::nested::{Container, Found, Value};
use super::{MAX_DOCUMENT, MAX_NESTING, ReadError};

/// A document whose brackets have not all closed yet.
pub struct Document {
    open: Vec<Container>,
    bytes: usize,
    in_comment: bool,
    /// It started as `{"` in the first column, as a record of JSON Lines does.
    is_json_line: bool,
}

pub enum Progress {
    Open,
    /// Closed just before this column.
    Closed(Vec<Found>, usize),
    Broken(ReadError),
}

fn is_opener(character: u8) -> bool {
    matches!(character, b'[' | b'{' | b'(')
}

/// The column, from `from` on, where a document starts: a bracket that opens the text or follows
/// an assignment or a function's name, and that has data after it.
pub fn document_start(line: &Line, from: usize) -> Option<usize> {
    const LONGEST_LEAD: usize = 120;
    let text = &line.text[from..];
    let indent = text.len() - text.trim_ascii_start().len();
    let lead = &text[..text.len().min(indent + LONGEST_LEAD)];
    let assignment = lead
        .iter()
        .position(|&character| matches!(character, b'=' | b':'))
        .filter(|_| !lead.get(indent).is_some_and(|&first| is_opener(first)));
    let value = assignment.map_or(0, |equals| equals + 1);
    let opens_data = |&column: &usize| {
        let after = text[column + 1..].trim_ascii_start();
        let word = after.iter().take(LONGEST_LEAD).take_while(|character| character.is_ascii_alphanumeric()).count();
        is_opener(text[column])
            && match after {
                [] | [b'[' | b'{' | b'(' | b'"' | b'\'' | b'0'..=b'9' | b'-' | b'.' | b'#' | b'/', ..] => true,
                _ => {
                    matches!(&after[..word], b"null" | b"None")
                        || (text[column] == b'{' && after.get(word) == Some(&b':'))
                }
            }
    };
    let start = (value..lead.len()).find(opens_data)?;
    let before = text[value..start].rsplit(|&character| character == b'=').next().unwrap_or_default().trim_ascii();
    let is_call = !before.contains(&b' ')
        && !text[..start].ends_with(b" ")
        && !before.first().is_some_and(|&first| is_cell(first));
    let is_prose = !(before.is_empty() || is_call || before.starts_with(b"new ") || before == b"return");
    let follows_cells = text[..start].iter().filter(|&&character| is_cell(character)).count() > 12;
    (!is_prose && !follows_cells).then_some(from + start)
}

impl Document {
    pub fn new(line: &Line, start: usize) -> Self {
        Self {
            open: Vec::new(),
            bytes: 0,
            in_comment: false,
            is_json_line: start == 0 && line.text.starts_with(b"{\""),
        }
    }

    /// Whether `line` is the next record of JSON Lines, and so this one was cut short.
    pub fn is_interrupted_by(&self, line: &Line) -> bool {
        self.is_json_line
            && line.text.starts_with(b"{\"")
            && self.open.first().is_some_and(|outer| outer.line + 1 == line.number)
            && !self.open.last().is_some_and(Container::awaits_object)
    }

    /// The puzzles that were complete, and last the error for the bracket left open.
    pub fn abandon(self, cause: Option<ReadError>) -> Vec<Found> {
        let line = self.open.first().map_or(0, |outer| outer.line);
        let error = cause.unwrap_or_else(|| ReadError::on_line(line, "the bracket opened here is never closed"));
        let mut found: Vec<Found> = self.open.into_iter().flat_map(Container::salvage).collect();
        found.push(Found::damaged(error));
        found
    }

    /// Scans `line` from column `from`. An error is a limit passed, after which nothing is read.
    pub fn feed(&mut self, line: &Line, from: usize) -> Result<Progress, ReadError> {
        let text = &line.text[..];
        let mut column = from;
        while let Some(&character) = text.get(column) {
            let start = column;
            column += 1;
            if self.in_comment {
                self.in_comment = !text[..column].ends_with(b"*/");
                continue;
            }
            match character {
                b' ' | b'\t' | b':' | b'=' => {}
                b',' | b';' => self.open.last_mut().into_iter().for_each(|container| container.separate(line, start)),
                b'#' => break,
                b'/' if text.get(column) == Some(&b'/') => break,
                b'/' if text.get(column) == Some(&b'*') => self.in_comment = true,
                b'[' | b'{' | b'(' if self.open.len() == MAX_NESTING => {
                    return Err(line.error(start, format!("brackets may be nested at most {MAX_NESTING} levels deep")));
                }
                b'[' | b'{' | b'(' => self.open.push(Container::new(line.number)),
                b']' | b'}' | b')' => {
                    let value = self.open.pop().map_or(Value::Nothing, |container| container.close(line, start));
                    match self.open.last_mut() {
                        Some(outer) => outer.add(value),
                        None => return Ok(Progress::Closed(value.into_found(), column)),
                    }
                }
                b'"' | b'\'' => {
                    let Some(end) = string_end(text, column, character) else {
                        return Ok(Progress::Broken(line.error(start, "this string is never closed")));
                    };
                    self.scalar(line, column..end, end + 1);
                    column = end + 1;
                }
                _ => {
                    column +=
                        text[column..].iter().take_while(|character| !b" \t:=,;[]{}()\"".contains(character)).count();
                    // The name in `array(...)` or `vec![...]` is no value.
                    if !text.get(column).is_some_and(|&next| is_opener(next)) {
                        self.scalar(line, start..column, column);
                    }
                }
            }
        }
        self.bytes += text.len() + 1;
        if self.bytes > MAX_DOCUMENT {
            return Err(
                line.error(0, format!("a document may have at most {} MiB; use JSON Lines", MAX_DOCUMENT >> 20))
            );
        }
        Ok(Progress::Open)
    }

    fn scalar(&mut self, line: &Line, columns: std::ops::Range<usize>, after: usize) {
        let Some(container) = self.open.last_mut() else { return };
        if matches!(line.text[after..].trim_ascii_start().first(), Some(b':' | b'=')) {
            container.key(&line.text[columns]);
        } else {
            container.scalar(line, columns);
        }
    }
}

fn string_end(text: &[u8], mut column: usize, quote: u8) -> Option<usize> {
    loop {
        column += memchr::memchr2(quote, b'\\', text.get(column..)?)?;
        if text[column] == quote {
            return Some(column);
        }
        column += 2;
    }
}
