//! A whole puzzle in one word or field, and the choice among those of a record.

use std::ops::Range;

use super::apps::links::{self, Holds};
use super::apps::solo;
use super::cells::{self, Flaw, Hints, TEXT};
use super::context::Context;
use super::error::ReadError;
use super::line::{self, Class, Counts, Line, is_cell, is_letter};
use super::marks;
use super::record::{Content, Record};
use super::titles;
use crate::grid::{Grid, Shape};
use crate::lean::LeanIterator;

/// The cells of the smallest grid.
pub const FEWEST_CELLS: usize = 16;

/// A run of this many cells was meant as a puzzle.
const NEAR_MISS: usize = 30;

/// Hashes and ids are shorter, so a damaged field this long outranks an intact one after it.
pub const SURELY_MEANT: usize = 66;

/// From this size on, a line or row is too long to come from a 9x9 puzzle.
pub const SURELY_OTHER: usize = 12;

const SUKAKU_CELLS: usize = 729;

/// Something in a record that is a grid, or was meant to be one.
pub struct Candidate {
    pub record: Record,
    /// It might have been something else all along.
    pub is_doubtful: bool,
}

impl Candidate {
    pub fn sure(record: Record) -> Self {
        Self { record, is_doubtful: false }
    }

    pub fn is_full(&self) -> bool {
        self.record.puzzle().is_some_and(Grid::is_full)
    }

    /// Whether both have blanks, and neither is the other further on.
    pub fn is_other_than(&self, other: &Self) -> bool {
        let lacks_given = |a: &Grid, b: &Grid| a.givens().any(|cell| b.values().get(cell) != Some(&a.values()[cell]));
        let grids = self.record.puzzle().zip(other.record.puzzle());
        !self.is_full() && !other.is_full() && grids.is_some_and(|(a, b)| lacks_given(a, b) && lacks_given(b, a))
    }
}

/// Which candidate is the puzzle: the first with blanks, and never a solution in place of a
/// damaged puzzle.
pub fn choose<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> Option<usize> {
    let rank = |candidate: &Candidate| (candidate.is_full(), candidate.is_doubtful);
    candidates.enumerate().min_by_key(|(_, candidate)| rank(candidate)).map(|(index, _)| index)
}

/// Cells that were taken from a line, each with its columns there.
#[derive(Default)]
pub struct Run {
    pub codes: Vec<u8>,
    /// Empty if each column is a cell.
    spans: Vec<Range<usize>>,
    /// By cell, the digits that a `+` marks as the player's.
    entries: Vec<(usize, u8)>,
    /// Where a row is too short or too long, though the total is right.
    uneven_row: Option<Range<usize>>,
    /// It is in groups that are not its rows.
    pub is_loose: bool,
}

impl Run {
    /// The cells of `text`: one in each field or word if they are written so, else one in each character.
    fn cut(text: &[u8], counts: &Counts) -> Self {
        let is_one_word = counts.cells() + counts.letters() == text.len();
        let has_space_blanks = text.len() == 81 && text.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'));
        if is_one_word || has_space_blanks {
            return Self { codes: text.to_vec(), ..Self::default() };
        }
        let words = line::words(text, is_between_cells);
        Self::by_fields(text, counts)
            .or_else(|| Self::by_tokens(text, words.clone()))
            .unwrap_or_else(|| Self::by_characters(text, words))
    }

    fn by_fields(text: &[u8], counts: &Counts) -> Option<Self> {
        let (delimiter, FEWEST_DELIMITERS..) = counts.delimiter() else { return None };
        let mut run = Self::by_tokens(text, line::fields(text, delimiter))?;
        // A last delimiter is told from a last blank by the way the other blanks are written.
        if run.codes.iter().position(|&code| code == cells::EMPTY) == Some(run.codes.len() - 1)
            && cells::size_of(run.codes.len()).is_none()
        {
            run.codes.pop();
        }
        Some(run)
    }

    fn by_tokens(text: &[u8], tokens: impl Iterator<Item = Range<usize>>) -> Option<Self> {
        let spans: Vec<Range<usize>> = tokens.collect_vec();
        let codes: Vec<u8> = spans.iter().map(|span| cells::code(&text[span.clone()])).collect_vec();
        let misfits = codes.iter().filter(|&&code| code == TEXT || cells::least_size(code) > Shape::MAX_SIZE).count();
        // Such as `4.000000`, of which even a few are longer than a puzzle's line.
        let are_decimals = codes.len() >= 4 && misfits == 0 && text.len() > 4 * codes.len();
        (are_decimals || (codes.len() >= FEWEST_DELIMITERS && misfits * 5 <= codes.len())).then(|| Self {
            codes,
            spans,
            ..Self::default()
        })
    }

    fn by_characters(text: &[u8], words: impl Iterator<Item = Range<usize>> + Clone) -> Self {
        let mut run = Self::default();
        for column in words.clone().flatten() {
            if let [b'+', digit @ b'1'..=b'9', ..] = text[column..] {
                run.entries.push((run.codes.len(), digit - b'0'));
            } else {
                run.codes.push(text[column]);
                run.spans.push(column..column + 1);
            }
        }
        let size = run.codes.len().isqrt();
        if words.clone().count() == size && run.entries.is_empty() {
            run.uneven_row = words.into_iter().find(|word| word.len() != size);
        } else {
            run.is_loose = true;
        }
        run
    }

    fn span(&self, cell: usize) -> Range<usize> {
        self.spans.get(cell).cloned().unwrap_or(cell..cell + 1)
    }
}

/// Those of a 4x4 grid.
const FEWEST_DELIMITERS: usize = FEWEST_CELLS - 1;

fn is_between_cells(character: u8) -> bool {
    matches!(line::class(character), Class::Space | Class::Tab | Class::Comma | Class::Semicolon)
        || matches!(character, b'|' | b'/')
}

/// Some columns of a line, which may hold a puzzle.
pub struct Stretch<'a, 'b> {
    cx: &'a Context<'b>,
    line: &'a Line<'a>,
    start: usize,
    text: &'a [u8],
    hints: &'a Hints,
    counts: Counts,
    pub run: Run,
}

impl<'a, 'b> Stretch<'a, 'b> {
    pub fn new(cx: &'a Context<'b>, line: &'a Line<'a>, columns: Range<usize>, hints: &'a Hints) -> Self {
        let text = &line.text[columns.clone()];
        let counts = if text.len() == line.text.len() { line.counts } else { Counts::of(text) };
        Self { cx, line, start: columns.start, text, hints, counts, run: Run::cut(text, &counts) }
    }

    /// Where each cell stands in the input.
    pub fn offsets(&self) -> Vec<usize> {
        (0..self.run.codes.len()).map(|cell| self.line.offset(self.start + self.run.span(cell).start)).collect_vec()
    }

    /// Reads the text if it is a puzzle or nearly one.
    pub fn examine(&self) -> Option<Candidate> {
        let (codes, counts) = (&self.run.codes, &self.counts);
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
        if !self.run.entries.is_empty() {
            let mut entries = vec![0; self.run.codes.len()];
            self.run.entries.iter().for_each(|&(cell, digit)| entries[cell] = digit);
            record.set_entries(&entries);
        }
        record
    }

    fn error(&self, column: usize, cause: impl Into<String>) -> ReadError {
        self.cx.error(self.line.offset(self.start + column), cause)
    }

    fn flawed(&self, flaw: &Flaw) -> ReadError {
        let span = self.run.span(flaw.cell());
        let written = self.line.written(self.start + span.start..self.start + span.end);
        let indent = self.text[span.clone()].iter().take_while(|&&space| space == b' ').count();
        self.error(span.start + indent, flaw.cause(written, flaw.cell()))
    }

    /// The grid, if the number of cells is a grid's and it is not more likely a damaged 9x9 puzzle.
    fn whole(&self, is_required: bool) -> Option<Result<Grid, ReadError>> {
        let codes = &self.run.codes;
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
                self.error(self.run.span(stray).start, cause)
            }));
        }
        let size = self.hints.size_of(codes.len())?;
        let read = cells::read(codes, None, self.hints);
        if let (Ok(_), Some(row)) = (&read, &self.run.uneven_row) {
            return Some(Err(self.error(row.start, format!("this row has {} cells, {size} needed", row.len()))));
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
        let codes = &self.run.codes;
        let fits = |&&code: &&u8| cells::usual_value(code).is_some() && cells::least_size(code) <= 4;
        self.hints.expects(4)
            && codes.len().abs_diff(FEWEST_CELLS) <= 1
            && codes.len() == self.text.len()
            && codes.iter().filter(fits).count() + 1 >= codes.len()
    }

    /// Whether it is a large grid in letters, with a few cells too many, too few or wrong.
    fn is_nearly_lettered(&self) -> bool {
        let (counts, length) = (&self.counts, self.run.codes.len());
        let is_near_square = (10..=Shape::MAX_SIZE).any(|size| length.abs_diff(size * size) <= 2);
        let is_one_case = counts.get(Class::Lower) == 0 || counts.get(Class::Upper) == 0;
        let symbols = self.run.codes.iter().filter(|&&code| cells::usual_value(code).is_some()).count();
        let is_unspaced = self.run.codes.len() == self.text.len()
            || self.run.spans.len() * 3 > self.text.len()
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
        let (codes, text) = (&self.run.codes, self.text);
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
        let size = self.hints.named_size().or(self.hints.last_size());
        let size = size.unwrap_or(if is_lettered && !(78..=84).contains(&codes.len()) { nearest() } else { 9 });
        let stray =
            codes.iter().position(|&code| !is_cell(code) && code != cells::EMPTY).filter(|_| size == 9 && !is_lettered);
        if let Some(stray) = stray {
            return self.flawed(&Flaw::Cell(stray, Grid::empty(Shape::CLASSIC).symbols()));
        }
        let (found, needed) = (codes.len(), size * size);
        let cause = if size == 9 && (SURELY_MEANT..81).contains(&found) && line::is_number(text) && text[0] != b'0' {
            format!("{found} digits, 81 needed; leading zeros were probably lost, so keep the column as text")
        } else if found == needed {
            format!("this is not a {size}x{size} grid in the usual symbols; name them with --symbols")
        } else if found.isqrt() > Shape::MAX_SIZE && found.isqrt().pow(2) == found {
            too_large(found.isqrt())
        } else {
            format!("{found} cells, {needed} needed{}", cells::advice(found))
        };
        self.error(if found > needed { self.run.span(needed).start } else { text.len() }, cause)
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

/// The value of a column, key or attribute, with its quotes and escapes undone.
pub struct Value<'a> {
    pub text: &'a [u8],
    /// Where it starts in the input.
    pub offset: usize,
}

impl Value<'_> {
    /// The puzzle in it: the whole value, or a grid within its prose.
    ///
    /// If its name calls for a puzzle, whatever else it holds is an error.
    pub fn puzzle(&self, cx: &Context<'_>, hints: &Hints, is_required: bool) -> Option<Candidate> {
        if !is_required && self.text.len() < FEWEST_CELLS && !is_rounded_number(self.text) {
            return None;
        }
        let line = Line::new(self.text, self.offset, self.offset);
        if let Some(coded) = self.coded(cx, &line, is_required) {
            return Some(coded);
        }
        let has_lines = memchr::memchr2(b'\n', b'\r', self.text.trim_ascii()).is_some();
        let stretch = Stretch::new(cx, &line, without_wrapping(&line.text), hints);
        let whole = if is_required { Some(Candidate::sure(stretch.read())) } else { stretch.examine() };
        let has_prose =
            line.counts.get(Class::Space) + line.counts.get(Class::Opener) + line.counts.get(Class::Other) > 0;
        let is_read = whole.as_ref().is_some_and(|whole| whole.record.puzzle().is_some());
        if !has_lines && (is_read || !has_prose) {
            return whole;
        }
        let mut found: Vec<Candidate> =
            cx.read_within(self.text, hints, None).into_iter().map(Candidate::sure).collect_vec();
        found.retain(|each| !matches!(each.record.content, Content::Status(_)));
        // Prose is full of things that look like the start of a grid.
        found.iter_mut().for_each(|each| each.is_doubtful = each.record.is_unreadable());
        let within = choose(found.iter()).map(|chosen| found.swap_remove(chosen));
        let Some(Candidate { record, .. }) = within else { return whole };
        let is_object = line.trimmed().starts_with(b"{\"")
            && (is_required || memchr::memmem::find(self.text, b"\"grid\"").is_some());
        match &record.content {
            Content::Puzzle(_) => Some(Candidate::sure(record.within_field(cx.place_of(self.offset).line))),
            Content::Unreadable(error) if !is_read && (is_object || has_lines && whole.is_some()) => {
                Some(Candidate::sure(Record::unreadable(cx.error(self.offset, error.reason()))))
            }
            _ => whole,
        }
    }

    /// A link or an id of Solo that is the whole value. One that only names a puzzle may be just its source.
    fn coded(&self, cx: &Context<'_>, line: &Line<'_>, is_required: bool) -> Option<Candidate> {
        if line.counts.letters() == 0 {
            return None;
        }
        let word = &line.text[without_wrapping(&line.text)];
        let Some(link) = links::find(word).next().filter(|link| link.columns.len() == word.len()) else {
            return solo::read_id(cx, word, self.offset).map(Candidate::sure);
        };
        let record = (is_required || !matches!(link.holds, Holds::Name)).then(|| link.read(cx, self.offset))?;
        Some(Candidate { is_doubtful: !is_required && matches!(link.holds, Holds::Drawings), record })
    }

    /// As [`Value::puzzle`], but a full grid among the record's `others` may show what the symbols are.
    pub fn puzzle_beside(&self, others: &[Self], cx: &Context<'_>, hints: &Hints) -> Record {
        let read = |hints: &Hints| self.puzzle(cx, hints, true).map(|candidate| candidate.record);
        let first = read(hints).unwrap_or_else(|| Record::unreadable(cx.error(self.offset, "no puzzle")));
        if !first.is_unreadable() {
            return first;
        }
        let mut grids = others
            .iter()
            .filter(|other| other.text.len() == self.text.len())
            .filter_map(|other| other.puzzle(cx, hints, false));
        let solution = grids.find(Candidate::is_full);
        solution.and_then(|solution| read(&hints.after(solution.record.puzzle()?))).unwrap_or(first)
    }
}

/// Spreadsheets keep a number as text behind an apostrophe, or as `="..."`.
fn without_wrapping(text: &[u8]) -> Range<usize> {
    let has_space_blanks = text.len() == 81;
    let is_wrapping =
        |character: &&u8| b"\"'=`".contains(character) || (character.is_ascii_whitespace() && !has_space_blanks);
    let start = text.iter().take_while(is_wrapping).count();
    start..text.len() - text[start..].iter().rev().take_while(is_wrapping).count()
}
