//! Pencil marks as rows of groups, at the sizes and in the symbols that the tables of 9x9 digits leave out.

use std::ops::Range;

use crate::grid::{Digits, Grid, Shape, Symbols};
use crate::read::cells;
use crate::read::context::{Context, Taken, Wait};
use crate::read::error::ReadError;
use crate::read::hints::Hints;
use crate::read::line::{self, Class, Line, is_bar, is_spacing};
use crate::read::marks::{self, FEWEST_OPEN_CELLS};
use crate::read::state::Form;

const SMALLEST: usize = 4;

/// The first rows settle the size, so that one of them may have lost or gained a cell.
const SAMPLE: usize = 3;

struct Row<'a> {
    line: Line<'a>,
    words: Vec<Range<usize>>,
}

impl<'a> Row<'a> {
    /// Nothing unless nearly all its words may be groups.
    fn of(line: &Line<'a>) -> Option<Self> {
        let words: Vec<Range<usize>> =
            line::words(&line.text, is_spacing).take(2 * Shape::MAX_SIZE).collect::<Vec<_>>();
        let row = Self { line: line.clone(), words };
        let (count, groups) = (row.words.len(), row.texts().filter(|word| may_be_group(word)).count());
        ((SMALLEST - 1..=Shape::MAX_SIZE + 1).contains(&count) && groups + 1 + count / 8 >= count).then_some(row)
    }

    fn texts(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.words.iter().map(|word| &self.line.text[word.clone()])
    }
}

fn may_be_group(word: &[u8]) -> bool {
    word == b"." || (word.iter().all(u8::is_ascii_alphanumeric) && word.is_sorted_by(|left, right| left < right))
}

/// Whether it can only be several candidates, and not the value of a large grid.
fn is_open_cell(word: &[u8], size: usize) -> bool {
    word.len() > 1 && may_be_group(word) && (size <= 9 || line::number(word).is_none_or(|value| value > size + 1))
}

/// A first row has a group of several, or else the padding that lines it up with those below.
pub fn may_start(line: &Line<'_>) -> bool {
    let mut words = line::words(&line.text, is_spacing).map(|word| &line.text[word]);
    let count = words.clone().take(Shape::MAX_SIZE + 2).count();
    (SMALLEST - 1..=Shape::MAX_SIZE + 1).contains(&count)
        && (count != 9 || line.counts.letters() > 0)
        && line.counts.delimiter().1 == 0
        && (line.trimmed().windows(2).any(|pair| pair == b"  ") || words.any(|word| is_open_cell(word, count)))
}

/// For a line with no rows above it.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(first) = may_start(line).then(|| Row::of(line)).flatten() else { return Ok(None) };
    let (rows, size) = rows_from(cx, first)?;
    let hints = cx.hints();
    let words = || rows.iter().flat_map(Row::texts);
    let has_zero = words().any(|word| word.contains(&b'0'));
    let misfits = |symbols: &Symbols| words().filter(|word| marks::group_in(word, *symbols).is_none()).count();
    let choices = marks::likely_symbols(size, &hints, has_zero, words().flatten().any(u8::is_ascii_lowercase));
    let Some(symbols) = choices.into_iter().min_by_key(misfits).filter(|symbols| size != 9 || !symbols.are_usual())
    else {
        return Ok(None);
    };
    // It takes more to be sure of a damaged one.
    let open_cells =
        words().filter(|word| is_open_cell(word, size) && marks::group_in(word, symbols).is_some()).count();
    let read = read(cx, &rows, symbols, &hints);
    let is_meant = rows.len() * 2 > size && misfits(&symbols) <= size / 2 && open_cells >= size.max(FEWEST_OPEN_CELLS);
    if open_cells < FEWEST_OPEN_CELLS || (read.is_err() && !is_meant) {
        return Ok(None);
    }
    let mut record = cx.record(line.span.start, read);
    record.spans_lines = true;
    cx.trace = None;
    cx.emit(record, Form::Other);
    Ok(rows.last().map(|last| last.line.next))
}

/// A grid's rows and its size. One rule or empty line may part two rows.
fn rows_from<'a>(cx: &Context<'a>, first: Row<'a>) -> Result<(Vec<Row<'a>>, usize), Wait> {
    let (mut size, mut next) = (first.words.len(), first.line.next);
    let (mut rows, mut is_parted) = (vec![first], false);
    while rows.len() < size.max(SAMPLE) {
        let is_likely = rows.iter().flat_map(Row::texts).any(|word| is_open_cell(word, size));
        let Some(line) = (if is_likely { cx.line(next)? } else { cx.further_line(next)? }) else { break };
        next = line.next;
        let is_parting = line.counts.get(Class::Digit) + line.counts.letters() == 0;
        match Row::of(&line).filter(|row| row.words.len().abs_diff(size) <= 2) {
            Some(row) => {
                rows.push(row);
                is_parted = false;
            }
            None if is_parting && !is_parted => is_parted = true,
            None => break,
        }
        if rows.len() == SAMPLE && rows[1].words.len() == rows[2].words.len() {
            size = rows[2].words.len();
        }
    }
    Ok((rows, size))
}

fn read(cx: &Context<'_>, rows: &[Row<'_>], symbols: Symbols, hints: &Hints) -> Result<Grid, ReadError> {
    let (size, top, mut cells) = (symbols.size(), &rows[0], Vec::<Digits>::new());
    for row in rows {
        if row.words.len() != size {
            return Err(cx.error(row.line.span.end, cells::uneven_row(row.words.len(), size)));
        }
        for (word, text) in row.words.iter().zip(row.texts()) {
            let misfit = || {
                let written = String::from_utf8_lossy(row.line.written(word.clone()));
                let cause = format!("'{written}' is not a cell's pencil marks; write some of {symbols}, in that order");
                cx.error(row.line.offset(word.start), cause)
            };
            cells.push(marks::group_in(text, symbols).ok_or_else(misfit)?);
        }
    }
    let cause = match hints.shape_drawn_as(size, drawn_shape(top)) {
        Some(shape) if rows.len() == size => return Ok(Grid::from_marks_in(shape, cells).with_symbols(symbols)),
        Some(_) => format!("the pencil marks starting here have {} rows, {size} needed", rows.len()),
        None => cells::no_boxes(size),
    };
    Err(cx.error(top.line.span.start, cause))
}

/// The first bar between two cells gives the width of a box.
fn drawn_shape(row: &Row<'_>) -> Option<Shape> {
    let has_bar = |pair: &[Range<usize>]| row.line.text[pair[0].end..pair[1].start].iter().any(|&each| is_bar(each));
    let width = row.words.windows(2).position(has_bar)? + 1;
    Shape::new(row.words.len() / width, width)
}
