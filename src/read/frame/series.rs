//! Frames records that plainly have the form of the one before, as nearly all of a long file do.
//!
//! These are the frames that the other questions would come to. The first record that leaves any doubt ends a series.

use std::ops::Range;

use super::frames::{Form, Frame, Line, LineKind, Surroundings};
use super::scanner::{Scanner, TextPosition};
use crate::read::limits;
use crate::read::rules::{spelling, statement};
use crate::read::syntax::tokens;
use crate::read::syntax::window::{self, Window, first_bits};

/// With its line end, a row fits into a window of 32 bytes.
const LONGEST_ROW: usize = 31;

/// Adds a frame for each line that `length` gives the length of. Returns the body of the last.
#[inline(always)]
pub fn lines(
    scanner: &mut Scanner<'_>,
    form: Form,
    is_required: bool,
    length: impl Fn(&[u8]) -> Option<usize>,
) -> Option<Range<usize>> {
    let (TextPosition { mut offset, mut line }, mut last) = (scanner.place, None);
    let surroundings = Surroundings { is_required, ..Surroundings::default() };
    while let Some(body) =
        length(&scanner.text[offset..]).filter(|&length| length <= limits::LINE).map(|length| offset..offset + length)
        && let Some(end) = after_line_end(scanner.text, body.end)
    {
        last = Some(body.clone());
        scanner.frames.list.push(Frame {
            form,
            start: offset,
            body,
            end,
            line,
            lines: 0..0,
            lead_length: 0,
            surroundings,
        });
        (offset, line) = (end, line + 1);
    }
    scanner.place = TextPosition { offset, line };
    last
}

/// Adds one frame for all the lines of digits and dots that come next. Returns the body of the last.
pub fn bare_lines(scanner: &mut Scanner<'_>) -> Option<Range<usize>> {
    let TextPosition { offset: start, line } = scanner.place;
    let pitch = after_line_end(scanner.text, Some(start + 81).filter(|&end| end < scanner.text.len())?)? - start;
    let is_bare = |line: &&[u8]| match line.split_first_chunk() {
        Some((cells, b"\n" | b"\r\n")) => window::are_digits_and_dots(cells),
        _ => false,
    };
    let count =
        Some(scanner.text[start..].chunks_exact(pitch).take_while(is_bare).count()).filter(|&count| count > 0)?;
    let (end, form) = (start + count * pitch, Form::BareLines(pitch as u32));
    let surroundings = Surroundings { is_required: scanner.layout.options.by_line, ..Surroundings::default() };
    let body = start..end - pitch + 81;
    scanner.frames.list.push(Frame { form, start, body, end, line, lines: 0..0, lead_length: 0, surroundings });
    scanner.place = TextPosition { offset: end, line: line + count as u64 };
    Some(end - pitch..end - pitch + 81)
}

/// Nothing unless LF or CRLF stands at `offset`.
fn after_line_end(text: &[u8], offset: usize) -> Option<usize> {
    match text[offset..] {
        [b'\n', ..] => Some(offset + 1),
        [b'\r', b'\n', ..] => Some(offset + 2),
        _ => None,
    }
}

/// The length of a line that is a puzzle, with at most a short id before it.
#[inline(always)]
pub fn puzzle_line(text: &[u8]) -> Option<usize> {
    const ALL: u64 = u32::MAX as u64;
    let line = &text[..window::line_length(text)?];
    let middle = Window::<2>::of(line.get(49..)?)?;
    let symbols = middle.between(b'0', b'9') | middle.between(b'A', b'Z') | middle.any_of(*b".-_*x");
    let is_border = middle.any_of(*b"-_*") == ALL;
    let starts_otherwise = matches!(line[0], b'#' | b'%' | b'/' | b'<' | b'\\' | b'{' | b'[' | b' ' | b'\t')
        || line[0].is_ascii_alphabetic() && statement::starts_with_head(line);
    (symbols == ALL && !is_border && !starts_otherwise).then_some(line.len())
}

/// The length of a line that is nothing but a puzzle of this size, which is 4 or 6.
#[inline(always)]
pub fn small_line(text: &[u8], size: usize) -> Option<usize> {
    tokens::is_small_puzzle(text.get(..size * size)?, size).then_some(size * size)
}

/// The length of a line of JSON Lines.
#[inline(always)]
pub fn json_line(text: &[u8]) -> Option<usize> {
    let line = &text[..window::line_length(text)?];
    (line.len() > 64 && matches!(line, [b'{', .., b'}'] | [b'[', .., b']'])).then_some(line.len())
}

/// The last of a series of grids.
pub struct LastGrid {
    pub title: Range<usize>,
    pub body: Range<usize>,
}

/// Adds a frame for each 9x9 grid in single characters: all under a title, or all with none.
pub fn grids(scanner: &mut Scanner<'_>, are_titled: bool) -> Option<LastGrid> {
    let mut last = None;
    loop {
        let (start, mut lines) = (scanner.place.offset, LineWalk { text: scanner.text, place: scanner.place, end: 0 });
        lines.pass(0);
        let above = lines.place;
        if are_titled && title_length(lines.rest()).and_then(|length| lines.pass(length)).is_none() {
            return last;
        }
        let title = above.offset..lines.end.max(above.offset);
        lines.pass_border();
        let TextPosition { offset, line } = lines.place;
        if lines.pass_grid().is_none() {
            return last;
        }
        let (first, body, frames) = (scanner.frames.lines.len(), offset..lines.end, &mut *scanner.frames);
        frames.lines.extend(are_titled.then(|| Line::new(LineKind::Title, above.line, title.clone())));
        let (end, lead_length, surroundings) = (lines.place.offset, u32::from(are_titled), Surroundings::default());
        let (form, lead) = (Form::Grid, first..frames.lines.len());
        frames.list.push(Frame { form, start, body: body.clone(), end, line, lines: lead, lead_length, surroundings });
        (scanner.place, last) = (lines.place, Some(LastGrid { title, body }));
    }
}

/// The length of a line of words with a number or a date in it, which can be no rule, row or code.
fn title_length(text: &[u8]) -> Option<usize> {
    let window = Window::<4>::of(text)?;
    let (letters, digits) = (window.between(b'a', b'z') | window.between(b'A', b'Z'), window.between(b'0', b'9'));
    let (cells, others) = (digits | window.any_of(*b".-"), window.any_of(*b" ,#()'/"));
    let length = Some((letters | cells | others).trailing_ones() as usize).filter(|&length| length < 64)?;
    let has_place = (letters << 1) & digits & first_bits(length) != 0;
    let is_worded = matches!(text, [b'A'..=b'Z', b'a'..=b'w' | b'y' | b'z', ..]) && !text.starts_with(b"Row");
    let has_few_cells = (cells & first_bits(length)).count_ones() < 12;
    let is_bare_name =
        digits & first_bits(length) == 0 && spelling::may_start_name(text) || statement::starts_with_head(text);
    (is_worded && has_few_cells && !has_place && !is_bare_name).then_some(length)
}

/// What a row has in each of its columns.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RowPattern {
    length: usize,
    cells: u64,
    bars: u64,
}

impl RowPattern {
    /// Whether its cells are nine: in one run, in three, or each alone.
    fn has_nine_cells(self) -> bool {
        let (pairs, triples) = (self.cells & self.cells >> 1, self.cells & self.cells >> 1 & self.cells >> 2);
        self.cells.count_ones() == 9 && matches!([pairs, triples].map(u64::count_ones), [0, 0] | [6, 3] | [8, 7])
    }
}

/// A walk over lines that end in LF or CRLF.
struct LineWalk<'a> {
    text: &'a [u8],
    place: TextPosition,
    /// Where the last line that was passed ends, without its line end.
    end: usize,
}

impl<'a> LineWalk<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.place.offset..]
    }

    /// Passes the next line if it has this length.
    fn pass(&mut self, length: usize) -> Option<()> {
        let end = self.place.offset + length;
        self.place = TextPosition { offset: after_line_end(self.text, end)?, line: self.place.line + 1 };
        self.end = end;
        Some(())
    }

    fn pass_border(&mut self) -> Option<()> {
        if !matches!(self.rest(), [b'+' | b'-', b'-', ..]) {
            return None;
        }
        let window = Window::<2>::of(self.rest())?;
        self.pass(Some(window.any_of(*b"+-|").trailing_ones() as usize).filter(|&length| length < LONGEST_ROW)?)
    }

    /// Passes a row of cells, spaces and bars.
    fn pass_row(&mut self) -> Option<RowPattern> {
        let window = Window::<2>::of(self.rest())?;
        let (cells, bars) = (window.between(b'0', b'9') | window.any_of(*b"._"), window.any_of(*b"|"));
        let length = (cells | bars | window.any_of(*b" ")).trailing_ones() as usize;
        self.pass(length).map(|()| RowPattern {
            length,
            cells: cells & first_bits(length),
            bars: bars & first_bits(length),
        })
    }

    /// Passes a row of nine fields, each with a cell or nothing. Returns whether it has a cell.
    fn pass_fields(&mut self, delimiter: u8) -> Option<bool> {
        let window = Window::<2>::of(self.rest())?;
        let (cells, delimiters) = (window.between(b'0', b'9') | window.any_of(*b"."), window.any_of([delimiter]));
        let length = (cells | delimiters).trailing_ones() as usize;
        let (cells, delimiters) = (cells & first_bits(length), delimiters & first_bits(length));
        (delimiters.count_ones() == 8 && cells & cells >> 1 == 0).then_some(())?;
        self.pass(length).map(|()| cells != 0)
    }

    /// Nothing unless nine rows come next, and plainly no tenth.
    fn pass_grid(&mut self) -> Option<()> {
        let start = self.rest();
        match *start.first_chunk()? {
            [delimiter @ (b',' | b';' | b'\t'), _] | [_, delimiter @ (b',' | b';' | b'\t')] => {
                for row in 0..9 {
                    // An empty row at the edge may be a spacer.
                    self.pass_fields(delimiter).filter(|&has_cell| has_cell || row % 8 != 0)?;
                }
            }
            _ => {
                let first = self.pass_row().filter(|first| first.has_nine_cells() && first.length < LONGEST_ROW)?;
                let mut borders = 0;
                for row in 1..9 {
                    borders += usize::from(row % 3 == 0 && self.pass_border().is_some());
                    self.pass_row().filter(|&own| own == first)?;
                }
                // With one border only, the bands may be those of two grids.
                (borders != 1).then_some(())?;
            }
        }
        let has_ended = self.pass_border().is_some()
            || matches!(self.rest(), [b'\n' | b'\r', ..] | [b'A'..=b'Z', b'a'..=b'w' | b'y' | b'z', ..]);
        (has_ended && !self.rest().starts_with(b"Row") && !may_be_ruler(start)).then_some(())
    }
}

/// Whether the first row of a grid may be the numbers of its columns.
fn may_be_ruler(grid: &[u8]) -> bool {
    let Some(window) = Window::<2>::of(grid) else { return true };
    let mut digits = window.between(b'0', b'9');
    let first = [(); 3].map(|()| {
        let digit = grid.get(digits.trailing_zeros() as usize).copied().unwrap_or(0);
        digits &= digits.wrapping_sub(1);
        digit
    });
    matches!(&first, b"123" | b"012")
}
