//! The record in a row under a header.

use super::header::names;
use super::row::{MARKDOWN, Row, is_markdown_rule, read_row};
use crate::grid::Status;
use crate::read::attempt;
use crate::read::cells::{self, TEXT};
use crate::read::context::{Context, End, Taken, Wait};
use crate::read::field::Value;
use crate::read::limits;
use crate::read::line::{self, Class, Line, unquote};
use crate::read::names::Name;
use crate::read::record::{Content, Field, Record};
use crate::read::rules::Stated;
use crate::read::state::{Form, Header};
use crate::read::stretch;
use crate::read::titles;
use crate::read::trace::{Free, Trace};

/// Room for the largest grid, framed, and a few lines about it.
const MOST_LINES_IN_A_ROW: usize = 64;

/// The record on a line under a header, unless the line is plainly something else.
pub fn row(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(header) = cx.state.header.clone().filter(|_| line.span.len() <= limits::LINE) else { return Ok(None) };
    let (columns, text) = (header.names.len(), line.trimmed());
    let has_fields = columns == 1 || text.starts_with(b"\"") || line.text.contains(&header.delimiter);
    if !has_fields || text.is_empty() {
        cx.state.header.take_if(|header| header.delimiter == MARKDOWN);
        return Ok(None);
    }
    if header.delimiter == MARKDOWN && is_markdown_rule(line) {
        return Ok(Some(line.next));
    }
    if text.iter().all(|&character| line::is_spacing(character))
        && (line.counts.delimiter().1 + 1 == columns || columns < 4)
    {
        return Ok(Some(line.next));
    }
    let Some(row) = read_row(cx, line, header.delimiter, columns)? else {
        let quote = line.text.iter().rposition(|&character| character == b'"').unwrap_or(0);
        cx.refuse(line.offset(quote), "a quote is lost or astray on this line");
        return next_row(cx, line.next, &header).map(Some);
    };
    let values = row.values(cx.text);
    let text_of =
        |index: Option<usize>| index.and_then(|index| values.get(index)).map_or(&[][..], |value| unquote(value.text));
    let number = cx.place_of(line.span.start).line;
    let stated =
        Some(text_of(header.rules)).filter(|text| !text.is_empty()).map(|text| Stated::of_field([(text, number)]));
    let hints = cx.hints().with_fields(text_of(header.shape), text_of(header.symbols));
    let hints = stated.as_ref().map_or(hints, |stated| stated.hints(hints));
    let mut record = match (values.get(header.puzzle), Status::from_word(text_of(header.status))) {
        (_, Some(status)) if text_of(Some(header.puzzle)).is_empty() => {
            cx.record(line.span.start, Content::Status(status))
        }
        (Some(first), _) if header.width > 1 => {
            // A field too many or too few must show, wherever it is.
            let end = values.len().saturating_sub(columns - header.puzzle - header.width).max(header.puzzle);
            let cells: Vec<&[u8]> = values[header.puzzle..end].iter().map(|cell| cell.text).collect::<Vec<_>>();
            Value { text: &cells.join(&b','), offset: first.offset }.puzzle_beside(&[], cx, &hints)
        }
        (Some(value), _) => value.puzzle_beside(&values, cx, &hints),
        (None, _) => {
            let cause = format!("no field {}, which the header names as the puzzle", header.puzzle + 1);
            Record::unreadable(cx.error(line.span.end, cause))
        }
    };
    if record.is_unreadable() && is_no_row(cx, line, &values, &header) {
        return Ok(None);
    }
    if values.len() != columns && record.puzzle().is_some_and(|grid| grid.is_full()) && header.puzzle > 0 {
        let cause =
            format!("this row has {} fields and the header {columns}, so this may be its solution", values.len());
        record = Record::unreadable(cx.error(values[header.puzzle].offset, cause));
    }
    let has_rules = stated.as_ref().is_some_and(Stated::has_rules);
    if let Some(surplus) = values.iter().skip(columns).find(|value| has_rules && !value.text.is_empty()) {
        let cause = format!("this row has {} fields and the header {columns}; put its rules in quotes", values.len());
        record = Record::unreadable(cx.error(surplus.offset, cause));
    }
    record.line = number;
    record.doubt_box(text_of(header.shape));
    stated.iter().for_each(|stated| stated.lay_on(&mut record));
    if let Some(column) = header.attempt.filter(|_| cx.wants_attempt_of(&record)) {
        attempt::add(cx, &mut record, text_of(Some(column)));
    }
    if cx.keeps_fields() {
        let field = |(index, (name, value)): (usize, (&Vec<u8>, &Value<'_>))| Field {
            holds_puzzle: index == header.puzzle || (has_rules && Some(index) == header.rules),
            ..Field::new(name, if header.delimiter == MARKDOWN { value.text.trim_ascii() } else { value.text })
        };
        record.extras().fields = header
            .names
            .iter()
            .zip(&values)
            .enumerate()
            .filter(|(index, _)| !(header.puzzle + 1..header.puzzle + header.width).contains(index))
            .filter(|(_, (name, value))| !name.is_empty() || !value.text.is_empty())
            .map(field)
            .collect::<Vec<_>>();
    }
    if cx.trace.is_some() {
        cx.trace = trace(&row, &values, &header).filter(|_| row.next == line.next && line.next > line.span.end);
    }
    let written = &cx.text[line.span.start..row.next];
    let is_torn =
        record.is_unreadable() && written.contains(&b'"') && (values.len() != columns || !row.is_neat(cx.text));
    let may_be_first_row =
        record.is_unreadable() && !has_rules && text_of(Some(header.puzzle)).len() < stretch::SURELY_MEANT;
    cx.emit(record, Form::Other);
    if !is_torn && (!may_be_first_row || row.next == cx.text.len() && cx.end != End::More) {
        return Ok(Some(row.next));
    }
    // The rows of a grid whose opening quote is lost still end in a closing one.
    let next = next_row(cx, row.next, &header)?;
    Ok(Some(if is_torn || cx.text[row.next..next].contains(&b'"') { next } else { row.next }))
}

/// Passes the lines that are left of a row whose quotes are damaged. `from` if no row follows soon.
fn next_row(cx: &mut Context<'_>, from: usize, header: &Header) -> Result<usize, Wait> {
    let (columns, mut next) = (header.names.len(), from);
    for _ in 0..MOST_LINES_IN_A_ROW {
        let Some(line) = cx.further_line(next)? else { return Ok(next) };
        let has_puzzle = line::words(&line.text, line::is_spacing).any(|word| word.len() >= stretch::SURELY_MEANT);
        let is_row = |row: Row, text: &[u8]| row.fields.len() == columns && row.is_neat(text);
        if has_puzzle || read_row(cx, &line, header.delimiter, columns)?.is_some_and(|row| is_row(row, cx.text)) {
            return Ok(next);
        }
        next = line.next;
    }
    Ok(from)
}

/// A comment, another header, or the start of another file that was joined on.
fn is_no_row(cx: &Context<'_>, line: &Line<'_>, values: &[Value<'_>], header: &Header) -> bool {
    let has_puzzle = || values.iter().any(|value| value.puzzle(cx, &cx.hints(), false).is_some());
    let is_other_width = values.len() != header.names.len();
    let is_sheet =
        || header.width == 1 && values.len() > 3 && values.iter().all(|value| cells::code(value.text) != TEXT);
    let is_document =
        line.trimmed().starts_with(b"{\"") && line.trimmed().ends_with(b"}") || line.trimmed().starts_with(b"[[");
    let is_named = |(_, names): (u8, Vec<Vec<u8>>)| {
        names.iter().any(|name| Name::of(name, cx.field_name()) == Name::Puzzle || *name == header.names[header.puzzle])
    };
    if titles::is_comment(line) {
        return is_other_width || !has_puzzle() || (header.puzzle == 0 && line.trimmed().get(1) == Some(&b' '));
    }
    is_document
        || names(cx, line).is_some_and(is_named)
        || (is_other_width && is_sheet() && !values.iter().all(|value| value.text.is_empty()))
        || (is_other_width && values.len() > 3 && values.iter().all(|value| value.text.is_empty()))
}

/// Under a header, one word that nothing else has taken is a row that has lost its other fields.
pub fn cut_short(cx: &mut Context<'_>, line: &Line<'_>) -> Option<usize> {
    let header = cx.state.header.as_ref()?;
    let is_word = !line.trimmed().is_empty() && line.counts.get(Class::Space) + line.counts.delimiter().1 == 0;
    let goes_on = |next: Option<Line<'_>>| {
        next.is_some_and(|next| line::fields(&next.text, header.delimiter).count() == header.names.len())
    };
    let is_remnant =
        line.counts.get(Class::Digit) > 0 && line.text.len() != 9 && cx.end == End::Ended && line.next == line.span.end;
    if !is_word
        || line.counts.get(Class::Dash) == line.text.len()
        || !(is_remnant || cx.line(line.next).is_ok_and(goes_on))
    {
        return None;
    }
    cx.refuse(line.span.end, format!("this row has 1 field, and the header {}", header.names.len()));
    Some(line.next)
}

/// Once the puzzle's column reads, only `box`, `symbols` and `rules` bear on it.
fn trace(row: &Row, values: &[Value<'_>], header: &Header) -> Option<Trace> {
    let puzzle = values
        .get(header.puzzle)
        .filter(|puzzle| puzzle.text.len() == 81 && header.width == 1 && values.len() == header.names.len())?;
    let is_free = |&(index, _): &(usize, _)| {
        ![Some(header.puzzle), header.shape, header.symbols, header.rules, header.attempt].contains(&Some(index))
    };
    let free = row
        .fields
        .iter()
        .enumerate()
        .filter(is_free)
        .map(|(_, (_, span))| (span.clone(), Free::Field(header.delimiter)));
    let cells = (puzzle.offset..puzzle.offset + 81).map(|offset| offset..offset + 1).collect::<Vec<_>>();
    let attempt = header.attempt.map(|column| values[column].offset..values[column].offset + values[column].text.len());
    Some(Trace { cells, free: free.collect::<Vec<_>>(), attempt, may_be_full: true, ..Trace::default() })
}
