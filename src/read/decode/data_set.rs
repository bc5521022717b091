//! A row of a data set in CSV or Markdown.

use smallvec::SmallVec;

use super::choice::Finding;
use super::context::Context;
use super::members;
use super::value::{Member, Value};
use crate::read::fields::Flags;
use crate::read::layout::{Heading, Hints};
use crate::read::names::Role;
use crate::read::record::Record;
use crate::read::syntax::csv;

/// Adds the record of a row, or several if it has several puzzles.
pub fn read(cx: &Context<'_>, row: &[u8], heading: &Heading, hints: &Hints, found: &mut Vec<Finding>) {
    let mut values = SmallVec::<[Value<'_>; 16]>::new();
    for field in csv::fields(row, heading.delimiter) {
        values.push(match field {
            Ok(field) if field.is_quoted => Value::Quoted(field.text),
            Ok(field) => Value::Text(if heading.delimiter == b'|' { field.text.trim_ascii() } else { field.text }),
            Err(quote) => {
                return found.push(Finding::sure(cx.refusal(quote, "a quote is lost or astray on this line")));
            }
        });
    }
    read_values(cx, &values, row, heading, hints, found);
}

/// Reads a row of a data set from its values, as a sheet has them. `row` is where it stands.
pub fn read_values(
    cx: &Context<'_>,
    values: &[Value<'_>],
    row: &[u8],
    heading: &Heading,
    hints: &Hints,
    found: &mut Vec<Finding>,
) {
    let (first, columns) = (found.len(), heading.columns.len());
    let cells = cells_of(values, heading);
    let mut members = SmallVec::<[Member<'_>; 8]>::new();
    for (index, (name, role)) in heading.columns.iter().enumerate() {
        let (role, value) = match heading.first_cell.filter(|&first| (first..first + 81).contains(&index)) {
            Some(first) if index == first => (Role::Puzzle, Value::Text(&cells)),
            Some(_) => continue,
            None => (*role, values.get(index).copied().unwrap_or(Value::Text(&row[row.len()..]))),
        };
        members.push(Member { name: name.into(), role, value });
    }
    members::read(cx, &members, row, hints, true, found);
    for each in &mut found[first..] {
        if values.len() != columns {
            if cx.keeps_fields() && heading.first_cell.is_none() {
                add_surplus(&mut each.record, values, columns);
            }
            let has_surplus = values.iter().skip(columns).any(|value| value.is_set());
            let advice = match each.record.puzzle() {
                Some(puzzle) if puzzle.is_full() && each.member > 0 => "so this may be its solution",
                Some(puzzle) if puzzle.has_rules() && has_surplus => "so put its rules in quotes",
                _ => continue,
            };
            each.record =
                cx.refusal(row, format!("this row has {} fields and the header {columns}, {advice}", values.len()));
        }
        each.record.line = cx.line_of(row);
    }
}

/// A field past the header's last goes by its column's number.
fn add_surplus(record: &mut Record, values: &[Value<'_>], columns: usize) {
    for (value, number) in values.iter().zip(1_usize..).skip(columns).filter(|(value, _)| !value.raw().is_empty()) {
        record.extras().fields.push(number.to_string().as_bytes(), &value.text(), Flags::default());
    }
}

/// The 81 columns of a puzzle as one text. A field too many or too few must show, wherever it is.
fn cells_of(values: &[Value<'_>], heading: &Heading) -> Vec<u8> {
    let Some(first) = heading.first_cell else { return Vec::new() };
    let cells = values.get(first..values.len().saturating_sub(heading.columns.len() - first - 81)).unwrap_or_default();
    match cells.iter().all(|cell| cell.raw().len() == 1) {
        true => cells.iter().map(|cell| cell.raw()[0]).collect(),
        false => cells.iter().map(|cell| cell.raw()).collect::<Vec<_>>().join(&b','),
    }
}
