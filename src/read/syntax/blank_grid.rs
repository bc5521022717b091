//! Under rules, a grid with no givens in blanks that would otherwise be drawn lines: `-`, `_` or `*`.

use crate::grid::Grid;
use crate::read::context::{Context, Taken};
use crate::read::line::{self, Class, Line};
use crate::read::state::Form;

/// Nothing unless the line has only such blanks.
fn width(line: &Line<'_>) -> Option<usize> {
    let blanks = line.counts.get(Class::Dash);
    (line.text.iter().filter(|&&each| !line::is_spacing(each)).count() == blanks).then_some(blanks)
}

pub fn open(cx: &mut Context<'_>, first: &Line<'_>) -> Taken {
    let shape =
        cx.state.pending.as_ref().filter(|stated| stated.has_rules()).and_then(|_| cx.hints().shape_of(width(first)?));
    let Some(shape) = shape else { return Ok(None) };
    let (mut rows, mut next) = (1, first.next);
    // Room for an empty line or a drawn one under each row.
    for _ in 0..2 * shape.size() {
        let Some(below) = cx.line(next)? else { break };
        let Some(blanks) = width(&below) else { break };
        (rows, next) = (rows + usize::from(blanks == shape.size()), below.next);
        if rows == shape.size() {
            let mut record = cx.record(first.span.start, Ok(Grid::empty(shape)));
            record.spans_lines = true;
            cx.emit(record, Form::Other);
            return Ok(Some(next));
        }
    }
    Ok(None)
}
