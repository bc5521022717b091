//! The records of the reading that was chosen, and the lines that they take.

use std::ops::Range;

use super::columns::is_ruler;
use super::reading::Reading;
use super::rows::{CONFIRMATIONS, Part, SKIP_EMPTY};
use super::ruling::Ruling;
use crate::read::context::Context;
use crate::read::record::Record;
use crate::read::state::Padding;
use crate::read::titles::Kind;
use crate::read::trace::Trace;

#[derive(Default)]
pub struct Located {
    pub records: Vec<Record>,
    /// The lines from the first record's first row to the last one's last.
    pub items: Range<usize>,
    /// For each record but the last, the line after its rows; none unless they lie one under another.
    pub partings: Vec<usize>,
    pub padding: Padding,
    pub trace: Option<Trace>,
}

pub fn finish(cx: &Context<'_>, reading: &Reading<'_>, parts: &[Part]) -> Located {
    let (Some(first), Some(last)) = (parts.first(), parts.last()) else {
        return Located { items: reading.items.len()..reading.items.len(), ..Located::default() };
    };
    let (rows, mut records) = (reading.rows_of(first).start..reading.rows_of(last).end, Vec::new());
    parts.iter().for_each(|part| reading.records(cx, part, &mut records));
    records.iter_mut().for_each(|record| record.spans_lines = true);
    let spacers = reading.rows[rows.end..].iter().take_while(|row| row.skip == Some(SKIP_EMPTY)).count();
    let is_last = rows.end + spacers == reading.rows.len();
    let above = &reading.items[..reading.rows[reading.rows_of(last).start].item];
    let has_ruler_above =
        (0..above.len()).rev().take(3).any(|item| above[item].is_written() && is_ruler(reading.table.row(item)));
    let own = Padding { has_ruler_above, has_spacer_below: is_last && spacers > 0 };
    let padding = if matches!(last, Part::Grid(_)) { own } else { cx.state.padding };
    let mut end = reading.rows[rows.end - 1 + if is_last { spacers } else { 0 }].item + 1;
    if is_last && matches!(last, Part::Damaged(rows) if rows.len() < reading.columns.size) {
        // What is left of the row that it breaks off in.
        end += reading.items[end..].iter().take_while(|item| item.may_be_row() || item.kind == Kind::Rule).count();
    }
    let trace = if let (Some(_), [Part::Grid(start)], [_]) = (&cx.trace, parts, &records[..]) {
        trace(reading, *start, end)
    } else {
        None
    };
    let are_stacked = records.len() == parts.len() && records.is_sorted_by(|upper, lower| upper.line < lower.line);
    let parted = if are_stacked { &parts[..parts.len() - 1] } else { &[] };
    let partings = parted.iter().map(|part| reading.rows[reading.rows_of(part).end - 1].item + 1).collect::<Vec<_>>();
    Located { records, items: reading.rows[rows.start].item..end, partings, padding, trace }
}

/// Where the cells of a 9x9 grid stand, if another grid that is written just so needs no second look.
fn trace(reading: &Reading<'_>, start: usize, end: usize) -> Option<Trace> {
    let delimiter = match reading.table.ruling {
        Ruling::Fields { delimiter, is_trimmed: false } => Some(delimiter),
        Ruling::Words | Ruling::Characters => None,
        _ => return None,
    };
    let first = reading.columns.starts().next().filter(|&first| first == 0)?;
    let place = |(row, token): (usize, Option<super::ruling::Token>)| {
        let (line, columns) = (reading.line(row), token?.columns());
        let written = columns.clone().find(|&column| line.text[column] != b' ');
        Some(written.map_or(line.offset(columns.start)..line.offset(columns.end), |column| {
            line.offset(column)..line.offset(columns.end)
        }))
    };
    let cells = reading.cells(start, first).map(place).collect::<Option<Vec<Range<usize>>>>()?;
    let rows = &reading.rows[start..start + reading.columns.size];
    let is_closed =
        start == 0 && rows[1..].iter().all(|row| row.parted < rows[0].parted) && rows[rows.len() - 1].item + 1 == end;
    let confirmations = if is_closed { 1 } else { CONFIRMATIONS + 2 };
    Some(Trace { cells, delimiter, confirmations, spans_lines: true, ..Trace::default() })
}
