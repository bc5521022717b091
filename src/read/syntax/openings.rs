//! The forms that a line of plain text may open, in the order in which they are tried.

use super::{
    blank_grid, broken_line, candidate_grid, csv, documents, drawn, latex, link_line, markup, one_line, rule_lines,
    ruled_line, torn,
};
use crate::grid::Status;
use crate::read::apps::{dimacs, hodoku, sdk, solo, sukaku};
use crate::read::cells::FEWEST_CELLS;
use crate::read::context::{Context, Taken};
use crate::read::limits;
use crate::read::line::{Class, Line};
use crate::read::record::Content;
use crate::read::state::{Form, Mode};
use crate::read::table::Item;
use crate::read::titles::{self, Kind};

/// Reads the form that starts on a line, if it is this one.
type Opening = fn(&mut Context<'_>, &Line<'_>) -> Taken;

/// The first to take a line has it. Then come a puzzle on one line, and the header of a data set.
const OPENINGS: &[Opening] = &[
    status_word,
    sdk::open,
    solo::open_save,
    dimacs::open,
    markup::open,
    latex::open,
    torn::open,
    rule_lines::open,
    ruled_line::open,
    drawn::open,
    blank_grid::open,
    documents::open,
    too_long,
    link_line::open,
    hodoku::open,
    solo::open_id,
    sukaku::open,
    csv::header_of_cells,
];

/// Most rows and rules can be seen to be nothing else.
#[inline]
pub fn may_open(cx: &Context<'_>, line: &Line<'_>) -> bool {
    let counts = &line.counts;
    let unusual = [Class::Opener, Class::Wrapping, Class::Other, Class::Unprintable].map(|class| counts.get(class));
    counts.letters() + unusual.iter().sum::<usize>() > 0
        || counts.cells() - counts.get(Class::Dash) >= FEWEST_CELLS
        || (counts.get(Class::Digit) > 0
            && (line.text.len() >= 41
                || counts.cells() + counts.delimiter().1 >= FEWEST_CELLS + 3
                || counts.cells() >= FEWEST_CELLS
                || counts.delimiter().1 >= FEWEST_CELLS - 1))
        || line.span.len() > limits::LINE
        || cx.state.header.is_some()
        || cx.state.pending.is_some()
}

fn status_word(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(status) = Status::from_word(line.trimmed()) else { return Ok(None) };
    cx.emit(cx.record(line.span.start, Content::Status(status)), cx.state.last_form.unwrap_or(Form::Line));
    Ok(Some(line.next))
}

pub fn too_long(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if line.span.len() <= limits::LINE {
        return Ok(None);
    }
    cx.refuse(line.span.start, limits::too_large("a line outside JSON or XML", limits::LINE));
    cx.state.mode = Mode::LongLine(line.span.len());
    Ok(Some(line.next))
}

pub fn open_any(cx: &mut Context<'_>, line: &Line<'_>, above: &[Item<'_>]) -> Taken {
    if line.counts.get(Class::Unprintable) > 2
        && cx.state.last_form.is_none()
        && line.counts.cells() * 2 < line.text.len()
    {
        cx.state.mode = Mode::Stopped(Some(limits::not_text()));
        return Ok(Some(line.next));
    }
    let has_rows_above = above.iter().any(|item| item.kind == Kind::Row);
    if !has_rows_above && let Some(end) = broken_line::open(cx, line)? {
        return Ok(Some(end));
    }
    if let Some(end) = csv::row(cx, line)? {
        return Ok(Some(end));
    }
    if titles::is_comment(line) && line.span.len() <= limits::LINE {
        return csv::header(cx, line);
    }
    if !has_rows_above && let Some(end) = candidate_grid::open(cx, line)? {
        return Ok(Some(end));
    }
    for open in OPENINGS {
        if let Some(end) = open(cx, line)? {
            return Ok(Some(end));
        }
    }
    let taken = one_line::open(cx, line, above)?.map_or_else(|| csv::header(cx, line), |end| Ok(Some(end)))?;
    Ok(taken.or_else(|| csv::cut_short(cx, line)))
}
