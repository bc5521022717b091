//! The records that are a usual puzzle and nothing that bears on it. Nearly all of a long file are.
//!
//! Each is written straight into its place, since copying a grid takes as long as reading it. Where anything more
//! would have to be weighed, a function here adds nothing, and the frame goes to the decoder of its form.

use smallvec::SmallVec;

use super::context::Context;
use super::value::{self, Member, Value};
use super::{attempt_field, kept, marks, scope};
use crate::grid::Grid;
use crate::read::layout::Heading;
use crate::read::names::Role;
use crate::read::options::AttemptField;
use crate::read::record::Record;
use crate::read::rules::{StatedLayout, keys, remark, titles};
use crate::read::syntax::tokens::{self, EMPTY, FEWEST_CELLS};
use crate::read::syntax::window::{self, Window};
use crate::read::syntax::{csv, json, listed};

/// Text beside a puzzle that is shorter holds no other.
const LONGEST_REMARK: usize = 40;

const MARKS_LENGTH: usize = 9 * 81;

/// A puzzle alone, after an id, or before a remark or its solution.
#[inline(always)]
pub fn line(cx: &Context<'_>, text: &[u8], line: u64, records: &mut Vec<Record>) -> Option<()> {
    let is_gap = |byte: u8| matches!(byte, b' ' | b',' | b';' | b'\t');
    let beside = match text.len() {
        ..81 => return small_line(cx, text, line, records),
        MARKS_LENGTH => return marks_line(cx, text, line, records),
        length => length - 81,
    };
    let cells = match beside {
        0 => text,
        _ if cx.keeps_fields() || cx.field().is_some() => return None,
        ..LONGEST_REMARK if is_gap(text[beside - 1]) && is_idle(&text[..beside]) => &text[beside..],
        ..LONGEST_REMARK if is_gap(text[81]) && is_idle(&text[81..]) => &text[..81],
        82 if is_gap(text[81]) && is_full(&text[82..]) => &text[..81],
        _ => return None,
    };
    // Beside other text, a solution or a mask may be all that is left of a record, and a space may be no blank.
    let is_puzzle = || {
        !is_full(cells)
            && window::find_by(cells, |window| window.any_of(*b" ")).is_none()
            && window::find_by(cells, |window| window.between(b'2', b'9') | window.between(b'A', b'Z')).is_some()
    };
    cx.push_bare(cells.first_chunk().filter(|_| beside == 0 || is_puzzle())?, line, records)
}

/// A puzzle in digits that is as small as the input's first.
#[inline(never)]
fn small_line(cx: &Context<'_>, text: &[u8], line: u64, records: &mut Vec<Record>) -> Option<()> {
    let hints = &cx.layout.hints;
    let (shape, symbols) = hints.settled.filter(|(shape, _)| shape.cell_count() == text.len() && shape.size() <= 6)?;
    let is_usual =
        symbols.as_bytes()[0] == b'1' && hints.symbols.is_none() && hints.shape.is_none_or(|own| own == shape);
    (is_usual && cx.field().is_none() && tokens::is_small_puzzle(text, shape.size())).then_some(())?;
    let mut grid = Grid::empty(shape);
    grid.values_mut().iter_mut().zip(text).for_each(|(value, code)| *value = code.saturating_sub(b'0'));
    records.push(Record::new(line, Ok(grid)));
    Some(())
}

/// Pencil marks in digits, with a place for each.
#[inline(never)]
fn marks_line(cx: &Context<'_>, text: &[u8], line: u64, records: &mut Vec<Record>) -> Option<()> {
    let other = window::find_by(text, |own| !(own.between(b'0', b'9') | own.any_of(*b".")) & 0xffff);
    (other.is_none() && cx.field().is_none()).then_some(())?;
    records.push(Record::new(line, Ok(marks::in_place(text, &cx.layout.hints)?.ok()?)));
    Some(())
}

fn is_idle(remark: &[u8]) -> bool {
    remark.iter().all(|&byte| byte < b'A')
        || remark.is_ascii() && !remark::may_hold_rules(remark) && StatedLayout::find(remark).is_none()
}

fn is_full(cells: &[u8]) -> bool {
    window::find_by(cells, |window| !window.between(b'1', b'9') & 0xffff).is_none()
}

/// The codes of the [`Form::Grid`](crate::read::frame::frames::Form::Grid) that some text starts with.
///
/// Framing has seen to it that each row has a window's worth of text from its start. There is no branch on a cell.
pub fn cells_of_grid(text: &[u8]) -> Option<[u8; 81]> {
    let mut codes = [EMPTY; 81];
    match *text {
        [delimiter @ (b',' | b';' | b'\t'), ..] | [_, delimiter @ (b',' | b';' | b'\t'), ..] => {
            codes.as_chunks_mut().0.iter_mut().try_fold(text, |text, row| fields_of_row(text, delimiter, row))?;
        }
        _ => cells_in_columns(text, &mut codes)?,
    }
    Some(codes)
}

/// The text after the first line, which ends in LF or CRLF within a window.
#[inline(always)]
fn next_line(text: &[u8]) -> Option<&[u8]> {
    text.get(Window::<2>::of(text)?.any_of(*b"\n").trailing_zeros() as usize + 1..)
}

/// Returns the text after the row.
#[inline(always)]
fn fields_of_row<'a>(text: &'a [u8], delimiter: u8, codes: &mut [u8; 9]) -> Option<&'a [u8]> {
    let line: &[u8; 32] = text.first_chunk()?;
    let mut ends = Window::<2>::of(line)?.any_of([delimiter, b'\r', b'\n']);
    let after_cells = !ends << 1;
    for code in codes {
        let end = ends.trailing_zeros() as usize % 32;
        let is_written = (after_cells >> end & 1) as u8;
        *code = EMPTY + line[end.wrapping_sub(1) % 32].wrapping_sub(EMPTY) * is_written;
        ends &= ends.wrapping_sub(1);
    }
    next_line(text)
}

/// For rows that all have their cells in the same columns.
fn cells_in_columns(mut text: &[u8], codes: &mut [u8; 81]) -> Option<()> {
    let first = Window::<2>::of(text)?;
    let (mut cells, mut columns) = (first.between(b'.', b'9') | first.any_of(*b"_"), [0; 9]);
    let is_one_run = cells.trailing_ones() == 9;
    for column in &mut columns {
        (*column, cells) = (cells.trailing_zeros() as usize % 32, cells & cells.wrapping_sub(1));
    }
    for row in codes.as_chunks_mut::<9>().0 {
        if matches!(text.first()?, b'+' | b'-') {
            text = next_line(text)?;
        }
        let line: &[u8; 32] = text.first_chunk()?;
        *row = if is_one_run { *line.first_chunk()? } else { columns.map(|column| line[column]) };
        text = if is_one_run && line[9] == b'\n' { &text[10..] } else { next_line(text)? };
    }
    Some(())
}

/// What the fields of one record have shown so far.
#[derive(Default)]
struct FieldsSoFar<'a> {
    /// All of them, if they are wanted.
    members: SmallVec<[Member<'a>; 6]>,
    /// The place of the one that has the puzzle, and its role.
    puzzle: Option<(usize, Role)>,
    count: usize,
    /// Another is long enough for a puzzle, which matters unless the puzzle's name calls for one.
    has_rival: bool,
}

impl<'a> FieldsSoFar<'a> {
    /// Nothing if the record is not plain. `listed` has the cells of a value in brackets.
    #[inline(always)]
    fn add(
        &mut self,
        cx: &Context<'_>,
        (name, role, value): (&'a [u8], Role, Value<'a>),
        listed: Option<&[u8; 81]>,
        line: u64,
        records: &mut Vec<Record>,
    ) -> Option<()> {
        let role_here = match cx.field() {
            Some(field) if field.as_bytes() == name => Role::Puzzle,
            Some(_) if matches!(role, Role::Puzzle | Role::Question | Role::LikelyPuzzle) => Role::Fact,
            _ => role,
        };
        match role_here {
            Role::Puzzle | Role::Question | Role::LikelyPuzzle => {
                self.puzzle.replace((self.count, role_here)).is_none().then_some(())?;
                push_value(cx, value, listed, line, records)?;
            }
            Role::Solution | Role::Attempt | Role::Size => {}
            Role::Title if value.is_scalar() && titles::names_variant(value.raw()) => return None,
            Role::Other if keys::may_state_rules(name) || scope::is_metadata(name, value) => return None,
            _ if role.is_context() => (!value.is_set()).then_some(())?,
            _ => self.has_rival |= value.raw().len() >= FEWEST_CELLS - 1,
        }
        if cx.keeps_fields() || cx.layout.options.attempt != AttemptField::None {
            self.members.push(Member { name: name.into(), role, value });
        }
        self.count += 1;
        Some(())
    }

    #[inline(always)]
    fn finish(&self, cx: &Context<'_>, records: &mut [Record]) -> Option<()> {
        let ((own, role), record) = self.puzzle.zip(records.last_mut())?;
        let is_sure = |record: &Record| {
            record.puzzle().is_some_and(|puzzle| !puzzle.is_full() && puzzle.values().iter().any(|&value| value > 1))
        };
        (role != Role::LikelyPuzzle || !self.has_rival && is_sure(record)).then_some(())?;
        if !self.members.is_empty() {
            attempt_field::add(cx, record, &self.members, own);
            if cx.keeps_fields() {
                kept::add_fields(cx, record, &self.members, &[], |index| index == own);
            }
        }
        Some(())
    }
}

#[inline(always)]
fn push_value(
    cx: &Context<'_>,
    value: Value<'_>,
    listed: Option<&[u8; 81]>,
    line: u64,
    records: &mut Vec<Record>,
) -> Option<()> {
    let text = match value {
        Value::Json(json) if listed.is_none() => json.raw.strip_prefix(b"\"")?.strip_suffix(b"\"")?,
        _ => value.raw(),
    };
    match listed.or(text.try_into().ok()) {
        Some(codes) => cx.push_bare(codes, line, records),
        None => cx.push_bare(
            &value::without_line_ends(text, if matches!(value, Value::Json(_)) { b"\\n" } else { b"\n" })?,
            line,
            records,
        ),
    }
}

/// A row of a data set. If it gives nothing, it may have added a record.
#[inline(always)]
pub fn row(cx: &Context<'_>, text: &[u8], heading: &Heading, line: u64, records: &mut Vec<Record>) -> Option<()> {
    let (mut fields, mut columns) = (FieldsSoFar::default(), heading.columns.iter());
    for field in csv::fields(text, Some(heading.delimiter).filter(|&own| own != b'|' && heading.first_cell.is_none())?)
    {
        let ((name, role), field) = columns.next().zip(field.ok())?;
        let value = if field.is_quoted { Value::Quoted(field.text) } else { Value::Text(field.text) };
        fields.add(cx, (name, *role, value), None, line, records)?;
    }
    fields.finish(cx, records).filter(|()| columns.next().is_none())
}

/// An object or a grid of JSON. If it gives nothing, it may have added a record.
#[inline(always)]
pub fn json(cx: &Context<'_>, text: &[u8], line: u64, records: &mut Vec<Record>) -> Option<()> {
    if text.starts_with(b"[") {
        let mut codes = [0; 81];
        listed::classic_grid(text, &mut codes).filter(|&length| length == text.len())?;
        return cx.push_bare(&codes, line, records);
    }
    let mut fields = FieldsSoFar::default();
    json::for_each_member(text, |name, value, listed| {
        // These keys belong to the documents of other programs.
        (!matches!(name, b"cells" | b"formatVersion" | b"cell_type")).then_some(())?;
        fields.add(cx, (name, Role::of(name), Value::Json(value)), listed, line, records)
    })?;
    fields.finish(cx, records)
}
