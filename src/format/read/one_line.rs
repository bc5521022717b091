//! A puzzle on one line, among ids, ratings, comments or the parts of a URL.

use std::ops::Range;

use super::cell::{self, is_cell, is_letter, without_brackets};
use super::field::{self, Candidate};
use super::line::Line;
use super::{ReadError, sizes};
use crate::grid::{Grid, Shape};

/// More cells than this on a line cannot be one row of a grid.
const LONGEST_ROW: usize = 40;

/// Room for the 625 cells of the largest grid, each quoted and spaced.
const LONGEST_SPREAD: usize = 8192;

/// Reads the line if it holds a puzzle, or nearly does.
pub fn read(line: &Line) -> Option<Result<Grid, ReadError>> {
    let text = &line.text[..];
    let digits = text.iter().filter(|character| character.is_ascii_digit()).count();
    let only_digits_and_spaces = text.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'));
    if text.len() == 81 && only_digits_and_spaces && digits > 9 {
        return Some(field::read(line, 0..81));
    }
    if let Some(read) = spread_other_size(line) {
        return Some(read);
    }
    if only_digits_and_spaces && text.contains(&b' ') && digits > 12 && digits < 66 && text.len() > LONGEST_ROW {
        let cause = format!("{} columns; where spaces are blanks, a line needs exactly 81", text.len());
        return Some(Err(line.error(text.len(), cause)));
    }
    if text.len() == 81 && super::row::is_row_with_odd_blank(text) {
        return Some(field::read(line, 0..81));
    }
    let is_url = memchr::memmem::find(text, b"://").is_some() || text.trim_ascii().starts_with(b"www.");
    let end = if is_url { text.len() } else { comment_start(text) };
    let words = cell::words(&text[..end], |character| is_separator(character) || (is_url && character == b'?'));
    let mut candidates: Vec<Candidate> = words.filter_map(|word| field::examine(line, word)).collect();
    if let Some(chosen) = field::choose(candidates.iter()) {
        let is_left_over = candidates.len() == 1 && candidates[0].is_full() && starts_with_stump(text);
        let cause = "the puzzle before this solution is missing or cut short";
        return Some(if is_left_over { Err(line.error(0, cause)) } else { candidates.swap_remove(chosen).read });
    }
    if is_url { packed_url(line) } else { spread_out(line, end) }
}

/// A grid of another size with each cell in a field or word of its own.
fn spread_other_size(line: &Line) -> Option<Result<Grid, ReadError>> {
    let bare = without_brackets(&line.text[..line.text.len().min(LONGEST_SPREAD)]);
    let tokens = match cell::delimiter([&bare[..]].into_iter()) {
        Some(delimiter) => cell::fields(&bare, delimiter),
        None => cell::words(&bare, |character| character == b' ').collect(),
    };
    // Sixteen cells with hardly a digit among them are a large grid's row.
    let digits = bare.iter().filter(|digit| (b'1'..=b'9').contains(digit)).count();
    (bare.len() < LONGEST_SPREAD && (tokens.len() > 16 || digits >= 4))
        .then(|| sizes::from_tokens(line, &bare, &tokens))?
}

/// Whether the first of several fields is empty, or is a few cells with blanks among them.
fn starts_with_stump(text: &[u8]) -> bool {
    let Some(end) = text.iter().position(|character| b",;".contains(character)) else { return false };
    let first = cell::unquote(&text[..end]);
    let blanks = first.iter().filter(|&&character| character == b'.').count();
    first.is_empty()
        || (first.len() < 81 && (blanks > 2 || first.len() > 15) && first.iter().all(|&character| is_cell(character)))
}

/// Where a trailing comment starts, or the length if there is none.
pub fn comment_start(text: &[u8]) -> usize {
    let opens = |column: usize| text[column] == b'#' || text[column..].starts_with(b"//");
    let after_cells = text
        .iter()
        .enumerate()
        .filter(|&(_, &character)| is_cell(character))
        .nth(8)
        .map_or(text.len(), |(column, _)| column);
    (after_cells..text.len())
        .find(|&column| opens(column) && text[column - 1].is_ascii_whitespace())
        .unwrap_or(text.len())
}

fn is_separator(character: u8) -> bool {
    b" \t,;:|\"'`=&/#()[]{}<>".contains(&character)
}

/// A link to a puzzle site whose code is not 81 plain cells.
fn packed_url(line: &Line) -> Option<Result<Grid, ReadError>> {
    let text = line.trimmed();
    let code = cell::words(&line.text, |character| !character.is_ascii_alphanumeric()).max_by_key(Range::len)?;
    let names_sudoku = text.windows(6).any(|word| word.eq_ignore_ascii_case(b"sudoku"));
    let cause = "this link does not hold 81 cells; links are never fetched and packed codes are not read";
    (names_sudoku && !text.contains(&b' ') && code.len() >= 20).then(|| Err(line.error(code.start, cause)))
}

/// Cells in groups, or each in a field of its own, after a label at most.
fn spread_out(line: &Line, end: usize) -> Option<Result<Grid, ReadError>> {
    let text = &line.text[..end];
    let start = text
        .iter()
        .take(LONGEST_ROW)
        .rposition(|&character| matches!(character, b':' | b'='))
        .map_or(0, |colon| colon + 1);
    let digits = text[start..].iter().filter(|character| character.is_ascii_digit()).count();
    let letters = text[start..].iter().filter(|&&character| is_letter(character)).count();
    if let Some(delimiter) = cell::delimiter([text].into_iter()) {
        let bare = without_brackets(text);
        let fields = cell::fields(&bare, delimiter);
        let cells = fields.iter().filter(|&field| cell::from_token(&bare[field.clone()]).is_some()).count();
        if fields.len() > LONGEST_ROW && cells * 5 >= fields.len() * 4 && digits > 9 {
            return Some(read_fields(line, &bare, &fields));
        }
    }
    let cells = text[start..].iter().filter(|&&character| is_cell(character)).count();
    (cells > LONGEST_ROW && digits > 9 && letters * 3 < cells).then(|| field::read(line, start..end))
}

fn read_fields(line: &Line, text: &[u8], mut fields: &[Range<usize>]) -> Result<Grid, ReadError> {
    // A last delimiter is told from a last blank by the way the other blanks are written.
    let is_empty = |field: &Range<usize>| text[field.clone()].trim_ascii().is_empty();
    if let [rest @ .., last] = fields
        && is_empty(last)
        && !rest.iter().any(is_empty)
    {
        fields = rest;
    }
    let values = fields.iter().enumerate().map(|(index, field)| {
        cell::from_token(&text[field.clone()]).ok_or_else(|| cell::not_a_cell(line, field.clone(), index))
    });
    let values = values.collect::<Result<Vec<u8>, ReadError>>()?;
    let surplus = fields.get(81).map_or(text.len(), |field| field.start);
    Grid::new(Shape::CLASSIC, &values).map_err(|error| line.error(surplus, error.to_string()))
}
