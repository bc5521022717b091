//! A puzzle's line that is broken in two is one damaged record, so that the answers after it keep their places.

use crate::read::cells;
use crate::read::context::{Context, Taken};
use crate::read::line::{Line, is_cell};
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
    first > 0 && cx.text[line.next..].iter().take(CELLS - first).all(|&character| is_cell(character))
}

/// For a line with no rows above it.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let (first, hints) = (first_piece(line), cx.hints());
    let may_be_whole = cells::size_of(first).is_some();
    if !may_start(cx, line)
        || may_be_whole
        || titles::is_comment(line)
        || hints.named_size().or(hints.last_size()).is_some_and(|size| size != 9)
    {
        return Ok(None);
    }
    let Some(next) = cx.further_line(line.next)?.filter(|next| next.counts.cells() < CELLS) else { return Ok(None) };
    if first + next.text.iter().take_while(|&&character| is_cell(character)).count() != CELLS {
        return Ok(None);
    }
    let cause = format!("the line is broken in two after {first} of its {CELLS} cells; join it to the next");
    cx.refuse(line.span.end, cause);
    Ok(Some(next.next))
}
