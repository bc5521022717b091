//! What Simple Sudoku writes after a grid: the player's moves, or the same puzzle's pencil marks.

use crate::read::context::{Context, Wait};
use crate::read::line::{Class, Line};
use crate::read::record::Record;
use crate::read::titles::{self, Kind};

/// The rules and empty lines that may stand before the moves or the marks, or among the marks.
const MOST_OTHER_LINES: usize = 6;

/// A framed row with a space around each cell. One of pencil marks is wider.
const WIDEST_PLAIN_ROW: usize = 26;

/// More moves than a game has: each candidate struck out, and each cell filled, many times over.
const MOST_MOVES: usize = 10_000;

/// Its frames have stars at the corners.
pub fn is_frame(line: &Line<'_>) -> bool {
    line.trimmed().starts_with(b"*-")
}

/// Adds what follows a grid's last row, which ends at `end`. Returns where that ends.
pub fn add_progress(cx: &Context<'_>, record: &mut Record, end: usize) -> Result<usize, Wait> {
    let Some(givens) = record.puzzle().filter(|grid| grid.is_plain()).cloned() else { return Ok(end) };
    let is_row = |line: &Line<'_>| titles::classify(&mut line.clone(), None) == Kind::Row;
    let is_other = |line: &&Line<'_>| line.counts.get(Class::Digit) < 3 && !is_row(line);
    let mut next = cx.further_line(end)?;
    for _ in 0..MOST_OTHER_LINES {
        if let Some(other) = next.as_ref().filter(is_other) {
            next = cx.further_line(other.next)?;
        }
    }
    if let Some(top) = next.as_ref().filter(|top| is_row(top) && top.text.len() > WIDEST_PLAIN_ROW) {
        let (mut marks_end, mut rows) = (top.next, 1);
        for _ in 0..9 + MOST_OTHER_LINES {
            let Some(line) = (if rows < 9 { cx.line(marks_end)? } else { None }) else { break };
            (marks_end, rows) = (line.next, rows + usize::from(is_row(&line)));
        }
        let within = cx.read_within(&cx.text[top.span.start..marks_end], &cx.hints(), None);
        let goes_on = |marks: &&crate::grid::Grid| {
            marks.has_marks() && givens.givens().all(|cell| marks.values()[cell] == givens.values()[cell])
        };
        if let [only] = &within[..]
            && only.is_unreadable()
            && rows == 9
            && cx.text[top.span.start..marks_end].iter().filter(|each| each.is_ascii_digit()).count() > 81
        {
            let first_line = cx.place_of(top.span.start).line;
            record.content = only.clone().starting_at(first_line).content;
            return Ok(marks_end);
        }
        if let [only] = &within[..]
            && only.puzzle().filter(goes_on).is_some()
        {
            record.set_progress(only.puzzle().map_or(&[], |marks| marks.values()));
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
