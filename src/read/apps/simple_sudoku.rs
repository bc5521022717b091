//! What Simple Sudoku writes after a grid: the player's moves, or the same puzzle's pencil marks.

use crate::read::context::{Context, Wait};
use crate::read::line::Line;
use crate::read::record::Record;
use crate::read::titles;

/// The lines of a frame, and the empty ones that may stand before it or the moves.
const FRAME_LINES: usize = 13;
const MOST_EMPTY_LINES: usize = 4;

/// More moves than a game has: each candidate struck out, and each cell filled, many times over.
const MOST_MOVES: usize = 10_000;

/// Its frames have stars at the corners.
pub fn is_frame(line: &Line<'_>) -> bool {
    line.trimmed().starts_with(b"*-")
}

/// Adds what follows a grid's last row, which ends at `end`. Returns where that ends.
pub fn add_progress(cx: &Context<'_>, record: &mut Record, end: usize) -> Result<usize, Wait> {
    let Some(givens) = record.puzzle().filter(|grid| grid.is_plain()).cloned() else { return Ok(end) };
    let Some(bottom) = cx.further_line(end)?.filter(is_frame) else { return Ok(end) };
    let mut next = cx.further_line(bottom.next)?;
    for _ in 0..MOST_EMPTY_LINES {
        if let Some(empty) = next.as_ref().filter(|line| line.trimmed().is_empty()) {
            next = cx.further_line(empty.next)?;
        }
    }
    if let Some(top) = next.as_ref().filter(|top| is_frame(top) && top.trimmed().len() > bottom.trimmed().len()) {
        let mut marks_end = top.next;
        for _ in 1..FRAME_LINES {
            marks_end = cx.line(marks_end)?.map_or(marks_end, |line| line.next);
        }
        let within = cx.read_within(&cx.text[top.span.start..marks_end], &cx.hints(), None);
        let goes_on = |marks: &&crate::grid::Grid| {
            marks.has_marks() && givens.givens().all(|cell| marks.values()[cell] == givens.values()[cell])
        };
        if let [only] = &within[..]
            && only.puzzle().filter(goes_on).is_some()
        {
            record.content = only.content.clone();
            return Ok(marks_end);
        }
    }
    // `I017` puts 7 in cell 1, and `E30001` strikes out a candidate.
    let (mut progress, mut end) = ([0; 81], end);
    for _ in 0..MOST_MOVES {
        let Some(line) = next.filter(titles::is_game_move) else { break };
        if let [b'I', tens, units, digit] = *line.trimmed()
            && let Some(cell) = progress.get_mut(usize::from((tens - b'0') * 10 + units - b'0'))
        {
            *cell = digit - b'0';
        }
        (end, next) = (line.next, cx.further_line(line.next)?);
    }
    record.set_progress(&progress);
    Ok(end)
}
