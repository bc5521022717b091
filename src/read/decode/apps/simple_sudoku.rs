//! A grid of Simple Sudoku with what it writes after it: the player's moves, or the same puzzle's pencil marks.

use crate::read::decode::choice::Finding;
use crate::read::decode::context::Context;
use crate::read::decode::rows;
use crate::read::frame::frames::{BlockExtent, Line, LineKind};
use crate::read::layout::Hints;

/// Adds one record, or two if the marks are another puzzle's.
pub fn read(cx: &Context<'_>, (grid, after): (&[Line], &[Line]), hints: &Hints, found: &mut Vec<Finding>) {
    let first = found.len();
    rows::read(cx, grid, BlockExtent::Whole, hints, found);
    let mut progress = [0; 81];
    for line in after {
        if let [b'I', tens @ b'0'..=b'9', units @ b'0'..=b'9', digit @ b'0'..=b'9'] = *cx.text(line).trim_ascii() {
            progress
                .get_mut(usize::from((tens - b'0') * 10 + units - b'0'))
                .into_iter()
                .for_each(|cell| *cell = digit - b'0');
        }
    }
    if after.first().is_some_and(|line| line.kind != LineKind::Title) {
        rows::read(cx, after, BlockExtent::Whole, hints, found);
    }
    match &mut found[first..] {
        [game] => game.record.set_progress(&progress),
        [game, marks] => {
            let (Some(givens), marked) = (game.record.puzzle(), marks.record.puzzle()) else { return };
            if marked.is_none_or(|marked| marked.has_marks() && givens.differences(marked).next().is_none()) {
                game.record.set_progress(marked.map_or(&[], |marked| marked.values()));
                game.record.content = marks.record.content.clone();
                found.pop();
            }
        }
        _ => {}
    }
}
