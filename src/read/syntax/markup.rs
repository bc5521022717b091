//! XML and HTML: puzzles in attributes, in text, and in tables. A step ends with each element that
//! is no part of running text, so that a document of any length streams.

use super::html_table::Tables;
use super::sheet;
use crate::read::apps::{ksudoku, open_sudoku};
use crate::read::attempt;
use crate::read::candidate::{self, Candidate};
use crate::read::cells;
use crate::read::context::{Context, End, Taken};
use crate::read::field::Value;
use crate::read::hints::Hints;
use crate::read::limits;
use crate::read::line::{self, Line};
use crate::read::names::{Name, is_one_of};
use crate::read::record::{Field, Record};
use crate::read::rules::Stated;
use crate::read::state::{Form, Mode};
use crate::read::stretch;
use crate::read::tags::{Event, Tag, events};

/// Elements within running text, and those of them that end a line.
const INLINE: &[&str] = &[
    "a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "sub", "sup", "img", "input", "cell", "br", "hr",
];
const LINES: &[&str] = &["br", "p", "div", "li", "row", "hr"];

/// Elements whose content is no markup, or no puzzle.
const UNREAD: &[&str] = &["script", "style", "svg"];

/// Text with fewer cells is about something else, even if it looks like the start of a grid.
const FEWEST_CELLS_IN_TEXT: usize = 30;

const DAMAGED_TAG: &str = "this tag has lost a quote or its end";

/// It is not known which puzzles they are for, so no more are read.
const RULES_APART: &str = "rules are read only from an attribute of the element that holds the puzzle's cells";

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let [b'<', rest @ ..] = line.trimmed() else { return Ok(None) };
    let name = &rest[..rest.iter().take_while(|character| character.is_ascii_alphanumeric()).count()];
    let is_tag = name.first().is_some_and(u8::is_ascii_alphabetic)
        && !name.starts_with(b"http")
        && !is_one_of(name, INLINE)
        && (rest.contains(&b'>') || rest.len() == name.len() || rest.contains(&b'='));
    if !is_tag && !matches!(rest, [b'?', ..] | [b'!', b'D' | b'd' | b'-', ..]) {
        return Ok(None);
    }
    cx.state.mode = Mode::Markup(Vec::new(), 0);
    Ok(Some(line.offset(line.indent())))
}

#[derive(Default)]
struct Unit {
    text: Vec<u8>,
    text_start: usize,
    is_in_row: bool,
    /// The text is that of an element whose name calls for a puzzle.
    is_named: bool,
    /// What the attributes of its element say of the text.
    said: Option<(Hints, Option<Stated>)>,
    tables: Tables,
}

pub fn step(cx: &mut Context<'_>) -> Taken {
    let origin = cx.place.offset;
    let rest = &cx.text[origin..cx.text.len().min(origin + limits::ELEMENT)];
    let mut unit = Unit::default();
    let mut from = 0;
    'tokenise: loop {
        for (event, span) in events(&rest[from..]) {
            let span = origin + from + span.start..origin + from + span.end;
            match event {
                Event::Text(text) => unit.add_text(&text, span.start),
                Event::Cut if cx.end == End::Ended && rest.len() < limits::ELEMENT => {
                    return Ok(Some(damaged_tag(cx, unit, span.start, cx.text.len())));
                }
                Event::Cut => {}
                Event::Start(tag) if is_unread(cx, &tag) => {
                    let closing = [b"</", &tag.name[..]].concat();
                    let after = &rest[span.end - origin..];
                    // A solution with no elements in it ends at the next end tag, however that is spelled.
                    let next_end = memchr::memchr(b'<', after).filter(|&next| after[next..].starts_with(b"</"));
                    let own_end = || after.windows(closing.len()).position(|part| part.eq_ignore_ascii_case(&closing));
                    let Some(length) = next_end.filter(|_| !is_one_of(&tag.name, UNREAD)).or_else(own_end) else {
                        break;
                    };
                    from = span.end - origin + length;
                    continue 'tokenise;
                }
                Event::Start(tag) => {
                    let repeat =
                        memchr::memmem::find(&cx.text[span.start + 1..span.end], &[b"<", &tag.name[..], b" "].concat());
                    if let Some(length) = repeat {
                        return Ok(Some(damaged_tag(cx, unit, span.start, span.start + 1 + length)));
                    }
                    if let Some(end) = start_element(cx, &mut unit, &tag, span)? {
                        return Ok(Some(end));
                    }
                }
                Event::End(name) => {
                    if end_element(cx, &mut unit, &name) {
                        // Going back to lines for each of many on one line would take quadratic time.
                        let next = cx.text[span.end..].trim_ascii_start().strip_prefix(b"<");
                        if cx.state.mode == Mode::Lines && next.is_some_and(|next| next.starts_with(&name)) {
                            cx.state.mode = Mode::Markup(Vec::new(), 0);
                        }
                        return Ok(Some(span.end));
                    }
                }
            }
            if let Some(cause) = unit.tables.past_limit() {
                cx.state.mode = Mode::Stopped(Some(cx.error(origin, cause)));
                return Ok(Some(origin));
            }
        }
        break;
    }
    if rest.len() == limits::ELEMENT {
        cx.state.mode =
            Mode::Stopped(Some(cx.error(origin, limits::too_large("one element's text or table", limits::ELEMENT))));
        return Ok(Some(origin));
    }
    cx.wait_unless(End::Ended)?;
    unit.flush(cx, b"");
    Ok(Some(cx.text.len()).filter(|_| !rest.is_empty()))
}

fn is_unread(cx: &Context<'_>, tag: &Tag) -> bool {
    let is_root = matches!(&cx.state.mode, Mode::Markup(root, _) if root.is_empty());
    !tag.closes_itself
        && (is_one_of(&tag.name, UNREAD) || (Name::of(&tag.name, cx.field_name()) == Name::Solution && !is_root))
}

/// A tag that has lost a quote or its end. The next one starts at `next`.
fn damaged_tag(cx: &mut Context<'_>, mut unit: Unit, start: usize, next: usize) -> usize {
    let is_within_table = unit.tables.is_open();
    unit.flush(cx, b"");
    if !is_within_table && cx.text[start..next].iter().any(u8::is_ascii_digit) {
        cx.refuse(start, DAMAGED_TAG);
    }
    next
}

fn has_cells_outside_quotes(tag: &Tag) -> bool {
    let cells = |text: &[u8]| text.iter().filter(|&&character| character.is_ascii_digit() || character == b'.').count();
    let is_astray = |(name, value): &(Vec<u8>, Vec<u8>)| {
        cells(name) >= cells::FEWEST_CELLS || (name.contains(&b'"') && cells(value) >= cells::FEWEST_CELLS)
    };
    tag.attributes.iter().any(is_astray)
}

/// Returns where the step ends, if it does.
fn start_element(cx: &mut Context<'_>, unit: &mut Unit, tag: &Tag, span: std::ops::Range<usize>) -> Taken {
    let is_running = is_one_of(&tag.name, INLINE) || is_one_of(&tag.name, LINES);
    let record = in_attributes(cx, tag, span.start);
    if unit.tables.is_open() {
        unit.tables.start(tag, cx.place_of(span.start).line);
        unit.tables.linked.extend(record);
        return Ok(None);
    }
    if !is_running && unit.has_rules() && unit.text.trim_ascii().len() < cells::FEWEST_CELLS {
        cx.state.mode = Mode::Stopped(Some(cx.error(span.start, RULES_APART)));
        return Ok(Some(span.start));
    }
    if !unit.text.trim_ascii().is_empty() && (!is_running || record.is_some()) {
        unit.flush(cx, b"");
        return Ok(Some(span.start));
    }
    if tag.name == b"ksudoku" {
        return ksudoku::read(cx, span.end);
    }
    if let Mode::Markup(root, depth) = &mut cx.state.mode
        && !is_running
        && !tag.closes_itself
        && (root.is_empty() || *root == tag.name)
    {
        (*root, *depth) = (if tag.name == b"tr" { b"table".to_vec() } else { tag.name.clone() }, *depth + 1);
    }
    unit.is_in_row |= tag.name == b"row";
    unit.add_text(
        tag.attribute("value").filter(|_| tag.name == b"cell").unwrap_or(if tag.name == b"br" { b"\n" } else { b"" }),
        span.start,
    );
    unit.is_named |= Name::of(&tag.name, cx.field_name()) == Name::Puzzle;
    if let Some(record) = record {
        cx.emit(record, Form::Other);
    } else if has_cells_outside_quotes(tag) {
        cx.refuse(span.start, DAMAGED_TAG);
    } else if tag.name != b"table" && ["box", "symbols", "rules"].iter().any(|name| tag.attribute(name).is_some()) {
        unit.said = Some(said_by(cx, tag, span.start));
        return Ok(None);
    } else if is_running
        || Name::of(&tag.name, cx.field_name()) == Name::Puzzle
        || unit.tables.start(tag, cx.place_of(span.start).line)
    {
        return Ok(None);
    }
    Ok(Some(span.end))
}

/// Returns whether the step ends.
fn end_element(cx: &mut Context<'_>, unit: &mut Unit, name: &[u8]) -> bool {
    if unit.tables.is_open() {
        unit.tables.end(name);
        if unit.tables.is_open() {
            return false;
        }
    }
    unit.is_in_row &= name != b"row";
    let last_line = unit
        .text
        .iter()
        .rev()
        .take_while(|&&character| character != b'\n')
        .take(stretch::SURELY_MEANT)
        .filter(|&&character| line::is_cell(character))
        .count();
    match name {
        b"cell" => unit.text.push(b'\t'),
        b"br" => {}
        _ if is_one_of(name, LINES) && last_line < stretch::SURELY_MEANT => unit.text.push(b'\n'),
        _ if is_one_of(name, INLINE) => {}
        _ => {
            unit.flush(cx, name);
            if let Mode::Markup(root, depth @ 1..) = &mut cx.state.mode
                && root == name
            {
                *depth -= 1;
                if *depth == 0 {
                    cx.state.mode = Mode::Lines;
                }
            }
            return true;
        }
    }
    false
}

impl Unit {
    fn has_rules(&self) -> bool {
        matches!(&self.said, Some((_, Some(stated))) if stated.has_rules())
    }

    fn add_text(&mut self, text: &[u8], offset: usize) {
        let is_layout = text.trim_ascii().is_empty() && text.len() != 1 || text == b"\n" && self.text.ends_with(b"\n");
        if self.tables.is_open() {
            self.tables.add_text(text);
        } else if !(is_layout && (self.is_in_row || self.text.is_empty() || self.text.ends_with(b"\n"))) {
            self.text_start = if self.text.is_empty() { offset } else { self.text_start };
            self.text.extend_from_slice(text);
        }
    }

    /// Reads the text and tables so far. `name` is that of the element which they end.
    fn flush(&mut self, cx: &mut Context<'_>, name: &[u8]) {
        let is_named = self.is_named || Name::of(name, cx.field_name()) == Name::Puzzle;
        let is_root = matches!(&cx.state.mode, Mode::Markup(root, _) if root == name);
        let is_wanted = is_named || (cx.field_name().is_none() && (is_root || Name::of(name, None) != Name::Solution));
        let (mut records, (hints, stated)) = (Vec::new(), self.said.take().unwrap_or((cx.hints(), None)));
        if is_one_of(name, &["rules", "rule"]) && Stated::of_field([(&self.text[..], 1)]).has_rules() {
            cx.state.mode = Mode::Stopped(Some(cx.error(self.text_start, RULES_APART)));
        } else if self.text.trim_ascii().len() >= cells::FEWEST_CELLS && is_wanted {
            let first_line = cx.place_of(self.text_start).line;
            let within = cx.read_within(&self.text, &hints, None).into_iter();
            records.extend(within.map(|record| record.starting_at(first_line)));
            if !is_named
                && self.text.iter().filter(|character| character.is_ascii_digit() || **character == b'.').count()
                    < FEWEST_CELLS_IN_TEXT
            {
                records.retain(|record| record.puzzle().is_some());
            } else if records.is_empty() && is_named {
                let value = Value { text: self.text.trim_ascii(), offset: self.text_start };
                let has_cells = value.text.iter().all(|&character| line::is_cell(character));
                records.extend(value.puzzle(cx, &hints, has_cells).map(|found| found.record));
            }
            stated.iter().for_each(|stated| records.iter_mut().for_each(|record| stated.lay_on(record)));
        }
        if self.is_named
            && Name::of(name, cx.field_name()) == Name::Puzzle
            && self.text.trim_ascii().is_empty()
            && self.tables.is_empty()
        {
            records.push(Record::unreadable(cx.error(cx.place.offset, "the puzzle's element is empty")));
        }
        let (tables, linked) = self.tables.finish();
        records.extend(tables.iter().flat_map(|rows| sheet::read(cx, rows, "")));
        if records.is_empty() {
            records = linked;
        }
        records.into_iter().for_each(|record| cx.emit(record, Form::Other));
    }
}

/// The attributes `box`, `symbols` and `rules`.
fn said_by(cx: &Context<'_>, tag: &Tag, offset: usize) -> (Hints, Option<Stated>) {
    let hints =
        cx.hints().with_fields(tag.attribute("box").unwrap_or_default(), tag.attribute("symbols").unwrap_or_default());
    let stated = tag.attribute("rules").map(|rules| Stated::of_field([(rules, cx.place_of(offset).line)]));
    (stated.as_ref().map_or(hints, |stated| stated.hints(hints)), stated)
}

fn in_attributes(cx: &Context<'_>, tag: &Tag, offset: usize) -> Option<Record> {
    let (hints, stated) = said_by(cx, tag, offset);
    let read = |(name, text): &(Vec<u8>, Vec<u8>)| {
        let value = Value { text, offset };
        match Name::of(name, cx.field_name()) {
            Name::Puzzle => value.puzzle(cx, &hints, true).map(|found| Candidate {
                is_doubtful: found.record.is_unreadable() && text.len() < cells::FEWEST_CELLS,
                ..found
            }),
            _ if cx.field_name().is_some() => None,
            _ if tag.name == b"game" && name == b"data" => {
                open_sudoku::read(cx, &value).map(Candidate::sure).or_else(|| value.puzzle(cx, &hints, true))
            }
            Name::Solution | Name::Rules => None,
            _ => value.puzzle(cx, &hints, false).filter(|found| {
                !found.is_doubtful
                    && (found.record.puzzle().is_some() || text.iter().all(|&character| line::is_cell(character)))
            }),
        }
    };
    let mut found: Vec<(usize, Candidate)> = tag
        .attributes
        .iter()
        .enumerate()
        .filter_map(|(index, attribute)| Some((index, read(attribute)?)))
        .collect::<Vec<_>>();
    found.retain(|(_, found)| !found.is_doubtful);
    let (chosen, Candidate { mut record, .. }) =
        found.swap_remove(candidate::choose(found.iter().map(|(_, found)| found))?);
    record.doubt_box(tag.attribute("box").unwrap_or_default());
    stated.iter().for_each(|stated| stated.lay_on(&mut record));
    let attempt = cx.options.attempt.position(tag.attributes.iter().map(|(name, _)| name.as_slice()));
    if let Some(index) = attempt.filter(|&index| index != chosen && cx.wants_attempt_of(&record)) {
        attempt::add(cx, &mut record, &tag.attributes[index].1);
    }
    if cx.keeps_fields() {
        let field = |(index, (name, text)): (usize, &(Vec<u8>, Vec<u8>))| Field {
            holds_puzzle: index == chosen,
            ..Field::new(name, text)
        };
        record.extras().fields = tag.attributes.iter().enumerate().map(field).collect::<Vec<_>>();
    }
    Some(record.relocated(|_| cx.place_of(offset).line, ""))
}
