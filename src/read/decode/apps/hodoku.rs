//! HoDoKu's library lines: `:0000:x:CELLS:REMOVED:...`, with `+` before each of the player's
//! digits, and each removed candidate as its digit, row and column.

use std::ops::Range;

use crate::grid::Digits;
use crate::read::decode::context::Context;
use crate::read::decode::run::CellRun;
use crate::read::layout::Hints;
use crate::read::record::{Content, Record};
use crate::read::syntax::characters::{self, Folded};
use crate::read::syntax::tokens;

/// Nothing if the line is not one of them.
pub fn read(cx: &Context<'_>, line: &Folded<'_>, hints: &Hints) -> Option<Record> {
    let fields: Vec<Range<usize>> = tokens::fields(&line.text, b':').take(5).collect();
    let [_, _, _, cells, removed] = <[Range<usize>; 5]>::try_from(fields).ok().filter(|fields| fields[3].len() > 70)?;
    let mut record = CellRun::new(cx, line, cells, hints).read();
    let Some(grid) = record.puzzle().filter(|grid| grid.is_plain() && !removed.is_empty()) else { return Some(record) };
    let mut marks = grid.candidates();
    for word in characters::words(&line.text[removed.clone()], |space| space == b' ') {
        let word = removed.start + word.start..removed.start + word.end;
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = line.text[word.clone()] else {
            return Some(cx.refusal(line.written(word), "a removed candidate is three digits: digit, row and column"));
        };
        let cell = usize::from((row - b'1') * 9 + column - b'1');
        marks[cell] = marks[cell] - Digits::of(digit - b'0');
    }
    record.content = Content::Puzzle(grid.clone().with_marks(marks));
    Some(record)
}
