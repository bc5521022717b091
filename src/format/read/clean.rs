//! The fast path: lines that plainly hold a puzzle, taken straight from the buffer.
//!
//! It accepts only what the general rules would read the same way, and stops at anything else.

use super::columns::Column;
use super::stream::Stream;
use super::{Content, Record};
use crate::grid::{Grid, Shape};

/// Where a clean line has its puzzle.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Start,
    Column(Column),
}

pub fn take_lines(stream: &mut Stream<'_>, place: Place, records: &mut Vec<Record>, wanted: usize) {
    let (text, first_line) = stream.unread();
    let (mut rest, mut line) = (text, first_line);
    while records.len() < wanted {
        // Read into its place: copying 81 freshly written bytes stalls the CPU.
        records.push(Record {
            line,
            tall: false,
            content: Content::Puzzle(Grid::from_checked(Shape::CLASSIC, &[0; 81])),
        });
        let length = match records.last_mut() {
            Some(Record { content: Content::Puzzle(grid), .. }) => {
                grid.classic_values_mut().and_then(|values| read_line(rest, place, values))
            }
            _ => None,
        };
        let Some(length) = length else {
            records.pop();
            break;
        };
        rest = &rest[length..];
        line += 1;
    }
    let taken = text.len() - rest.len();
    stream.skip(taken, line - first_line);
}

/// Returns the length of the line with its end.
#[inline]
fn read_line(text: &[u8], place: Place, values: &mut [u8; 81]) -> Option<usize> {
    let start = match place {
        Place::Start => 0,
        Place::Column(column) => field_start(text, column)?,
    };
    let (cells, after) = text[start..].split_first_chunk::<81>()?;
    if !read_cells(cells, values) {
        return None;
    }
    let has_more_fields = match (*after.first()?, place) {
        (b'\n', _) => return Some(start + 82),
        (b'\r', _) => true,
        (next, Place::Column(column)) => next == column.delimiter,
        // A full grid may be the solution, with the puzzle still to come.
        (next, Place::Start) => matches!(next, b' ' | b'\t' | b',' | b';' | b':') && values.contains(&0),
    };
    let end = memchr::memchr2(b'\n', b'\r', after).filter(|_| has_more_fields)?;
    // After a CR, the next byte says whether the line end goes on.
    let crlf = after[end] == b'\r' && *after.get(end + 1)? == b'\n';
    Some(start + 82 + end + usize::from(crlf))
}

#[inline]
fn field_start(text: &[u8], column: Column) -> Option<usize> {
    if column.index == 0 {
        return Some(0);
    }
    if !text.first()?.is_ascii_alphanumeric() {
        return None;
    }
    let mut passed = 0;
    for (offset, &byte) in text.iter().enumerate() {
        if matches!(byte, b'"' | b'\n' | b'\r' | 0x80..) {
            break;
        }
        passed += usize::from(byte == column.delimiter);
        if passed == column.index {
            return Some(offset + 1);
        }
    }
    None
}

/// Written without branches, so that it compiles to a few vector instructions.
#[inline]
fn read_cells(cells: &[u8; 81], values: &mut [u8; 81]) -> bool {
    let mut highest = 0;
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        highest = highest.max(*value);
    }
    highest <= 9
}
