//! A whole puzzle in some columns of a line, or why they are none.

use std::ops::Range;

use super::cells::{self, CellsFlaw};
use super::choice::Finding;
use super::context::Context;
use super::marks;
use crate::grid::{Grid, Shape};
use crate::prose::counted;
use crate::read::error::ReadError;
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::syntax::characters::{
    self, BLANK, CELL, DASH, DELIMITER, Folded, LETTER, NUMERAL, Profile, SPACE, SYMBOL, is,
};
use crate::read::syntax::tokens::{self, EMPTY, FEWEST_CELLS, NUMBER, TEXT};

/// A run of this many cells was meant as a puzzle.
const MIN_CELLS_FOR_ERROR: usize = 30;

/// Hashes and ids are shorter, so a damaged run this long outranks an intact one after it.
pub const MIN_CELLS_TO_BE_SURE: usize = 66;

/// The cells of some columns of a line.
pub struct CellRun<'a, 'b> {
    cx: &'a Context<'b>,
    line: &'a Folded<'a>,
    hints: &'a Hints,
    start: usize,
    text: &'a [u8],
    pub codes: Vec<u8>,
    /// The columns of each cell; empty if each column is one.
    spans: Vec<Range<usize>>,
    /// By cell, the digits that a `+` marks as the player's.
    entries: Vec<(usize, u8)>,
    /// Where a row is too short or too long, though the total is right.
    uneven_row: Option<Range<usize>>,
    /// It is in groups that are not its rows.
    pub is_loose: bool,
}

impl<'a, 'b> CellRun<'a, 'b> {
    /// There is a cell in each field or word if they are written so, and else one in each character.
    pub fn new(cx: &'a Context<'b>, line: &'a Folded<'a>, columns: Range<usize>, hints: &'a Hints) -> Self {
        let (start, text) = (columns.start, &line.text[columns]);
        let (codes, spans, entries) = Default::default();
        let mut run = Self { cx, line, hints, start, text, codes, spans, entries, uneven_row: None, is_loose: false };
        let profile = Profile::of(text);
        let words = characters::words(text, |byte| is(byte, SPACE | DELIMITER) || b"|/".contains(&byte));
        if profile.has_only(SYMBOL) || text.len() == 81 && profile.has_only(characters::DIGIT | SPACE) {
            run.codes = text.to_vec();
        } else if usize::from(profile.delimiters) >= FEWEST_CELLS - 1
            && run.cut_into(tokens::fields(text, profile.delimiter(text)))
        {
            // A last delimiter is told from a last blank by the way the other blanks are written.
            let is_last_alone = memchr::memchr(EMPTY, &run.codes) == Some(run.codes.len() - 1);
            run.codes
                .truncate(run.codes.len() - usize::from(is_last_alone && hints.size_of(run.codes.len()).is_none()));
        } else if !run.cut_into(words.clone()) {
            run.cut_into_characters(words);
        }
        run
    }

    /// False if these are too few for cells, or too many are none.
    fn cut_into(&mut self, spans: impl Iterator<Item = Range<usize>>) -> bool {
        self.spans = spans.collect();
        self.codes = self.spans.iter().map(|span| tokens::code(&self.text[span.clone()])).collect();
        let misfits =
            self.codes.iter().filter(|&&code| code == TEXT || tokens::least_size(code) > Shape::MAX_SIZE).count();
        self.codes.len() >= FEWEST_CELLS - 1 && misfits * 5 <= self.codes.len()
    }

    fn cut_into_characters(&mut self, words: impl Iterator<Item = Range<usize>> + Clone) {
        (self.codes, self.spans) = Default::default();
        for column in words.clone().flatten() {
            if let [b'+', digit @ b'1'..=b'9', ..] = self.text[column..] {
                self.entries.push((self.codes.len(), digit - b'0'));
            } else {
                self.codes.push(self.text[column]);
                self.spans.push(column..column + 1);
            }
        }
        let size = self.codes.len().isqrt();
        self.is_loose = words.clone().count() != size && self.entries.is_empty();
        self.uneven_row =
            words.into_iter().find(|word| word.len() != size).filter(|_| !self.is_loose && self.entries.is_empty());
    }

    /// Reads the text if it is a puzzle or nearly one.
    pub fn examine(&self) -> Option<Finding> {
        let (count, text) = (self.codes.len(), self.text);
        if tokens::is_rounded_number(text) {
            return Some(Finding::new(self.read(), true));
        } else if self.codes.iter().all(|&code| is(code, DASH)) || (count < FEWEST_CELLS && !self.is_nearly_smallest())
        {
            return None;
        } else if let Some(Ok(grid)) = self.whole(false) {
            // A short run of digits beside a puzzle is more likely its id than a small grid.
            let is_doubtful = count < MIN_CELLS_TO_BE_SURE && !self.hints.expects(grid.shape().size());
            return Some(Finding::new(self.record(Ok(grid)), is_doubtful));
        }
        let cells = characters::count(&self.codes, CELL | SPACE);
        let is_mostly_cells = cells * 5 >= count * 4;
        let has_content = characters::count(text, NUMERAL) > 0 || (75..=87).contains(&count);
        let is_near_81 = (78..=84).contains(&count)
            && (cells >= MIN_CELLS_FOR_ERROR || count == 81 && cells >= 17 && count == text.len());
        let is_meant = has_content && (cells >= MIN_CELLS_FOR_ERROR && is_mostly_cells || is_near_81);
        let is_sure = if is_meant {
            cells >= MIN_CELLS_TO_BE_SURE && is_mostly_cells
        } else {
            characters::count(text, BLANK) > 2
        };
        (is_meant || self.is_nearly_lettered() || self.is_nearly_smallest())
            .then(|| Finding::new(self.record(Err(self.near_miss())), !is_sure))
    }

    /// Reads the text, which has to be a puzzle.
    pub fn read(&self) -> Record {
        self.record(self.whole(true).unwrap_or_else(|| Err(self.near_miss())))
    }

    fn record(&self, read: Result<Grid, ReadError>) -> Record {
        let mut record = self.cx.record(self.line.raw, read);
        if !self.entries.is_empty() {
            let mut entries = vec![0; self.codes.len() + 1];
            self.entries.iter().for_each(|&(cell, digit)| entries[cell] = digit);
            record.set_entries(&entries[..self.codes.len()]);
        }
        record
    }

    fn span(&self, cell: usize) -> Range<usize> {
        self.spans.get(cell).cloned().unwrap_or(cell..cell + 1)
    }

    fn written(&self, columns: Range<usize>) -> &[u8] {
        self.line.written(self.start + columns.start..self.start + columns.end)
    }

    fn error(&self, column: usize, cause: impl Into<String>) -> ReadError {
        self.cx.error(self.written(column..column), cause)
    }

    fn flawed(&self, flaw: &CellsFlaw) -> ReadError {
        let written = self.written(self.span(flaw.cell())).trim_ascii_start();
        self.cx.error(written, flaw.cause(written))
    }

    /// The grid, if the number of cells is a grid's and it is not more likely a damaged 9x9 puzzle.
    fn whole(&self, is_required: bool) -> Option<Result<Grid, ReadError>> {
        let count = self.codes.len();
        if let Some(marks) = marks::in_place(&self.codes, self.hints) {
            return Some(marks.map_err(|(stray, symbol)| {
                let cause = format!(
                    "{count} characters are read as pencil marks, and this one can only be {symbol} or a blank"
                );
                self.error(self.span(stray).start, cause)
            }));
        }
        let size = self.hints.size_of(count)?;
        let read = cells::read(&self.codes, None, self.hints);
        if let (Ok(_), Some(row)) = (&read, &self.uneven_row) {
            return Some(Err(self.error(row.start, cells::uneven_row(row.len(), size))));
        }
        let is_this_size = size == 9
            || self.hints.named_size() == Some(size)
            || match &read {
                Ok(grid) => is_plausible(grid, self.hints, is_required),
                Err(CellsFlaw::Samurai | CellsFlaw::UnclearZero(_)) => true,
                Err(_) => self.hints.expects(size) || (size >= 12 && characters::count(self.text, LETTER) > 0),
            };
        is_this_size.then(|| read.map_err(|flaw| self.flawed(&flaw)))
    }

    /// Whether it is one of a file's 4x4 puzzles, with a cell too many, too few or wrong.
    fn is_nearly_smallest(&self) -> bool {
        let count = self.codes.len();
        self.hints.expects(4)
            && count.abs_diff(FEWEST_CELLS) <= 1
            && count == self.text.len()
            && tokens::is_within(&self.codes, 4)
    }

    /// Whether it is a large grid in letters, with a few cells too many, too few or wrong.
    fn is_nearly_lettered(&self) -> bool {
        let count = self.codes.len();
        let is_near_square = (10..=Shape::MAX_SIZE).any(|size| count.abs_diff(size * size) <= 2);
        let is_one_case =
            !self.text.iter().any(u8::is_ascii_lowercase) || !self.text.iter().any(u8::is_ascii_uppercase);
        let symbols = self.codes.iter().filter(|&&code| tokens::usual_value(code).is_some()).count();
        let is_unspaced = count == self.text.len() || characters::count(self.text, SPACE | DELIMITER) + 1 >= count;
        count >= MIN_CELLS_FOR_ERROR
            && is_unspaced
            && symbols + 2 >= count
            && (characters::count(self.text, BLANK) * 5 > count || (is_near_square && is_one_case))
    }

    fn near_miss(&self) -> ReadError {
        let (codes, text) = (&self.codes, self.text);
        if let Some(Err(error)) = self.whole(false) {
            return error;
        } else if tokens::is_rounded_number(text) {
            let number = String::from_utf8_lossy(text);
            return self.error(
                0,
                format!("a spreadsheet rounded this puzzle to the number {number}; export the column as text"),
            );
        }
        let is_lettered = codes.iter().filter(|&&code| is(code, LETTER) || code > NUMBER).count() * 12 > codes.len();
        let nearest = || (codes.len() + codes.len().isqrt()).isqrt().clamp(4, Shape::MAX_SIZE);
        let usual = || if is_lettered && !(78..=84).contains(&codes.len()) { nearest() } else { 9 };
        let size = self.hints.expected_size().unwrap_or_else(usual);
        if let Some(stray) =
            codes.iter().position(|&code| !is(code, CELL | SPACE)).filter(|_| size == 9 && !is_lettered)
        {
            return self.flawed(&CellsFlaw::Cell(stray, Grid::empty(Shape::CLASSIC).symbols()));
        }
        let (found, needed) = (codes.len(), size * size);
        let is_square = found.isqrt().pow(2) == found;
        let cause = if size == 9
            && (MIN_CELLS_TO_BE_SURE..81).contains(&found)
            && characters::is_number(text)
            && text[0] != b'0'
        {
            format!("{found} digits, 81 needed; leading zeros were probably lost, so keep the column as text")
        } else if is_square && self.hints.lacks_regions(found.isqrt()) && (found == needed || self.hints.has_rules) {
            cells::no_boxes(found.isqrt())
        } else if found == needed {
            format!("this is not a {size}x{size} grid in the usual symbols; name them with `symbols=…`")
        } else if is_square && found.isqrt() > Shape::MAX_SIZE {
            cells::too_large(found.isqrt())
        } else {
            format!("{}, {needed} needed{}", counted(found as u64, "cell"), cells::advice(found))
        };
        self.error(if found > needed { self.span(needed).start } else { text.len() }, cause)
    }
}

/// Whether cells that make a grid of another size than 9x9 were meant as one.
fn is_plausible(grid: &Grid, hints: &Hints, is_required: bool) -> bool {
    let (size, clues) = (grid.shape().size(), grid.clues());
    let has_clash = || grid.shape().has_clash(grid.values());
    let has_letters = || grid.values().iter().any(|&value| grid.symbol(value).is_ascii_alphabetic());
    let is_hash = !is_required && clues * 8 > size * size * 7 && has_letters() && has_clash();
    let is_cut_short = match hints.settled_size() {
        _ if size > 9 => false,
        Some(9) => true,
        Some(settled) if settled > size && has_clash() => true,
        Some(settled) if settled == size => false,
        _ => (1..size - 1).contains(&clues),
    };
    hints.has_rules || (!is_hash && !is_cut_short && (hints.expects(size) || cells::is_unlike_classic(grid)))
}
