//! A whole puzzle in some columns of a line, or why they are none.

use std::ops::Range;

use super::candidate::Candidate;
use super::cells::{self, FEWEST_CELLS, Flaw};
use super::context::Context;
use super::error::ReadError;
use super::hints::Hints;
use super::line::{self, Class, Counts, Line, is_cell, is_letter};
use super::marks;
use super::record::Record;
use super::titles;
use super::tokens::Tokens;
use crate::grid::{Grid, Shape};

/// A run of this many cells was meant as a puzzle.
const NEAR_MISS: usize = 30;

/// Hashes and ids are shorter, so a damaged field this long outranks an intact one after it.
pub const SURELY_MEANT: usize = 66;

/// From this size on, a line or row is too long to come from a 9x9 puzzle.
pub const SURELY_OTHER: usize = 12;

const SUKAKU_CELLS: usize = 729;

/// Some columns of a line, which may hold a puzzle.
pub struct Stretch<'a, 'b> {
    cx: &'a Context<'b>,
    line: &'a Line<'a>,
    start: usize,
    text: &'a [u8],
    hints: &'a Hints,
    counts: Counts,
    pub tokens: Tokens,
}

impl<'a, 'b> Stretch<'a, 'b> {
    pub fn new(cx: &'a Context<'b>, line: &'a Line<'a>, columns: Range<usize>, hints: &'a Hints) -> Self {
        let text = &line.text[columns.clone()];
        let counts = if text.len() == line.text.len() { line.counts } else { Counts::of(text) };
        Self { cx, line, start: columns.start, text, hints, counts, tokens: Tokens::cut(text, &counts) }
    }

    /// Where each cell stands in the input.
    pub fn offsets(&self) -> Vec<usize> {
        (0..self.tokens.codes.len())
            .map(|cell| self.line.offset(self.start + self.tokens.span(cell).start))
            .collect::<Vec<_>>()
    }

    /// Reads the text if it is a puzzle or nearly one.
    pub fn examine(&self) -> Option<Candidate> {
        let (codes, counts) = (&self.tokens.codes, &self.counts);
        let is_drawn_rule = counts.get(Class::Dash) == counts.cells() + counts.letters();
        if is_rounded_number(self.text) {
            return Some(Candidate { record: self.read(), is_doubtful: true });
        }
        if is_drawn_rule || (codes.len() < FEWEST_CELLS && !self.is_nearly_smallest()) {
            return None;
        }
        if let Some(Ok(grid)) = self.whole(false) {
            // A short run of digits beside a puzzle is more likely its id than a small grid.
            let is_doubtful = codes.len() < SURELY_MEANT && !self.hints.expects(grid.shape().size());
            return Some(Candidate { record: self.record(Ok(grid)), is_doubtful });
        }
        if titles::is_spoiled_rule(self.line) {
            return None;
        }
        let cells = codes.iter().filter(|&&code| is_cell(code) || code == cells::EMPTY).count();
        let is_mostly_cells = cells * 5 >= codes.len() * 4;
        let has_content = counts.get(Class::Digit) > 0 || (75..=87).contains(&codes.len());
        let is_meant = cells >= NEAR_MISS && has_content && (is_mostly_cells || (78..=84).contains(&codes.len()));
        if !is_meant && !self.is_nearly_lettered() && !self.is_nearly_smallest() {
            return None;
        }
        let is_sure = if is_meant { cells >= SURELY_MEANT && is_mostly_cells } else { counts.blanks() > 2 };
        Some(Candidate { record: self.record(Err(self.near_miss())), is_doubtful: !is_sure })
    }

    /// Reads the text, which has to be a puzzle.
    pub fn read(&self) -> Record {
        self.record(self.whole(true).unwrap_or_else(|| Err(self.near_miss())))
    }

    fn record(&self, read: Result<Grid, ReadError>) -> Record {
        let mut record = self.cx.record(self.line.span.start, read);
        if !self.tokens.entries.is_empty() {
            let mut entries = vec![0; self.tokens.codes.len()];
            self.tokens.entries.iter().for_each(|&(cell, digit)| entries[cell] = digit);
            record.set_entries(&entries);
        }
        record
    }

    fn error(&self, column: usize, cause: impl Into<String>) -> ReadError {
        self.cx.error(self.line.offset(self.start + column), cause)
    }

    fn flawed(&self, flaw: &Flaw) -> ReadError {
        let span = self.tokens.span(flaw.cell());
        let written = self.line.written(self.start + span.start..self.start + span.end);
        let indent = self.text[span.clone()].iter().take_while(|&&space| space == b' ').count();
        self.error(span.start + indent, flaw.cause(written, flaw.cell()))
    }

    /// The grid, if the number of cells is a grid's and it is not more likely a damaged 9x9 puzzle.
    fn whole(&self, is_required: bool) -> Option<Result<Grid, ReadError>> {
        let codes = &self.tokens.codes;
        let classic_marks = || match marks::first_out_of_place(codes) {
            None => Ok(Grid::from_marks(marks::in_place(codes))),
            Some(stray) => Err((stray, char::from(b'1' + (stray % 9) as u8))),
        };
        let in_digits = (codes.len() == SUKAKU_CELLS).then(classic_marks);
        let is_read = matches!(in_digits, Some(Ok(_)));
        if let Some(marks) =
            if is_read { in_digits } else { marks::in_place_at_any_size(codes, self.hints).or(in_digits) }
        {
            return Some(marks.map_err(|(stray, symbol)| {
                let length = codes.len();
                let cause = format!(
                    "{length} characters are read as pencil marks, and this one can only be {symbol} or a blank"
                );
                self.error(self.tokens.span(stray).start, cause)
            }));
        }
        let size = self.hints.size_of(codes.len())?;
        let read = cells::read(codes, None, self.hints);
        if let (Ok(_), Some(row)) = (&read, &self.tokens.uneven_row) {
            return Some(Err(self.error(row.start, cells::uneven_row(row.len(), size))));
        }
        let is_this_size = size == 9
            || self.hints.named_size() == Some(size)
            || match &read {
                Ok(grid) => is_plausible(grid, self.hints, is_required),
                Err(Flaw::Samurai) => true,
                Err(_) => self.hints.expects(size) || (size >= SURELY_OTHER && self.counts.letters() > 0),
            };
        is_this_size.then(|| read.map_err(|flaw| self.flawed(&flaw)))
    }

    /// Whether it is one of a file's 4x4 puzzles, with a cell too many, too few or wrong.
    fn is_nearly_smallest(&self) -> bool {
        let codes = &self.tokens.codes;
        let fits = |&&code: &&u8| cells::usual_value(code).is_some() && cells::least_size(code) <= 4;
        self.hints.expects(4)
            && codes.len().abs_diff(FEWEST_CELLS) <= 1
            && codes.len() == self.text.len()
            && codes.iter().filter(fits).count() + 1 >= codes.len()
    }

    /// Whether it is a large grid in letters, with a few cells too many, too few or wrong.
    fn is_nearly_lettered(&self) -> bool {
        let (counts, length) = (&self.counts, self.tokens.codes.len());
        let is_near_square = (10..=Shape::MAX_SIZE).any(|size| length.abs_diff(size * size) <= 2);
        let is_one_case = counts.get(Class::Lower) == 0 || counts.get(Class::Upper) == 0;
        let symbols = self.tokens.codes.iter().filter(|&&code| cells::usual_value(code).is_some()).count();
        let is_unspaced = self.tokens.codes.len() == self.text.len()
            || self.tokens.spans.len() * 3 > self.text.len()
                && counts.get(Class::Space) + counts.delimiter().1 + 1 >= length;
        length >= NEAR_MISS
            && is_unspaced
            && symbols + 2 >= length
            && (counts.blanks() * 5 > length || (is_near_square && is_one_case))
    }

    fn near_miss(&self) -> ReadError {
        if let Some(Err(error)) = self.whole(false) {
            return error;
        }
        let (codes, text) = (&self.tokens.codes, self.text);
        if is_rounded_number(text) {
            let number = String::from_utf8_lossy(text);
            return self.error(
                0,
                format!("a spreadsheet rounded this puzzle to the number {number}; export the column as text"),
            );
        }
        let is_lettered =
            codes.iter().filter(|&&code| is_letter(code) || code > cells::NUMBER).count() * 12 > codes.len();
        let nearest = || (codes.len() + codes.len().isqrt()).isqrt().clamp(4, Shape::MAX_SIZE);
        let size = self.hints.expected_size();
        let size = size.unwrap_or(if is_lettered && !(78..=84).contains(&codes.len()) { nearest() } else { 9 });
        let stray =
            codes.iter().position(|&code| !is_cell(code) && code != cells::EMPTY).filter(|_| size == 9 && !is_lettered);
        if let Some(stray) = stray {
            return self.flawed(&Flaw::Cell(stray, Grid::empty(Shape::CLASSIC).symbols()));
        }
        let (found, needed) = (codes.len(), size * size);
        let cause = if size == 9 && (SURELY_MEANT..81).contains(&found) && line::is_number(text) && text[0] != b'0' {
            format!("{found} digits, 81 needed; leading zeros were probably lost, so keep the column as text")
        } else if found == needed && self.hints.lacks_regions(size) {
            cells::no_boxes(size)
        } else if found == needed {
            format!("this is not a {size}x{size} grid in the usual symbols; name them with --symbols")
        } else if found.isqrt() > Shape::MAX_SIZE && found.isqrt().pow(2) == found {
            too_large(found.isqrt())
        } else {
            format!("{found} cells, {needed} needed{}", cells::advice(found))
        };
        self.error(if found > needed { self.tokens.span(needed).start } else { text.len() }, cause)
    }
}

pub fn too_large(size: usize) -> String {
    format!("a {size}x{size} grid is past the limit of {0}x{0}", Shape::MAX_SIZE)
}

/// Whether cells that make a grid of another size than 9x9 were meant as one.
fn is_plausible(grid: &Grid, hints: &Hints, is_required: bool) -> bool {
    let (size, clues) = (grid.shape().size(), grid.clues());
    let has_clash = || grid.shape().has_clash(grid.values());
    let has_letters = || grid.values().iter().any(|&value| grid.symbol(value).is_ascii_alphabetic());
    let is_hash = !is_required && clues * 8 > size * size * 7 && has_letters() && has_clash();
    let is_cut_short = match hints.last_size() {
        _ if size > 9 => false,
        Some(9) => true,
        Some(last) if last > size && has_clash() => true,
        Some(last) if last == size => false,
        _ => (1..size - 1).contains(&clues),
    };
    hints.has_rules || (!is_hash && !is_cut_short && (hints.expects(size) || cells::is_unlike_classic(grid)))
}

/// Such as `4.30021E+78`: what a spreadsheet makes of 81 digits.
pub fn is_rounded_number(text: &[u8]) -> bool {
    match text {
        [mantissa @ .., b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9'] => {
            !mantissa.is_empty() && mantissa.iter().all(|character| matches!(character, b'0'..=b'9' | b'.' | b','))
        }
        _ => false,
    }
}
