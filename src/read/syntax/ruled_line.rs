//! A puzzle and its rules on one line: `PUZZLE rules: diagonal; cage 15: r1c1 r1c2`.

use std::ops::Range;

use super::brackets::{is_closer, is_opener};
use crate::grid::{Shape, Status};
use crate::read::cells::{self, FEWEST_CELLS};
use crate::read::context::{Context, Taken};
use crate::read::hints::Hints;
use crate::read::limits;
use crate::read::line::{self, Class, Line, trim_separators};
use crate::read::names::is_one_of;
use crate::read::record::Record;
use crate::read::rules::{Stated, remark, statement};
use crate::read::state::Form;
use crate::read::stretch::Stretch;

/// Rules with no `rules:` are looked for in so many fields or phrases after the puzzle.
const MOST_REMARKS: usize = 16;

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(marker) = marker(line) else { return Ok(None) };
    let (number, list) = (cx.place_of(line.span.start).line, without_verdict(&line.text[marker.end..]));
    let stated = Stated::of_field([(list, number)]);
    let hints = stated.hints(cx.hints());
    let hints = if stated.has_rules() { hints.without_unusual_boxes() } else { hints };
    let Some(mut record) = puzzle_before(cx, line, marker.start, &hints) else { return Ok(None) };
    stated.lay_on(&mut record);
    if stated.has_prose && cx.keeps_fields() {
        record.set_label(trim_separators(line.written(marker.start..line.text.len())));
    }
    cx.trace = None;
    cx.emit(record, Form::Line);
    Ok(Some(line.next))
}

/// The columns of `rules:`, or none just before the first rule.
fn marker(line: &Line<'_>) -> Option<Range<usize>> {
    let text = &line.text[..];
    if line.counts.letters() < 3 || line.span.len() > limits::LINE {
        return None;
    }
    let written = (line.counts.get(Class::Drawing) > 0).then(|| statement::marker(text)).flatten();
    let is_first_rule = |&start: &usize| {
        let rest = &text[start..written.as_ref().map_or(text.len(), |marker| marker.start.max(start))];
        remark::may_hold_rules(rest) && is_outside_brackets(&text[..start]) && remark::starts_with_rule(rest)
    };
    let may_have_unmarked =
        line.counts.cells() >= FEWEST_CELLS && !line.trimmed().starts_with(b"{") && remark::may_hold_rules(text);
    let first_rule = may_have_unmarked.then(|| remark::openings(text).take(MOST_REMARKS).find(is_first_rule)).flatten();
    first_rule.map(|start| start..start).or(written.filter(|marker| is_outside_brackets(&text[..marker.start])))
}

/// `rate` writes a variant's level or status after an empty column.
fn without_verdict(list: &[u8]) -> &[u8] {
    let is_verdict = |&end: &usize| {
        let word = list[end + 2..].split(|&each| each == b'\t').next().unwrap_or_default().trim_ascii();
        let word = word.strip_prefix(b">=").unwrap_or(word);
        Status::from_word(word).is_some() || is_one_of(word, &["easy", "medium", "hard", "expert", "extreme"])
    };
    &list[..memchr::memmem::find(list, b"\t\t").filter(is_verdict).unwrap_or(list.len())]
}

/// Within them, `rules` is a key or part of a string.
fn is_outside_brackets(before: &[u8]) -> bool {
    let count = |is_wanted: fn(u8) -> bool| before.iter().filter(|&&character| is_wanted(character)).count();
    let is_quoted_field = trim_separators(before).len() + 1 < before.len() && before.ends_with(b"\"");
    count(is_opener) <= count(is_closer) && (count(|quote| quote == b'"').is_multiple_of(2) || is_quoted_field)
}

/// Nothing if what stands before column `end` has too few cells to be meant as a puzzle.
fn puzzle_before(cx: &Context<'_>, line: &Line<'_>, end: usize, hints: &Hints) -> Option<Record> {
    let before = &line.text[..end];
    let cells = trim_separators(before);
    let start = memchr::memmem::find(before, cells).unwrap_or(0);
    let read = || Stretch::new(cx, line, start..start + cells.len(), hints).read();
    let is_one_word = cells.iter().all(|&each| line::is_cell(each) || each.is_ascii_alphabetic());
    let size = cells.len().isqrt();
    if is_one_word && size * size == cells.len() && Shape::for_regions(size).is_some() && size != 9 {
        let mut record = read();
        if record.is_unreadable() && hints.shape_of(size).is_none() {
            let cause = cells::no_boxes(size);
            record = Record::unreadable(cx.error(line.span.start, cause));
        }
        return Some(record);
    }
    let number = cx.place_of(line.span.start).line;
    match cx.read_within(line.written(0..end), hints, None).into_iter().next() {
        Some(record) if record.is_unreadable() && is_one_word => Some(read()),
        Some(record) => Some(record.relocated(|_| number, "")),
        None => (cells.iter().filter(|&&each| line::is_cell(each)).count() * 2 > cells.len()).then(read),
    }
}
