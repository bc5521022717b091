//! Grids of other sizes than 9x9 on one line, and the test of whether a grid is really one.
//!
//! Where the text could as well be a damaged 9x9 puzzle, it is left to be refused as one.

use std::ops::Range;

use super::cell::{self, is_blank_mark};
use super::line::Line;
use super::{ReadError, symbols};
use crate::grid::{Grid, Shape};

/// From this size on, a row or line is too long to come from a 9x9 puzzle.
pub const SURELY_OTHER: usize = 12;

pub fn is_symbol(character: u8) -> bool {
    character.is_ascii_alphanumeric() || is_blank_mark(character)
}

/// A word with a square number of cells.
pub fn from_field(line: &Line, columns: Range<usize>) -> Option<Result<Grid, ReadError>> {
    let text = &line.text[columns.clone()];
    let is_drawn_rule = || text.iter().all(|mark| b"-_*".contains(mark));
    (size_of(line, text.len()).is_some() && text.iter().all(|&character| is_symbol(character)) && !is_drawn_rule())
        .then_some(())?;
    from_cells(line, &text.chunks(1).collect::<Vec<&[u8]>>(), |index| columns.start + index)
}

/// A square number of fields or words, a cell in each.
pub fn from_tokens(line: &Line, text: &[u8], tokens: &[Range<usize>]) -> Option<Result<Grid, ReadError>> {
    size_of(line, tokens.len())?;
    let cells: Vec<&[u8]> = tokens.iter().map(|token| cell::unquote(&text[token.clone()])).collect();
    let is_cell = |cell: &&[u8]| cell.len() == 1 || cell::number(cell).is_some();
    cells.iter().all(is_cell).then(|| from_cells(line, &cells, |index| tokens[index].start))?
}

fn size_of(line: &Line, cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && line.hints.reads_by_symbols(size))
}

/// `column` says where a cell stands on the line.
pub fn from_cells(line: &Line, cells: &[&[u8]], column: impl Fn(usize) -> usize) -> Option<Result<Grid, ReadError>> {
    let size = size_of(line, cells.len())?;
    let read = symbols::read(cells, None, &line.hints).map_err(|(index, cause)| line.error(column(index), cause));
    let has_letters = cells.iter().any(|cell| matches!(cell, &&[symbol] if cell::is_letter(symbol)));
    let blanks = cells.iter().filter(|cell| cell::from_token(cell) == Some(0)).count();
    // Two 9x9 puzzles run together have no letters, and a hash or a token has no blanks.
    let is_long_puzzle = size >= SURELY_OTHER && has_letters && blanks * 8 > cells.len();
    let is_plausible = |grid: &Grid| {
        let is_stump = size < 9 && (line.follows_classic || (1..size - 1).contains(&grid.clues()));
        let is_hash = has_letters && grid.clues() * 8 > cells.len() * 7 && grid.first_clash().is_some();
        !is_stump && !is_hash && is_unlike_classic(grid)
    };
    (line.hints.names_size(size) || is_long_puzzle || read.as_ref().is_ok_and(is_plausible)).then_some(read)
}

/// A 9x9 puzzle that has lost or gained cells, read as another size, nearly always clashes, unless
/// what it gained is blank.
pub fn is_unlike_classic(grid: &Grid) -> bool {
    let (size, values) = (grid.shape().size(), grid.values());
    let is_blank = |start: usize, step: usize| values[start..].iter().step_by(step).take(size).all(|&value| value == 0);
    let has_margin =
        || (is_blank(0, 1) || is_blank(values.len() - size, 1)) && (is_blank(0, size) || is_blank(size - 1, size));
    let is_padded = size > 9 && grid.clues() > 0 && (grid.givens().all(|cell| cell < 81) || has_margin());
    size <= 6
        || values.iter().any(|&value| grid.symbol(value).is_ascii_alphabetic())
        || (grid.first_clash().is_none() && !is_padded)
}

/// Whether a word is a large grid's line with a few cells too many or too few.
pub fn is_near_miss(text: &[u8]) -> bool {
    let count = |wanted: fn(&u8) -> bool| text.iter().filter(|symbol| wanted(symbol)).count();
    let is_near_square = || (10..=Shape::MAX_SIZE).any(|size| text.len().abs_diff(size * size) <= 2);
    let is_one_case = || count(u8::is_ascii_lowercase) == 0 || count(u8::is_ascii_uppercase) == 0;
    (text.len() > 90 || (text.len() >= 30 && count(u8::is_ascii_digit) == 0))
        && count(u8::is_ascii_alphabetic) * 12 > text.len()
        && count(|&symbol| is_symbol(symbol)) + 2 >= text.len()
        && (count(|mark| b".-_".contains(mark)) * 5 > text.len() || (is_near_square() && is_one_case()))
}

/// For the end of a message about a line that has as many cells as another size.
pub fn advice(cells: usize) -> String {
    let shape = Shape::of_size(cells.isqrt()).filter(|shape| shape.cell_count() == cells && cells != 81);
    shape.map_or_else(String::new, |shape| {
        format!("; if it is {0}x{0}, say so with --box {shape} or its own box", shape.size())
    })
}
