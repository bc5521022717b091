//! Grids of other sizes than 9x9, on one line or in rows.
//!
//! Where the text could as well be a damaged 9x9 puzzle, it is left to be refused as one.

use std::ops::Range;

use super::cell::{self, is_bar, is_blank_mark};
use super::line::Line;
use super::row::Kind;
use super::{ReadError, Record, symbols};
use crate::grid::{Grid, Shape};

/// From this size on, a row or line is too long to come from a 9x9 puzzle.
const SURELY_OTHER: usize = 12;

fn is_symbol(character: u8) -> bool {
    character.is_ascii_alphanumeric() || is_blank_mark(character)
}

/// A word with a square number of cells.
pub fn from_field(line: &Line, columns: Range<usize>) -> Option<Result<Grid, ReadError>> {
    let text = &line.text[columns.clone()];
    let size = text.len().isqrt();
    let is_drawn_rule = text.iter().all(|mark| b"-_*".contains(mark));
    if size * size != text.len()
        || !line.hints.reads_by_symbols(size)
        || !text.iter().all(|&character| is_symbol(character))
        || is_drawn_rule
    {
        return None;
    }
    let cells: Vec<&[u8]> = text.chunks(1).collect();
    let read =
        symbols::read(&cells, None, &line.hints).map_err(|(index, cause)| line.error(columns.start + index, cause));
    let has_letters = text.iter().any(|&character| cell::is_letter(character));
    // Two 9x9 puzzles run together have no letters, and a hash or a token has no blanks.
    let is_long_puzzle = size >= SURELY_OTHER
        && has_letters
        && text.iter().filter(|&&mark| is_blank_mark(mark)).count() * 8 > text.len();
    let is_plausible = |grid: &Grid| {
        let is_stump = size < 9 && (line.follows_classic || (1..size - 1).contains(&grid.clues()));
        let is_hash = has_letters && grid.clues() * 8 > text.len() * 7 && grid.first_clash().is_some();
        !is_stump && !is_hash && is_unlike_classic(grid)
    };
    (line.hints.names_size(size) || is_long_puzzle || read.as_ref().is_ok_and(is_plausible)).then_some(read)
}

/// A 9x9 puzzle that has lost or gained cells, read as another size, nearly always clashes.
pub fn is_unlike_classic(grid: &Grid) -> bool {
    let has_high_values = grid.values().iter().any(|&value| value > 9);
    grid.shape().size() <= 6 || has_high_values || grid.first_clash().is_none()
}

/// The cells of a line that might be a row of some size: fields, short words or characters.
fn cut(text: &[u8]) -> Vec<Range<usize>> {
    if let Some(delimiter) = cell::delimiter([text].into_iter()) {
        return cell::fields(text, delimiter);
    }
    let words: Vec<Range<usize>> = cell::words(text, |character| character == b' ' || is_bar(character)).collect();
    let is_number = |word: &Range<usize>| {
        word.len() == 1 || cell::number(&text[word.clone()]).is_some() || text[word.clone()] == *b".."
    };
    if words.len() >= 9 && words.iter().all(is_number) {
        return words;
    }
    words.into_iter().flatten().map(|column| column..column + 1).collect()
}

/// Whether a line has the look of a large grid's row, though it may be a title all the same.
pub fn may_be_wide_row(line: &Line) -> bool {
    let is_cell =
        |cell: &Range<usize>| matches!(cell::unquote(&line.text[cell.clone()]), [] | [_] | [b'0'..=b'2' | b'.', _]);
    let is_plain = |&character: &u8| is_symbol(character) || b" |!,;\t\"".contains(&character);
    let is_mixed_case = line.text.iter().any(u8::is_ascii_uppercase)
        && line.text.iter().any(|&letter| letter.is_ascii_lowercase() && letter != b'x');
    if line.text.len() > 250 || is_mixed_case || !line.text.iter().all(is_plain) {
        return false;
    }
    let cells = cut(&line.text);
    let fewest = if line.hints.symbols.is_some() || !line.text.iter().any(u8::is_ascii_digit) { 4 } else { 10 };
    (fewest..=Shape::MAX_SIZE + 1).contains(&cells.len())
        && cells.iter().all(is_cell)
        && line.text.iter().any(u8::is_ascii_alphanumeric)
}

struct Row<'a> {
    line: &'a Line,
    cells: Vec<Range<usize>>,
    /// A rule or an empty line comes before it.
    parted: bool,
}

/// The records of a block whose rows are mostly of one other size.
pub fn from_block(lines: &[(Kind, Line)]) -> Option<Vec<Record>> {
    let (mut rows, mut parted) = (Vec::new(), false);
    for (kind, line) in lines {
        let cells = cut(&line.text);
        // A row of dots is taken for a rule by the 9x9 rules, unless it has about nine.
        let is_blank_row = || !cells.is_empty() && line.text.iter().all(|character| b". |".contains(character));
        if matches!(kind, Kind::Row | Kind::Short | Kind::Wide) || is_blank_row() {
            rows.push(Row { line, cells, parted });
        }
        parted = rows.last().is_none_or(|row: &Row<'_>| row.line.number != line.number);
    }
    let having = |size: usize| rows.iter().filter(|row| row.cells.len() == size).count();
    let size = (4..=Shape::MAX_SIZE).max_by_key(|&size| having(size))?;
    let hints = &lines.first()?.1.hints;
    let is_sure = size >= SURELY_OTHER || hints.names_size(size);
    if !hints.reads_by_symbols(size) || having(size) * 3 < size * 2 {
        return None;
    }
    let (mut records, mut rest) = (Vec::new(), &rows[..]);
    while let Some(first) = rest.first() {
        let is_title = first.cells.len().abs_diff(size) > 1 || (first.cells.len() != size && rest.len() % size == 1);
        if is_title && having(size).is_multiple_of(size) && (first.cells.len() < 7 || size >= SURELY_OTHER) {
            rest = &rest[1..];
            continue;
        }
        // With a row missing or extra, no grid's place is certain.
        let is_whole = rest.len() >= size && (having(size).is_multiple_of(size) || rest.len().is_multiple_of(size));
        let (grid, after) = rest.split_at(if is_whole { size } else { rest.len() });
        let read = read_rows(grid, size);
        let is_plausible =
            |grid: &Grid| is_unlike_classic(grid) && (size != 10 || grid.values().contains(&10) || grid.clues() == 0);
        if !is_sure && !read.as_ref().is_ok_and(is_plausible) && (size > 6 || rows.len().is_multiple_of(9) || !is_whole)
        {
            return None;
        }
        records.push(Record::new(first.line.number, true, read));
        rest = after;
    }
    Some(records)
}

fn read_rows(rows: &[Row<'_>], size: usize) -> Result<Grid, ReadError> {
    let first = rows[0].line;
    if rows.len() != size {
        return Err(
            first.error(first.indent(), format!("the {size}x{size} grid starting here has {} rows", rows.len()))
        );
    }
    if let Some(row) = rows.iter().find(|row| row.cells.len() != size) {
        let column = row.cells.get(size).map_or(row.line.text.len(), |surplus| surplus.start);
        return Err(row.line.error(column, format!("this row has {} cells, {size} needed", row.cells.len())));
    }
    let cells: Vec<&[u8]> =
        rows.iter().flat_map(|row| row.cells.iter().map(|cell| &row.line.text[cell.clone()])).collect();
    symbols::read(&cells, drawn_shape(rows), &first.hints)
        .map_err(|(index, cause)| rows[index / size].line.error(rows[index / size].cells[index % size].start, cause))
}

/// The first bar or wider gap gives the width of a box, or else the first rule its height.
fn drawn_shape(rows: &[Row<'_>]) -> Option<Shape> {
    let (size, Row { line, cells, .. }) = (rows.len(), &rows[0]);
    let between = |index: usize| &line.text[cells[index - 1].end..cells[index].start];
    let is_border = |index: usize| {
        between(index).iter().any(|&character| is_bar(character))
            || (between(1).is_empty() && !between(index).is_empty())
    };
    let by_width = (1..size).find(|&index| is_border(index)).and_then(|width| Shape::new(size / width, width));
    let by_height = (1..size).find(|&index| rows[index].parted).and_then(|height| Shape::new(height, size / height));
    by_width.into_iter().chain(by_height).find(|shape| shape.size() == size)
}
