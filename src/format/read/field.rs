//! A whole puzzle in one field, and the choice among a record's fields.

use std::ops::Range;

use super::cell::{self, is_cell};
use super::line::Line;
use super::{ReadError, marks, sizes};
use crate::grid::{Grid, Shape};

/// A run of this many cells was meant as a puzzle.
const NEAR_MISS: usize = 30;

/// Hashes and ids are shorter, so a damaged field this long outranks an intact one after it.
const SURELY_MEANT: usize = 66;

/// What a column or key is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Puzzle,
    Solution,
    Status,
    Other,
}

impl Name {
    pub fn of(name: &[u8]) -> Self {
        let is = |names: &[&str]| names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(cell::unquote(name)));
        if is(&["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"]) {
            Self::Puzzle
        } else if is(&["solution", "solutions", "answer", "answers", "solved"]) {
            Self::Solution
        } else if is(&["status"]) {
            Self::Status
        } else {
            Self::Other
        }
    }
}

/// Something in a record that is a grid, or was meant to be one.
pub struct Candidate {
    pub read: Result<Grid, ReadError>,
    /// It is damaged, and might have been something else all along.
    pub doubtful: bool,
}

impl Candidate {
    pub fn sure(read: Result<Grid, ReadError>) -> Self {
        Self { read, doubtful: false }
    }

    pub fn is_full(&self) -> bool {
        self.read.as_ref().is_ok_and(Grid::is_full)
    }
}

/// Which candidate is the puzzle: the first with blanks, and never a solution in place of a
/// damaged puzzle.
pub fn choose<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> Option<usize> {
    let rank = |candidate: &Candidate| (candidate.is_full(), candidate.doubtful);
    candidates.enumerate().min_by_key(|(_, candidate)| rank(candidate)).map(|(index, _)| index)
}

/// Reads the text at `columns` if it is a puzzle or nearly one.
pub fn examine(line: &Line, columns: Range<usize>) -> Option<Candidate> {
    let text = &line.text[columns.clone()];
    if let Some(read) = read_other(line, columns.clone()) {
        // A short run of digits beside a puzzle is more likely its id than a small grid.
        return Some(Candidate { read, doubtful: text.len() < SURELY_MEANT });
    }
    if is_rounded_number(text) {
        return Some(Candidate { read: read(line, columns), doubtful: true });
    }
    if sizes::is_near_miss(text) {
        return Some(Candidate { read: read(line, columns), doubtful: !text.contains(&b'.') });
    }
    let cells = text.iter().filter(|&&character| is_cell(character)).count();
    let visible = text.iter().filter(|&&character| !is_spacing(character)).count();
    let has_digit = text.iter().any(u8::is_ascii_digit);
    let is_empty_grid =
        (75..=87).contains(&text.len()) && text.iter().all(|&mark| matches!(mark, b'.' | b'x' | b'X' | b'?'));
    let meant = cells >= NEAR_MISS
        && (has_digit || is_empty_grid)
        && (cells * 5 >= visible * 4 || (78..=84).contains(&visible));
    meant.then(|| {
        let read = read(line, columns);
        Candidate { doubtful: read.is_err() && (cells < SURELY_MEANT || cells * 5 < visible * 4), read }
    })
}

/// Reads the text at `columns`, which has to be a puzzle.
pub fn read(line: &Line, columns: Range<usize>) -> Result<Grid, ReadError> {
    let text = &line.text[columns.clone()];
    if let Some(read) = read_other(line, columns.clone()) {
        return read;
    }
    if is_rounded_number(text) {
        let number = line.quote(columns.clone());
        let cause = format!("a spreadsheet rounded this puzzle to the number {number}; export the column as text");
        return Err(line.error(columns.start, cause));
    }
    if sizes::is_near_miss(text) {
        let size = (text.len() + text.len().isqrt()).isqrt();
        let stray = text.iter().position(|&symbol| !sizes::is_symbol(symbol)).filter(|_| text.len() == size * size);
        return Err(match stray.map(|index| columns.start + index) {
            Some(column) => line.error(column, format!("'{}' is not a cell", line.quote(column..column + 1))),
            None if text.len() == size * size => line.error(
                columns.start,
                format!("this is not a {size}x{size} grid in the usual symbols; name them with --symbols"),
            ),
            None => line.error(columns.end, format!("{} cells, {} needed for {size}x{size}", text.len(), size * size)),
        });
    }
    let spaces_are_blanks = text.len() == 81 && text.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'));
    let is_cell_column = |&column: &usize| spaces_are_blanks || !is_spacing(line.text[column]);
    let mut values = Vec::with_capacity(81);
    let mut surplus = columns.end;
    for column in columns.clone().filter(is_cell_column) {
        let value = if line.text[column] == b' ' { Some(0) } else { cell::from_character(line.text[column]) };
        surplus = if values.len() == 81 { column } else { surplus };
        values.push(value.ok_or_else(|| cell::not_a_cell(line, column..column + 1, values.len()))?);
    }
    if values.len() != 81 {
        let cause = if (66..81).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) && text[0] != b'0' {
            format!("{} digits, 81 needed; leading zeros were probably lost, so keep the column as text", text.len())
        } else {
            format!("{} cells, 81 needed{}", values.len(), sizes::advice(values.len()))
        };
        return Err(line.error(surplus, cause));
    }
    check_groups(line, columns, spaces_are_blanks)?;
    Ok(Grid::from_checked(Shape::CLASSIC, &values))
}

fn read_other(line: &Line, columns: Range<usize>) -> Option<Result<Grid, ReadError>> {
    marks::from_field(line, columns.clone()).or_else(|| sizes::from_field(line, columns))
}

/// Nine groups are nine rows, and a short one beside a long one would shift the cells between.
fn check_groups(line: &Line, columns: Range<usize>, spaces_are_blanks: bool) -> Result<(), ReadError> {
    let groups: Vec<Range<usize>> = cell::words(&line.text[columns.clone()], is_spacing).collect();
    match groups.iter().find(|group| group.len() != 9) {
        Some(group) if groups.len() == 9 && !spaces_are_blanks => {
            Err(line.error(columns.start + group.start, format!("this row has {} cells, 9 needed", group.len())))
        }
        _ => Ok(()),
    }
}

fn is_spacing(character: u8) -> bool {
    matches!(character, b' ' | b'\t' | b'|' | b'/' | b',' | b';')
}

/// Such as `4.30021E+78`: what a spreadsheet makes of 81 digits.
fn is_rounded_number(text: &[u8]) -> bool {
    match text {
        [mantissa @ .., b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9'] => {
            !mantissa.is_empty() && mantissa.iter().all(|character| matches!(character, b'0'..=b'9' | b'.' | b','))
        }
        _ => false,
    }
}
