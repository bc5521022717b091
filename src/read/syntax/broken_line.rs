//! A puzzle's line that is broken in two is one damaged record, so that the answers after it keep their places.

use crate::read::cells;
use crate::read::context::{Context, Taken};
use crate::read::line::{Class, Line, is_cell};
use crate::read::titles;

const CELLS: usize = 81;

/// The cells at the end of a line.
fn first_piece(line: &Line<'_>) -> usize {
    line.text.iter().rev().take_while(|&&character| is_cell(character)).count()
}

/// Whether the text at hand after a line may be the rest of its cells.
#[inline]
pub fn may_start(cx: &Context<'_>, line: &Line<'_>) -> bool {
    let first = if line.counts.cells() < CELLS { first_piece(line) } else { 0 };
    first > 0
        && cx.text[line.next..].iter().take(CELLS - first).all(|&character| is_cell(character))
        && !stands_alone(cx, line, first)
}

/// Whether a line that ends in `first` cells is something else, whatever follows.
fn stands_alone(cx: &Context<'_>, line: &Line<'_>, first: usize) -> bool {
    let is_rule = first > CELLS / 2 && line.counts.get(Class::Digit) == 0;
    let is_numbered_title = first <= 3 && line.counts.letters() > 0 && line.text.iter().rev().nth(first) == Some(&b' ');
    let hints = cx.hints();
    is_rule
        || is_numbered_title
        || cells::size_of(first).is_some()
        || titles::is_comment(line)
        || hints.expected_size().is_some_and(|size| size != 9)
}

/// For a line with no rows above it.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if !may_start(cx, line) {
        return Ok(None);
    }
    let first = first_piece(line);
    let Some(next) = cx.further_line(line.next)?.filter(|next| next.counts.cells() < CELLS) else { return Ok(None) };
    if first + next.text.iter().take_while(|&&character| is_cell(character)).count() != CELLS {
        return Ok(None);
    }
    let cause = format!("the line is broken in two after {first} of its {CELLS} cells; join it to the next");
    cx.refuse(line.span.end, cause);
    Ok(Some(next.next))
}
