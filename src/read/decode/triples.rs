//! Givens that are listed by row, column and value.

use super::cells;
use super::context::Context;
use crate::grid::{Grid, Shape};
use crate::read::error::Fault;
use crate::read::frame::frames::Line;
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::syntax::characters::{self, spaced_words};
use crate::read::syntax::tokens::{self, EMPTY};

/// A 4x4 puzzle has no fewer.
pub const FEWEST: usize = 4;

pub const NO_TRIPLE: &str = "this is not a row, a column and a value";

#[derive(Clone, Copy)]
pub struct Triple<'a> {
    pub row: usize,
    pub column: usize,
    pub value: usize,
    /// Where it stands in the input.
    pub at: &'a [u8],
}

/// Reads a puzzle with one triple on each line.
pub fn of_lines(cx: &Context<'_>, lines: &[Line], hints: &Hints) -> Record {
    let triple = |line: &Line| match spaced_words(cx.text(line)).map(characters::number).collect::<Vec<_>>()[..] {
        [Some(row), Some(column), Some(value)] => Ok(Triple { row, column, value, at: cx.raw(line) }),
        _ => Err((cx.raw(line), NO_TRIPLE.to_owned())),
    };
    let read = lines.iter().map(triple).collect::<Result<Vec<_>, _>>().and_then(|triples| read(&triples, None, hints));
    Record { spans_lines: true, ..Record::new(lines[0].number, read.map_err(|(at, cause)| cx.error(at, cause))) }
}

/// Three lines of code, which list the rows, the columns and the values.
pub fn of_three_lists(cx: &Context<'_>, text: &[u8], hints: &Hints) -> Record {
    let numbers =
        |line: &[u8]| line.split(|byte| !byte.is_ascii_alphanumeric()).filter_map(characters::number).collect();
    let lists: Vec<Vec<usize>> =
        text.split(|end| b"\r\n".contains(end)).filter(|line| !line.is_empty()).map(numbers).collect();
    let read = of_lists(&lists, text).and_then(|triples| read(&triples, None, hints));
    Record { spans_lines: true, ..cx.record(text, read.map_err(|(at, cause)| cx.error(at, cause))) }
}

/// From the lists of rows, of columns and of values.
pub fn of_lists<'a>(lists: &[Vec<usize>], at: &'a [u8]) -> Result<Vec<Triple<'a>>, Fault<'a>> {
    match lists {
        [rows, columns, values] if !rows.is_empty() && rows.len() == columns.len() && rows.len() == values.len() => {
            Ok((0..rows.len())
                .map(|index| Triple { row: rows[index], column: columns[index], value: values[index], at })
                .collect())
        }
        _ => Err((at, "the lists of rows, columns and values differ in length".to_owned())),
    }
}

/// The grid of one triple or more. They count from 0 if any row or column is 0.
pub fn read<'a>(triples: &[Triple<'a>], size: Option<usize>, hints: &Hints) -> Result<Grid, Fault<'a>> {
    let origin = usize::from(triples.iter().all(|triple| triple.row > 0 && triple.column > 0));
    let reach = |triple: &Triple<'_>| (triple.row.max(triple.column).saturating_add(1) - origin).max(triple.value);
    let highest = triples.iter().map(reach).max().unwrap_or(0);
    // One stray number is a typo, and no sign of a larger grid.
    let holds = |&size: &usize| triples.iter().filter(|triple| reach(triple) > size).count() <= usize::from(size >= 9);
    let usual = [4, 6, 9, 12, 16, 25].into_iter().find(holds).unwrap_or(9);
    let named = size.or(hints.named_size()).filter(|&size| Shape::for_regions(size).is_some());
    // A rarer size is taken only if they reach just that far, and do not clash in its boxes.
    let may_be_rare = named.is_none() && highest < usual && Shape::of_size(highest).is_some();
    if let Some(Ok(grid)) = may_be_rare.then(|| read(triples, Some(highest), hints))
        && !grid.shape().has_clash(grid.values())
    {
        return Ok(grid);
    }
    let size = named.unwrap_or(usual);
    if let Some(stray) = triples.iter().find(|triple| reach(triple) > size) {
        return Err((stray.at, format!("a row, column and value may be at most {size}, and these reach {highest}")));
    }
    let mut codes = vec![EMPTY; size * size];
    for &Triple { row, column, value, at } in triples {
        let cell = &mut codes[(row - origin) * size + column - origin];
        if *cell != EMPTY {
            return Err((at, format!("row {row}, column {column} is listed twice")));
        }
        // Where only givens are listed, a 0 among them may be a digit.
        *cell = if value == 0 && triples.len() < size * size { b'0' } else { tokens::code_of_value(value) };
    }
    let hints =
        Hints { symbols: hints.symbols.filter(|symbols| symbols.as_bytes()[0] == b'0'), settled: None, ..*hints };
    cells::read(&codes, None, &hints).map_err(|flaw| (triples[0].at, flaw.cause(b"")))
}
