//! HoDoKu's library lines: `:0000:x:CELLS:REMOVED:...`, with `+` before each of the player's
//! digits, and each removed candidate as its digit, row and column.

use std::ops::Range;

use crate::grid::Digits;
use crate::read::context::{Context, Taken};
use crate::read::line::{self, Line};
use crate::read::record::{Content, Record};
use crate::read::state::Form;
use crate::read::stretch::Stretch;

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if !line.trimmed().starts_with(b":") {
        return Ok(None);
    }
    let fields: Vec<Range<usize>> = line::fields(&line.text, b':').take(5).collect::<Vec<_>>();
    let [_, _, _, cells, removed] = &fields[..] else { return Ok(None) };
    if cells.len() <= 70 {
        return Ok(None);
    }
    let mut record = Stretch::new(cx, line, cells.clone(), &cx.hints()).read();
    if let Some(grid) = record.puzzle().filter(|grid| grid.is_plain() && !removed.is_empty()) {
        let mut marks = grid.candidates();
        let stray = line::words(&line.text[removed.clone()], |space| space == b' ').find(|word| {
            let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                line.text[removed.clone()][word.clone()]
            else {
                return true;
            };
            let cell = usize::from((row - b'1') * 9 + column - b'1');
            marks[cell] = marks[cell] - Digits::of(digit - b'0');
            false
        });
        match stray {
            None => record.content = Content::Puzzle(grid.clone().with_marks(marks)),
            Some(word) => {
                let cause = "a removed candidate is three digits: digit, row and column";
                record = Record::unreadable(cx.error(line.offset(removed.start + word.start), cause));
            }
        }
    }
    cx.emit(record, Form::Line);
    Ok(Some(line.next))
}
