//! Clauses for a SAT solver, which are refused by name before their numbers are taken for rows.

use crate::read::context::{Context, Taken};
use crate::read::line::Line;
use crate::read::state::Mode;

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if !line.trimmed().starts_with(b"p cnf ") {
        return Ok(None);
    }
    cx.refuse(
        line.span.start,
        "these are DIMACS clauses for a SAT solver, which are not read; give the grid that they were made from",
    );
    cx.state.mode = Mode::Stopped(None);
    Ok(Some(line.next))
}
