//! Rules on lines above a grid. They wait in the reader's state, and the next record takes them.

use std::sync::Arc;

use crate::grid::Rule;
use crate::read::cells::FEWEST_CELLS;
use crate::read::context::{Context, Taken, Wait};
use crate::read::limits;
use crate::read::line::{self, Class, Line};
use crate::read::rules::statement::{self, Head};
use crate::read::rules::{Stated, is_evident_map, labels};

/// Room for the largest map with a frame and empty lines, or for a rule or sums that go on and on.
const MOST_LINES_IN_A_STATEMENT: usize = 128;

/// A rule and the lines that go on with it.
struct Statement {
    text: String,
    is_prose: bool,
    next: usize,
}

fn text(line: &Line<'_>) -> String {
    String::from_utf8_lossy(&line.text).into_owned()
}

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if !may_be_statement(line) && cx.state.pending.is_none() {
        return Ok(None);
    }
    let earlier = cx.state.pending.clone().unwrap_or_default();
    let Some(mut statement) = statement_on(cx, line, &earlier)? else { return Ok(None) };
    let (mut stated, mut start) = (Arc::unwrap_or_clone(earlier), line.span.start);
    loop {
        let first = cx.place_of(start).line;
        match statement.is_prose {
            true => stated.has_prose |= !statement.text.is_empty(),
            false => stated.add(&statement.text, |ends| first + ends),
        }
        start = statement.next;
        while let Ok(Some(empty)) = cx.line(start)
            && empty.trimmed().is_empty()
            && cx.line(empty.next).is_ok_and(|below| below.is_some_and(|below| is_statement(cx, &below, &stated)))
        {
            start = empty.next;
        }
        // One step for many rules saves copying those so far for each.
        let below = cx.line(start).ok().flatten().filter(|below| below.next - line.span.start < limits::LINE);
        let Some(Ok(Some(next))) = below.map(|below| statement_on(cx, &below, &stated)) else { break };
        statement = next;
    }
    cx.state.pending = Some(Arc::new(stated));
    Ok(Some(start))
}

/// Most titles are passed at a glance: without a colon, a rule has no digits but those of its cells.
fn may_be_statement(line: &Line<'_>) -> bool {
    line.counts.letters() >= 3
        && (line.counts.get(Class::Drawing) > 0
            || line.counts.get(Class::Digit) == 0
            || statement::has_place(&line.text))
}

fn is_statement(cx: &Context<'_>, line: &Line<'_>, earlier: &Stated) -> bool {
    matches!(statement_on(cx, line, earlier), Ok(Some(_)))
}

fn statement_on(cx: &Context<'_>, line: &Line<'_>, earlier: &Stated) -> Result<Option<Statement>, Wait> {
    let has_cells = || {
        line::words(&line.text, line::is_spacing)
            .any(|word| line.text[word].iter().filter(|&&each| line::is_cell(each)).count() >= FEWEST_CELLS - 1)
    };
    let has_colon = line.counts.get(Class::Drawing) > 0;
    if line.counts.letters() < 2 || line.span.len() > limits::LINE || (!has_colon && has_cells()) {
        return Ok(None);
    }
    let written = text(line);
    let own = statement::tidy(&written);
    let (head, rest) = statement::head(own).map_or((None, own), |(head, rest)| (Some(head), rest));
    let found = |text: &str, is_prose: bool| Statement { text: text.to_owned(), is_prose, next: line.next };
    let with_cells = |text: &str| with_more(cx, found(text, false), statement::is_more_cells).map(Some);
    match head {
        _ if earlier.has_rules() && statement::lacks_name(own) && !has_cells() => Ok(Some(found(own, false))),
        _ if line.counts.letters() < 3 || !own.starts_with(|first: char| first.is_ascii_alphabetic()) => Ok(None),
        Some(Head::List) if statement::is_prose(rest) => Ok((!has_cells()).then(|| found(statement::tidy(rest), true))),
        Some(Head::List) => with_cells(rest),
        Some(Head::Regions | Head::Cages) => with_rows(cx, found(own, false), labels(rest).len()),
        Some(Head::Sums) if rest.contains('=') || earlier.has_cage_map() => {
            let is_sums = |text: &str| {
                text.split_once('=').is_some_and(|(cage, _)| (1..=3).contains(&cage.trim().len()) && cage != "+")
            };
            with_more(cx, found(own, false), is_sums).map(Some)
        }
        Some(Head::Sums) => Ok(None),
        None if has_cells() && !own.contains(';') => Ok(None),
        None => {
            // A heading that lacks its colon is a title, unless rules or a map plainly follow.
            let (first, after) = own.split_once([' ', '\t']).unwrap_or((own, ""));
            match statement::head_named(first) {
                Some(Head::List) if statement::is_rule_line(after, false) || after.parse::<Rule>().is_ok() => {
                    with_cells(after)
                }
                Some(Head::Regions | Head::Cages) if !statement::is_rule_line(own, earlier.has_rules()) => {
                    let map = with_rows(cx, found(&format!("{first}:{after}"), false), labels(after).len())?;
                    Ok(map.filter(|map| is_evident_map(&map.text[first.len() + 1..])))
                }
                _ if statement::is_rule_line(own, earlier.has_rules()) => with_cells(own),
                _ if statement::is_name_alone(own) => Ok(with_cells(own)?.filter(|rule| rule.next > line.next)),
                _ => Ok(None),
            }
        }
    }
}

/// Adds the lines under a statement that go on with it.
fn with_more(cx: &Context<'_>, mut statement: Statement, goes_on: fn(&str) -> bool) -> Result<Statement, Wait> {
    for _ in 0..MOST_LINES_IN_A_STATEMENT {
        let Some(below) = cx.line(statement.next)? else { break };
        let written = text(&below);
        if !goes_on(statement::tidy(&written)) || statement.text.len() > limits::LINE {
            break;
        }
        statement.text.extend(["\n", statement::tidy(&written)]);
        statement.next = below.next;
    }
    Ok(statement)
}

/// Adds the rows of a map, which has `own` labels on the line of its name. Nothing if those are no map.
fn with_rows(cx: &Context<'_>, statement: Statement, own: usize) -> Result<Option<Statement>, Wait> {
    let (mut whole, mut next) = (statement.text, statement.next);
    // The width of each row, and where it ends in the text and in the input.
    let mut rows: Vec<(usize, usize, usize)> = Vec::from_iter((own > 0).then_some((own, whole.len(), next)));
    let (name_end, name_next, mut band) = (whole.len(), next, None);
    for _ in 0..MOST_LINES_IN_A_STATEMENT {
        if rows.len() >= height(&rows) {
            break;
        }
        let Some(below) = cx.line(next)? else { break };
        // A gap that parts no bands ends a map that lacks a row, which must not take its grid's first.
        if let (true, Some(&(width, ..))) = (below.trimmed().is_empty(), rows.first()) {
            let band = *band.get_or_insert(rows.len());
            if !rows.len().is_multiple_of(band) || !(width.is_multiple_of(band) || band * 2 < width) {
                break;
            }
        }
        let written = if below.trimmed().starts_with(b"# ") { String::new() } else { text(&below) };
        let row = labels(statement::tidy(&written));
        if written.contains(':') && !row.is_empty() || rows.first().is_some_and(|first| row.len() > 2 * first.0) {
            break;
        }
        whole.extend(["\n", &row.join(" ")]);
        next = below.next;
        rows.extend((!row.is_empty()).then_some((row.len(), whole.len(), next)));
    }
    let as_wide = rows.iter().take(3).filter(|row| row.0 == rows[0].0).count();
    match rows.first() {
        Some(&(1..FEWEST_CELLS, ..)) if own > 0 && as_wide < 3 => return Ok(None),
        Some(&(16 | 25, ..)) if as_wide < 3 => rows.truncate(1),
        _ => {}
    }
    let (_, end, next) = rows.last().copied().unwrap_or((0, name_end, name_next));
    whole.truncate(end);
    Ok(Some(Statement { text: whole, is_prose: false, next }))
}

/// The rows that a map needs, as far as its first ones show. A line of 16 or 25 may be a row or a whole map.
fn height(rows: &[(usize, usize, usize)]) -> usize {
    match *rows {
        [(26.., ..), ..] => 1,
        [(first @ (16 | 25), ..), (second, ..), ..] if first != second => 1,
        [(first, ..), (second, ..), (third, ..), ..] => {
            if second == third {
                second
            } else {
                first
            }
        }
        _ => 3,
    }
}
