//! A line with a link that holds a packed puzzle, or that only names one.

use crate::read::apps::links::{self, Link, Payload};
use crate::read::cells::FEWEST_CELLS;
use crate::read::context::{Context, Taken};
use crate::read::line::{self, Line};
use crate::read::state::Form;

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if line.counts.letters() < 4 {
        return Ok(None);
    }
    // A link that cannot be read does not outrank cells beside it.
    let is_meant = |link: &Link| match link.payload {
        Payload::Data(_) => true,
        Payload::Drawings => {
            cx.beside(line, link.columns.clone()).iter().filter(|&&each| line::is_cell(each)).count() < FEWEST_CELLS
        }
        Payload::Name => cx.options.by_line && short_link(line).is_some(),
    };
    let found: Vec<Link> = links::find(&line.text).filter(is_meant).take(2).collect::<Vec<_>>();
    let Some(link) = found.first() else { return Ok(None) };
    let mut record = link.read(cx, line.offset(link.columns.start));
    if found.len() > 1 {
        record.extras().warning = Some("only the first link of a line is read, and this has another");
    }
    if cx.keeps_fields() {
        record.set_label(&cx.beside(line, link.columns.clone()));
    }
    cx.emit(record, Form::Link);
    Ok(Some(line.next))
}

/// One that is alone on its line.
pub fn short_link(line: &Line<'_>) -> Option<Link> {
    let is_alone = |link: &Link| link.columns.len() + 2 >= line.trimmed().len();
    links::find(&line.text).next().filter(|link| matches!(link.payload, Payload::Name) && is_alone(link))
}
