//! The value of a column, key or attribute, and the puzzles in its text.

use std::borrow::Cow;

use super::apps::links::{self, Payload};
use super::apps::{iss, open_sudoku, solo};
use super::choice::{self, Finding};
use super::context::Context;
use super::run::CellRun;
use crate::read::layout::Hints;
use crate::read::names::{Role, is_one_of};
use crate::read::record::{Content, Record, RecordExtras};
use crate::read::rules::statement;
use crate::read::syntax::characters::{self, CELL, Folded, LETTER, Profile, SYMBOL};
use crate::read::syntax::json::Json;
use crate::read::syntax::tokens::{self, FEWEST_CELLS};
use crate::read::syntax::xml::Element;
use crate::read::syntax::{csv, programs};

/// A column, key or attribute of one record.
#[derive(Clone)]
pub struct Member<'a> {
    pub name: Cow<'a, [u8]>,
    pub role: Role,
    pub value: Value<'a>,
}

impl<'a> Member<'a> {
    pub fn new(name: impl Into<Cow<'a, [u8]>>, value: Value<'a>) -> Self {
        let name = name.into();
        Self { role: Role::of(&name), name, value }
    }
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a [u8]),
    /// The inside of a quoted field of CSV.
    Quoted(&'a [u8]),
    Json(Json<'a>),
    /// An element of XML that has more than text.
    Element(&'a Element<'a>),
}

impl<'a> Value<'a> {
    /// Where it stands.
    pub fn raw(self) -> &'a [u8] {
        match self {
            Self::Text(raw) | Self::Quoted(raw) | Self::Json(Json { raw }) => raw,
            Self::Element(element) => element.at,
        }
    }

    /// With its quotes and escapes undone.
    pub fn text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Quoted(text) if memchr::memchr(b'"', text).is_some() => csv::undouble_quotes(text).into(),
            Self::Text(text) | Self::Quoted(text) => text.into(),
            Self::Json(json) => json.text(),
            Self::Element(element) => {
                element.descendants().iter().flat_map(|each| each.text.bytes().chain([b'\n'])).collect()
            }
        }
    }

    pub fn is_set(self) -> bool {
        match self {
            Self::Json(json) => json.is_set(),
            Self::Element(_) => true,
            Self::Text(text) | Self::Quoted(text) => {
                let text = text.trim_ascii();
                text.len() > 5 || !is_one_of(text, &["", "false", "null", "none", "nan", "NA", "N/A", "[]", "{}"])
            }
        }
    }

    /// Whether it is text or a number, with no values within it.
    pub fn is_scalar(self) -> bool {
        match self {
            Self::Json(json) => json.is_scalar(),
            Self::Element(_) => false,
            _ => true,
        }
    }
}

/// The value at a path such as `a.b`, and the index of the member that it is in.
pub fn at_path<'a>(members: &[Member<'a>], path: &str) -> Option<(usize, Value<'a>)> {
    let position = |name: &str| {
        let exact = members.iter().rposition(|member| *member.name == *name.as_bytes());
        exact.or_else(|| members.iter().position(|member| is_one_of(&member.name, &[name])))
    };
    if let Some(index) = position(path) {
        return Some((index, members[index].value));
    }
    let (name, rest) = path.split_once('.')?;
    let index = position(name)?;
    let Value::Json(json) = members[index].value else { return None };
    let within = |json: Json<'a>, key: &str| {
        let only = || json.items().next().filter(|_| json.is_list() && json.items().nth(1).is_none());
        json.member(&[key])
            .or_else(|| json.items().nth(key.parse().ok().filter(|_| json.is_list())?))
            .or_else(|| only()?.member(&[key]))
    };
    Some((index, Value::Json(json.member(&[rest]).or_else(|| rest.split('.').try_fold(json, within))?)))
}

/// Adds the puzzles in the text of a value: the whole of it, or the grids within its prose.
///
/// If `is_required`, whatever else it holds is an error.
pub fn puzzles_in(cx: &Context<'_>, value: Value<'_>, hints: &Hints, is_required: bool, found: &mut Vec<Finding>) {
    if !is_required && value.raw().len() < FEWEST_CELLS - 1 && !tokens::is_rounded_number(value.raw()) {
        return;
    }
    let text = value.text();
    if let Some(grid) = cx.bare_grid(&text, hints).or_else(|| cx.bare_grid(&without_line_ends(&text, b"\n")?, hints)) {
        return found.push(Finding::sure(cx.record(value.raw(), Ok(grid))));
    }
    cx.anchor_at(value.raw());
    let line = Folded::new(&text);
    let (columns, profile) = (without_wrapping(&line.text), Profile::of(&line.text));
    let word = &line.text[columns.clone()];
    if let Some(coded) = profile.has(LETTER).then(|| coded(cx, word, value.raw(), is_required)).flatten() {
        return found.push(coded);
    }
    let has_lines = memchr::memchr2(b'\n', b'\r', text.trim_ascii()).is_some();
    let run = CellRun::new(cx, &line, columns, hints);
    let whole = if is_required { Some(Finding::sure(run.read())) } else { run.examine() };
    let is_read = whole.as_ref().is_some_and(|whole| whole.record.puzzle().is_some());
    let first = found.len();
    if (has_lines || !is_read && !profile.has_only(SYMBOL))
        && (characters::count(&line.text, CELL) >= 4 || text.starts_with(b"{\""))
    {
        // Prose is full of things that look like the start of a grid.
        let within = cx
            .records_within(&text, hints, false)
            .into_iter()
            .filter(|record| !matches!(record.content, Content::Status(_)));
        // Markup within text is an example, and gives way to any real record beside it.
        let is_example = characters::contains(&text, "\"/>");
        found.extend(
            within
                .map(|record| Finding { is_doubtful: is_example || record.error().is_some(), ..Finding::sure(record) }),
        );
        choice::choose(found, first);
    }
    match found.get_mut(first) {
        Some(best) if best.record.puzzle().is_some() => {
            let doubt = statement::doubt(&line.text).filter(|_| profile.has(LETTER) && !is_read);
            for each in &mut found[first..] {
                move_into_field(&mut each.record, cx.line_of(value.raw()));
                each.record.add_doubt(doubt.filter(|_| each.record.puzzle().is_some_and(|puzzle| !puzzle.has_rules())));
            }
        }
        Some(best)
            if !is_read
                && (has_lines && whole.is_some()
                    || text.starts_with(b"{\"") && (is_required || characters::contains(&text, "\"grid\""))) =>
        {
            *best = Finding::sure(cx.refusal(value.raw(), best.record.error().map_or("", |error| error.reason())));
            found.truncate(first + 1);
        }
        _ => {
            found.truncate(first);
            found.extend(whole);
        }
    }
}

/// The cells of nine rows of nine, with nothing but this line end after each.
pub fn without_line_ends(text: &[u8], end: &[u8]) -> Option<[u8; 81]> {
    let (text, pitch, mut cells) = (text.strip_suffix(end).unwrap_or(text), 9 + end.len(), [0; 81]);
    if text.len() != 8 * pitch + 9 {
        return None;
    }
    for (row, line) in cells.as_chunks_mut::<9>().0.iter_mut().zip(text.chunks(pitch)) {
        let (own, rest) = line.split_first_chunk()?;
        *row = *Some(own).filter(|_| rest.iter().zip(end).all(|(own, end)| own == end))?;
    }
    Some(cells)
}

/// A record of a field's text stands on that field's line, and the labels within the text are none of its fields.
fn move_into_field(record: &mut Record, line: u64) {
    record.relocate(|_| line, "");
    record.spans_lines = false;
    record.extras.iter_mut().for_each(|extras: &mut Box<RecordExtras>| extras.fields.clear());
}

/// A link, the text of ISS, an id of Solo or a list of OpenSudoku that is the whole value. A link that only names a
/// puzzle may be just its source.
fn coded(cx: &Context<'_>, word: &[u8], at: &[u8], is_required: bool) -> Option<Finding> {
    if programs::is_iss(word) && word.contains(&b'~') {
        return Some(Finding::sure(iss::read_one(cx, word)));
    }
    let Some(link) = links::find(word).next().filter(|link| link.columns.len() == word.len()) else {
        return solo::read_id(cx, word, at).or_else(|| open_sudoku::read(cx, word, at)).map(Finding::sure);
    };
    let record = (is_required || !matches!(link.payload, Payload::Name)).then(|| link.read(cx, at))?;
    Some(Finding::sure(record))
}

/// Spreadsheets keep a number as text behind an apostrophe, or as `="..."`.
fn without_wrapping(text: &[u8]) -> std::ops::Range<usize> {
    let has_space_blanks = text.len() == 81;
    let is_wrapping = |byte: &&u8| b"\"'=`".contains(byte) || (byte.is_ascii_whitespace() && !has_space_blanks);
    let start = text.iter().take_while(is_wrapping).count();
    start..text.len() - text[start..].iter().rev().take_while(is_wrapping).count()
}
