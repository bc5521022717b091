//! Works through text a step at a time: by the shortcut where it can, else by the syntax at hand.

use std::sync::Arc;

use super::context::{Context, End, Place, Taken, Wait};
use super::error::ReadError;
use super::limits;
use super::pending;
use super::pieces::{Holds, Piece};
use super::shortcut::Shortcut;
use super::state::{Mode, State};
use super::syntax::{documents, markup, openings, plain};
use super::trace::Trace;

/// In a file that never repeats itself, a new shortcut is tried only this often.
const LEARN_EVERY: usize = 64;

/// Reads as far as the text at hand allows.
pub fn parse(cx: &mut Context<'_>) {
    parse_counting(cx);
}

/// Returns how many steps went the long way.
pub fn parse_counting(cx: &mut Context<'_>) -> usize {
    let mut steps = 0;
    let (mut shortcut, mut misses): (Option<Shortcut>, usize) = (None, 0);
    loop {
        if let Some(shortcut) = &shortcut {
            let (bytes, lines) = shortcut.take(cx);
            if bytes > 0 {
                cx.move_to(cx.place.past(cx.text, bytes, lines));
                misses = 0;
            }
        }
        let (start, state, known) = (cx.place, cx.state.clone(), cx.records.len());
        let is_worth_learning =
            !cx.keeps_fields() && state.last_form.is_some() && (misses < 4 || misses.is_multiple_of(LEARN_EVERY));
        cx.trace = is_worth_learning.then(Trace::default);
        if !step(cx) {
            return steps;
        }
        (steps, misses) = (steps + 1, misses + 1);
        if cx.state != state {
            shortcut = None;
        } else if let (Some(trace), [record]) = (cx.trace.take(), &cx.records[known..])
            && record.is_plain()
            && record.attempt().map(|attempt| attempt.is_ok()) == trace.attempt.is_some().then_some(true)
        {
            let lines = [record.line, cx.place.line].map(|line| line - start.line);
            let holds = cx.pieces.last().map(|piece| piece.holds.clone());
            let holds = holds.filter(|holds| matches!(holds, Holds::Record { .. })).unwrap_or(Holds::Bound(1));
            shortcut = Shortcut::learn(cx.text, start.offset..cx.place.offset, trace, lines, holds).or(shortcut);
        }
    }
}

/// Reads the long way, and stops between steps.
pub fn parse_until(cx: &mut Context<'_>, is_enough: impl Fn(&Context<'_>) -> bool) {
    while !is_enough(cx) && step(cx) {}
}

/// False at the end of the text, or if more is needed; then nothing has changed.
fn step(cx: &mut Context<'_>) -> bool {
    let (state, known) = (cx.state.clone(), cx.records.len());
    cx.partings.clear();
    let is_by_line = cx.options.by_line && cx.state.mode == Mode::Lines;
    match if is_by_line { one_line(cx) } else { by_mode(cx) } {
        Ok(Some(end)) => {
            pending::hand_over(cx, &state, known);
            if cx.options.keep_text {
                note_pieces(cx, &state, known, end);
            }
            cx.move_to(cx.place_of(end));
            true
        }
        Ok(None) => {
            if cx.end == End::Ended && !matches!(cx.state.mode, Mode::Stopped(Some(_))) {
                pending::finish(cx);
            }
            false
        }
        Err(Wait) => {
            cx.state = state;
            cx.records.truncate(known);
            false
        }
    }
}

/// After a step that started in state `before`, made the records from `known` on, and took the text up to `end`.
fn note_pieces(cx: &mut Context<'_>, before: &State, known: usize, end: usize) {
    let (count, is_among_lines) =
        (cx.records.len() - known, before.mode == Mode::Lines && cx.state.mode == Mode::Lines);
    let is_whole = is_among_lines && cx.place.column == 0 && (end == cx.text.len() || cx.place_of(end).column == 0);
    let is_new = |header: &Arc<_>| before.header.as_ref().is_none_or(|old| !Arc::ptr_eq(old, header));
    if let Some(header) = cx.state.header.clone().filter(is_new) {
        cx.pieces.extend((count > 0).then_some(Piece { end: cx.place.offset, holds: Holds::Bound(count) }));
        cx.pieces.push(Piece { end, holds: Holds::Header { header, is_under_rules: before.pending.is_some() } });
    } else if !is_whole || count > cx.partings.len() + 1 {
        cx.pieces.push(Piece { end, holds: Holds::Bound(count) });
    } else {
        let mut start = cx.place;
        for (record, &end) in cx.records[known..].iter().zip(cx.partings.iter().chain([&end])) {
            cx.pieces.push(Piece::record(end, record.line.saturating_sub(start.line)));
            start = cx.place_of(end);
        }
        cx.pieces.extend((start.offset < end).then_some(Piece { end, holds: Holds::Lead }));
    }
}

fn by_mode(cx: &mut Context<'_>) -> Taken {
    match cx.state.mode {
        Mode::Lines => plain::step(cx),
        Mode::Brackets(_) => documents::step(cx),
        Mode::Markup(..) => markup::step(cx),
        Mode::LongLine(passed) => rest_of_long_line(cx, passed),
        Mode::Stopped(_) => Ok(None),
    }
}

/// Reads a line as if it were the whole input, and makes exactly one record of it.
fn one_line(cx: &mut Context<'_>) -> Taken {
    let Some(line) = cx.line(cx.place.offset)? else { return Ok(None) };
    if line.span.len() > limits::LINE {
        return openings::too_long(cx, &line);
    }
    let (text, end, start, known) = (cx.text, cx.end, cx.place, cx.records.len());
    (cx.text, cx.end) = (&text[..line.next], End::Ended);
    while let Ok(Some(end)) = by_mode(cx) {
        cx.move_to(cx.place_of(end));
    }
    (cx.text, cx.end) = (text, end);
    cx.move_to(start);
    let failure = match std::mem::take(&mut cx.state.mode) {
        Mode::Stopped(failure) => failure,
        _ => None,
    };
    let has_rules = cx.state.pending.take().is_some_and(|stated| stated.has_rules());
    match &mut cx.records[known..] {
        [] if has_rules => {
            cx.refuse(start.offset, "where each line is a record, rules go after the puzzle on its line")
        }
        [] => cx.refuse(start.offset, failure.as_ref().map_or("no puzzle on this line", ReadError::reason)),
        [first, _, ..] => first.extras().warning = Some("only the first puzzle of this line is read"),
        [_] => {}
    }
    cx.records.truncate(known + 1);
    cx.partings.clear();
    Ok(Some(line.next))
}

fn rest_of_long_line(cx: &mut Context<'_>, passed: usize) -> Taken {
    let Place { offset, line, .. } = cx.place;
    let rest = &cx.text[offset..];
    let length = memchr::memchr2(b'\n', b'\r', rest);
    let passed = passed + length.unwrap_or(rest.len());
    cx.state.mode = match length {
        _ if passed > limits::DOCUMENT => Mode::Stopped(Some(ReadError::on_line(
            line,
            limits::too_large("a line that is passed over", limits::DOCUMENT) + "; the rest is not read",
        ))),
        Some(_) => Mode::Lines,
        None => Mode::LongLine(passed),
    };
    let end = length.map(|length| length + 1 + usize::from(rest[length..].starts_with(b"\r\n")));
    Ok(Some(offset + end.unwrap_or(rest.len())).filter(|_| !rest.is_empty()))
}
