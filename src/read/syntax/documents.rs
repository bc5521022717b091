//! Bracketed documents within a stream.
//!
//! A value is taken whole if it can be. One that is too long or damaged for that is entered if it
//! holds records, so that memory stays flat and damage stays in its own record.

use std::sync::Arc;

use super::brackets::{Fault, Kind, Node, Parser, is_closer, is_opener, is_quote};
use super::damage::{self, HORIZON, Item, holds_records, lead, next_item, parse};
use super::objects::{self, Found};
use super::{object_trace, torn};
use crate::read::context::{Context, End, Taken};
use crate::read::error::ReadError;
use crate::read::hints::Hints;
use crate::read::limits;
use crate::read::line::{Class, Line, is_cell};
use crate::read::names::Name;
use crate::read::record::Record;
use crate::read::state::{Collection, Form, Mode};
use crate::read::stretch;

/// Room for the key that shows an object to have been closed too soon.
const NEXT_KEY: usize = 256;

/// The brackets of one line that are tried, such as those of `int grid[9][9] = {`.
const MOST_TRIES: usize = 8;

/// Where an item stands, which says how it is parsed and what it means if it holds no puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// Within a sentence, which ends at this offset.
    Prose(usize),
    /// On a line that may yet turn out to be plain text.
    Line,
    Brackets,
}

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let (text, indent) = (&line.text[..], line.indent());
    if text.get(indent).is_some_and(|&first| is_quote(first))
        && Parser::new(&cx.text[..line.span.end], line.offset(indent)).sees_key()
    {
        return take(cx, line.offset(indent), Setting::Line);
    }
    let mut passed = 0;
    for _ in 0..line.counts.get(Class::Opener).min(MOST_TRIES) {
        let Some(column) = (passed..text.len()).find(|&column| is_opener(text[column])) else { break };
        if text[..column].iter().filter(|&&character| is_cell(character)).count() >= stretch::SURELY_MEANT {
            break;
        }
        let setting = if opens_data(text, column) { Setting::Line } else { Setting::Prose(line.next) };
        if let Some(end) = take(cx, line.offset(column), setting)? {
            return Ok(Some(end));
        }
        // What lies within a bracket that opens the line has been looked at.
        if column == indent
            && setting == Setting::Line
            && text.get(column + 1).is_some_and(|&next| is_opener(next) || is_quote(next))
        {
            break;
        }
        passed = column + 1;
    }
    Ok(None)
}

/// Whether a bracket starts its line or follows an assignment or a function's name, and has data after it.
fn opens_data(text: &[u8], column: usize) -> bool {
    let after = text[column + 1..].trim_ascii_start();
    let word =
        after.iter().take(64).take_while(|character| character.is_ascii_alphanumeric() || **character == b'_').count();
    let has_data = match after {
        [] | [b'"' | b'\'' | b'0'..=b'9' | b'-' | b'.' | b'_' | b'#' | b'/' | b'%' | b'|', ..] => true,
        [first, ..] => {
            is_opener(*first)
                || damage::starts_like_puzzle(after)
                || matches!(&after[..word], b"null" | b"None" | b"NA" | b"nil")
                || after.get(word).is_some_and(|&next| b":\"".contains(&next) || is_opener(next))
        }
    };
    let value = text[..column].iter().rposition(|character| b"=:-".contains(character)).map_or(0, |sign| sign + 1);
    let before = text[value..column].trim_ascii();
    let is_call = !before.contains(&b' ')
        && !text[..column].ends_with(b" ")
        && before.len() < damage::SURELY_A_PUZZLE
        && !before.first().is_some_and(|&first| is_cell(first) || is_quote(first));
    let is_code = before.is_empty()
        || is_call
        || before.starts_with(b"new ")
        || before == b"return"
        || (value > 0 && before.ends_with(b","));
    has_data && is_code && text[..value].iter().filter(|&&character| is_cell(character)).count() <= 12
}

fn stack<'a>(cx: &'a mut Context<'_>) -> &'a mut [Collection] {
    if let Mode::Brackets(stack) = &mut cx.state.mode { stack } else { &mut [] }
}

pub fn step(cx: &mut Context<'_>) -> Taken {
    let text = &cx.text[..cx.text.len().min(cx.place.offset + limits::LINE)];
    let mut parser = Parser::new(text, cx.place.offset);
    let outer = stack(cx).last().cloned();
    let mut is_comma_due = outer.as_ref().is_some_and(|outer| outer.is_after_item && !outer.is_object);
    while let Some(next) = parser.peek() {
        let starts_item = outer.is_some() || is_opener(next) || is_quote(next);
        // A list with no comma between two lines was never one: its bracket is astray.
        if (parser.has_passed_line || cx.place.column == 0)
            && (outer.is_none() || is_comma_due && next != b',' && !is_closer(next))
        {
            cx.state.mode = Mode::Lines;
            let line_start = |end: usize| cx.place.offset + end + 1;
            return Ok(Some(
                memchr::memrchr2(b'\n', b'\r', &text[cx.place.offset..parser.at]).map_or(cx.place.offset, line_start),
            ));
        } else if is_closer(next) && outer.is_some() {
            parser.advance();
            if let Mode::Brackets(stack) = &mut cx.state.mode {
                stack.pop();
            }
            return past_item(cx, parser.at);
        } else if starts_item && !b",;|".contains(&next) {
            return take(cx, parser.at, Setting::Brackets);
        }
        is_comma_due = false;
        parser.advance();
    }
    if text.len() < cx.text.len() {
        return Ok(Some(if parser.at > cx.place.offset { parser.at } else { text.len() }));
    }
    cx.wait_unless(End::Ended)?;
    let is_told = stack(cx).iter().any(|collection| collection.is_damaged);
    let unclosed = outer
        .filter(|_| !is_told)
        .map(|outer| ReadError::on_line(outer.line, "the bracket opened here is never closed"));
    cx.state.mode = Mode::Stopped(unclosed);
    Ok(Some(text.len()))
}

/// Passes the comma and line end after an item, and leaves brackets if none is open at the end of the line.
fn past_item(cx: &mut Context<'_>, end: usize) -> Taken {
    let rest = &cx.text[end..];
    let length = rest.iter().take(HORIZON).take_while(|character| b" \t,;".contains(character)).count();
    let line_end = match rest[length..] {
        [] => cx.wait_unless(End::Ended).map(|()| 0)?,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    };
    match stack(cx).last_mut() {
        Some(outer) => outer.is_after_item = !rest[..length].contains(&b','),
        None => {
            cx.state.mode = if line_end > 0 || length == rest.len() { Mode::Lines } else { Mode::Brackets(Vec::new()) }
        }
    }
    Ok(Some(end + length + line_end))
}

fn take(cx: &mut Context<'_>, start: usize, setting: Setting) -> Taken {
    let outer = stack(cx).last().cloned().unwrap_or_default();
    let hints = cx.hints();
    let hints = Hints { shape: outer.shape.or(hints.shape), symbols: outer.symbols.or(hints.symbols), ..hints };
    let hints = outer.rules.as_ref().map_or(hints, |stated| stated.hints(hints));
    let reach = if let Setting::Prose(end) = setting { end - start } else { HORIZON };
    let mut item = parse(cx, start, reach, &outer);
    if let Setting::Prose(_) = setting {
        let found = if item.fault.is_none() { objects::find(cx, &item.node, &hints) } else { Vec::new() };
        let is_grid = |found: &Found<'_>| found.candidate.record.puzzle().is_some() && !found.candidate.is_doubtful;
        return if !found.is_empty() && found.iter().all(is_grid) { emit(cx, &item, found) } else { Ok(None) };
    }
    let is_long = |cx: &Context<'_>, item: &Item, reach: usize| match item.fault {
        Some(Fault::Short) if start + reach >= cx.text.len() => cx.wait_unless(End::Ended).map(|()| false),
        fault => Ok(fault == Some(Fault::Short)),
    };
    let is_json = item.node.kind == Kind::Object
        || setting == Setting::Brackets
        || item.node.items.first().is_none_or(|first| first.kind != Kind::Word);
    let mut is_too_long = is_long(cx, &item, reach)?;
    if is_too_long && is_json && !holds_records(cx, &item.node, &hints) {
        item = parse(cx, start, limits::DOCUMENT, &outer);
        is_too_long = is_long(cx, &item, limits::DOCUMENT)?;
    }
    if outer.line > 0 && cx.text.len() - item.end < NEXT_KEY {
        cx.wait_unless(End::Paused)?;
    }
    let Some(fault) = item.fault.or_else(|| damage::misplaced_bracket(cx, &item, &outer, &hints)) else {
        return whole(cx, &item, &outer, &hints, setting);
    };
    let is_enterable = stack(cx).len() < limits::NESTING
        && fault != Fault::TooDeep
        && !item.node.is_scalar()
        && is_opener(cx.text[item.node.span.start]);
    if is_enterable && holds_records(cx, &item.node, &hints) {
        return Ok(Some(enter(cx, &item.node, &outer, &hints)));
    }
    let past_limit = match fault {
        Fault::TooDeep => Some(format!("brackets may be nested at most {} levels deep", limits::NESTING)),
        Fault::TooMany => Some(limits::too_many("one record", "values")),
        _ => (is_too_long && is_json).then(|| limits::too_large("one record", limits::DOCUMENT)),
    };
    if let Some(cause) = past_limit {
        cx.state.mode = Mode::Stopped(Some(cx.error(start, cause)));
        return Ok(Some(start));
    }
    let has_keys = |node: &Node| damage::has_keys(cx.text, node);
    let is_record =
        has_keys(&item.node) || item.node.items.first().is_some_and(has_keys) || is_cell_by_cell(cx, &item.node);
    if setting == Setting::Line && !is_record {
        return Ok(None);
    }
    let next = next_item(cx, start, &outer)?;
    match fault {
        _ if outer.is_skipped => {}
        Fault::Broken(offset, cause) if offset < next => cx.refuse(offset, cause),
        _ => cx.refuse(start, "the bracket opened here is never closed"),
    }
    if let Some(outer) = stack(cx).last_mut() {
        (outer.is_damaged, outer.is_after_item) = (true, false);
    } else {
        cx.state.mode = Mode::Brackets(Vec::new());
    }
    Ok(Some(next))
}

/// Whether a list has a line for each cell, which plain text would not read.
fn is_cell_by_cell(cx: &Context<'_>, node: &Node) -> bool {
    let row = node.items.first().filter(|first| !first.is_scalar()).unwrap_or(node);
    row.items.len() >= 3
        && row.items.iter().take(4).all(|cell| cell.starts_row && cell.is_scalar() && cell.span.len() <= 4)
        && cx.text[node.span.start] == b'['
        && !std::ptr::eq(row, node)
}

fn whole(cx: &mut Context<'_>, item: &Item, outer: &Collection, hints: &Hints, setting: Setting) -> Taken {
    let (node, name) = (&item.node, Name::of(item.node.name(cx.text), cx.field_name()));
    let is_skipped = outer.is_skipped || name == Name::Solution;
    if name == Name::Rules && outer.is_object && !is_skipped {
        return rules_of_collection(cx, item, outer);
    }
    let mut found = if is_skipped { Vec::new() } else { objects::find(cx, node, hints) };
    let (written, text) = (&cx.text[node.span.clone()], cx.text);
    if setting == Setting::Brackets
        && outer.line == 0
        && node.kind != Kind::Object
        && cx.state.last_form == Some(Form::Unsolved)
    {
        found.retain(|found| !found.candidate.is_full());
    }
    if let (Some(outer), true) = (stack(cx).last_mut(), outer.is_object) {
        let said = hints.with_fields(
            if name == Name::Box { written } else { b"" },
            if name == Name::Symbols { written } else { b"" },
        );
        (outer.shape, outer.symbols) = (said.shape, said.symbols);
        found.retain(|found| !found.candidate.is_doubtful);
    }
    let is_one_line = memchr::memchr2(b'\n', b'\r', written).is_none();
    if setting == Setting::Line && node.kind == Kind::List {
        let is_mixed = node.items.iter().any(Node::is_scalar) && node.items.iter().any(|item| !item.is_scalar());
        let is_plainer = match &found[..] {
            // One row of a larger grid looks like a small puzzle.
            [only] if only.candidate.is_doubtful && is_one_line => {
                node.items.iter().all(|item| item.is_scalar() && !item.starts_row)
            }
            [only] if only.candidate.record.is_unreadable() => {
                (is_mixed || damage::has_cells_after(text, item.end))
                    && !is_one_line
                    && !is_cell_by_cell(cx, node)
                    && text[node.span.start] != b'('
            }
            found => {
                found.is_empty()
                    && (is_one_line
                        || node.items.iter().all(|item| item.kind == Kind::Word)
                        || text[node.span.start] != b'[')
            }
        };
        if is_plainer {
            return Ok(None);
        }
    }
    if found.is_empty() && !is_skipped {
        let is_json_line = setting == Setting::Line
            && is_one_line
            && written.starts_with(b"{\"")
            && cx.place_of(item.start).column == 0;
        if is_json_line || outer.has_puzzles && !outer.is_object {
            cx.refuse(
                item.start,
                if is_json_line { "this object holds no puzzle" } else { "this item of the list is not a puzzle" },
            );
        } else if setting == Setting::Line && (is_one_line || !written.starts_with(b"{") && !written.starts_with(b"["))
        {
            return Ok(None);
        }
    }
    emit(cx, item, found)
}

/// The `rules` of an object that is read member by member hold for the puzzles after them.
fn rules_of_collection(cx: &mut Context<'_>, item: &Item, outer: &Collection) -> Taken {
    let stated = objects::rules_in(cx, &item.node);
    if stated.has_rules() && outer.has_records {
        cx.refuse(item.start, "these rules come too late for the puzzles above, which were read without them");
    }
    if let Some(outer) = stack(cx).last_mut() {
        outer.rules = Some(Arc::new(stated));
    }
    past_item(cx, item.end)
}

fn emit(cx: &mut Context<'_>, item: &Item, mut found: Vec<Found<'_>>) -> Taken {
    if let [only] = &mut found[..]
        && torn::is_cut_off(cx, &item.node)
    {
        only.candidate.record = Record::unreadable(cx.error(item.node.span.start, torn::CUT_OFF));
    }
    if let (Some(_), [only]) = (&cx.trace, &found[..]) {
        cx.trace = object_trace::trace(cx, &item.node, only.node)
            .filter(|_| item.node.kind != Kind::Object || is_opener(cx.text[item.start]));
    }
    let text = cx.text;
    let spans_lines = found.first().is_some_and(|first| first.candidate.record.spans_lines);
    if let (Some(outer), false) = (stack(cx).last_mut(), found.is_empty()) {
        (outer.has_puzzles, outer.lead) = (true, lead(text, item.start));
    }
    stack(cx).iter_mut().for_each(|outer| outer.has_records |= !found.is_empty());
    let stated = stack(cx).last().and_then(|outer| outer.rules.clone());
    let end = past_item(cx, item.end)?;
    let line_goes_on = cx.state.mode == Mode::Brackets(Vec::new());
    for Found { mut candidate, .. } in found {
        stated.iter().for_each(|stated| stated.lay_on(&mut candidate.record));
        let form = if line_goes_on && !candidate.is_full() { Form::Unsolved } else { Form::Other };
        cx.emit(candidate.record, form);
    }
    if let Some(trace) = &mut cx.trace {
        (trace.spans_lines, trace.confirmations) = (spans_lines, usize::from(cx.state.mode != Mode::Lines));
    }
    Ok(end)
}

fn enter(cx: &mut Context<'_>, node: &Node, outer: &Collection, hints: &Hints) -> usize {
    let first_items = || {
        node.items
            .iter()
            .take(8)
            .filter(|item| objects::find(cx, item, hints).iter().any(|found| found.candidate.record.puzzle().is_some()))
    };
    let collection = Collection {
        line: cx.place_of(node.span.start).line,
        is_object: node.kind == Kind::Object && !damage::has_lost_first_brace(cx.text, node),
        is_skipped: outer.is_skipped || Name::of(node.name(cx.text), cx.field_name()) == Name::Solution,
        has_puzzles: first_items().count() * 2 > node.items.len().min(8),
        shape: outer.shape,
        symbols: outer.symbols,
        rules: outer.rules.clone(),
        ..Collection::default()
    };
    match &mut cx.state.mode {
        Mode::Brackets(stack) => stack.push(collection),
        mode => *mode = Mode::Brackets(vec![collection]),
    }
    node.span.start + 1
}
