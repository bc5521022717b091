//! What a player or a model has filled in, from a field of a record or from any text.

use super::choice::Finding;
use super::context::{Context, Scratch};
use super::run::CellRun;
use super::value::Value;
use super::{cells, lists, reply};
use crate::grid::Grid;
use crate::read::error::ReadError;
use crate::read::layout::{Hints, InputLayout};
use crate::read::record::{Content, Record};
use crate::read::syntax::characters::{Folded, LETTER, is, is_number};
use crate::read::syntax::json::Json;
use crate::read::syntax::listed;
use crate::read::syntax::tokens::{self, TEXT};

pub const NOTHING_TO_FILL: &str =
    "this puzzle is already full, so there was nothing to fill in; the puzzles and the attempts may be swapped";

pub const SEVERAL_GRIDS: &str =
    "its attempt holds several different grids; name one by its path, as in `attempt_field=responses.0`";

/// The lists and objects within one another that are looked into.
const DEEPEST_REPLY: usize = 8;

impl Record {
    /// Takes as its [attempt](Record::attempt) the grid that is the whole of some text, or else the last full one in it.
    /// If the text has answer tags, only what stands in them counts.
    pub fn read_attempt(&mut self, text: &str) {
        let (layout, mut scratch) = (InputLayout::default(), Scratch::default());
        add(&Context::new(&[], &[], &layout, &mut scratch, 0), self, Value::Text(text.as_bytes()));
    }

    /// Takes as its [attempt](Record::attempt) what a record of another input holds: that one's own attempt, or
    /// else its grid with any entries. A record that is no puzzle takes none.
    pub fn take_attempt(&mut self, other: &Self) {
        let text = other.extras.as_ref().and_then(|extras| extras.attempt_text.as_deref());
        let unread = |cause: String| Err(ReadError::on_line(other.line, cause));
        if let Some(cause) = other.cannot_be_judged() {
            return self.bar_from_judging(format!("in the attempts, on line {}: {cause}", other.line));
        } else if self.puzzle().is_some_and(Grid::is_full) && self.entries().is_none() {
            return self.bar_from_judging(NOTHING_TO_FILL);
        }
        match (text, other.attempt(), &other.content) {
            (Some(text), ..) => self.read_attempt(text),
            (_, Some(own), _) => self.set_attempt(own.cloned().map_err(ReadError::clone)),
            (.., Content::Unreadable(error)) => self.set_attempt(Err(ReadError::clone(error))),
            (.., Content::Status(status)) => self.set_attempt(unread(format!("it is the word `{status}`"))),
            (.., Content::Puzzle(_)) => self.set_attempt(other.progress().ok_or_else(ReadError::no_puzzle)),
        }
        if let Some(Err(error)) = self.extras.as_mut().and_then(|extras| extras.attempt.as_mut())
            && error.line() == 0
        {
            **error = error.moved_to(other.line, "");
        }
    }
}

/// Gives a record the attempt that one of its values holds.
pub fn add(cx: &Context<'_>, record: &mut Record, value: Value<'_>) {
    if record.puzzle().is_some_and(Grid::is_plain) && add_plain(cx, record, value).is_some() {
        return;
    }
    let Some(puzzle) = record.puzzle() else { return };
    let attempt = read(cx, puzzle, value);
    cx.equip(record);
    match attempt {
        Err(cause) if cause == SEVERAL_GRIDS => record.bar_from_judging(cause),
        _ => record.set_attempt(attempt.map_err(ReadError::whole)),
    }
}

/// The attempt at a puzzle that a value holds, or why it holds none.
pub fn read(cx: &Context<'_>, puzzle: &Grid, value: Value<'_>) -> Result<Grid, String> {
    let text = if value.is_set() { value.text() } else { Default::default() };
    let answer = reply::answer(&text).trim_ascii();
    match value {
        Value::Json(json) if !json.is_scalar() => in_json(cx, puzzle, json, 0),
        // A column of CSV may have a whole reply in JSON.
        _ if matches!(answer, [b'{', ..] | [b'[', b'{' | b'"', ..]) => {
            Json::parse(answer).map_or_else(|_| in_text(cx, puzzle, answer), |json| in_json(cx, puzzle, json, 0))
        }
        _ => in_text(cx, puzzle, answer),
    }
}

/// The grid that a list or an object is, or else the one that its parts hold.
fn in_json(cx: &Context<'_>, puzzle: &Grid, json: Json<'_>, depth: usize) -> Result<Grid, String> {
    if json.is_scalar() || depth == DEEPEST_REPLY {
        return in_text(cx, puzzle, reply::answer(&json.text()).trim_ascii());
    } else if let Some(Finding { record, .. }) = lists::grid(cx, json, &Hints::like(puzzle)) {
        return record.progress().ok_or_else(|| record.error().map_or("", ReadError::reason).to_owned());
    }
    let mut found: Option<Grid> = None;
    for part in reply::parts(json).into_iter().filter(|part| part.raw.len() >= puzzle.values().len()) {
        match in_json(cx, puzzle, part, depth + 1) {
            Ok(grid) if grid.values() == puzzle.values() => {}
            Ok(grid) if found.as_ref().is_none_or(|first| first.values() == grid.values()) => found = Some(grid),
            Err(cause) if cause != SEVERAL_GRIDS => {}
            _ => return Err(SEVERAL_GRIDS.to_owned()),
        }
    }
    found.ok_or_else(|| "it holds no full grid".to_owned())
}

/// Fills in 81 digits where they are to stand. Nothing for any other value.
fn add_plain(cx: &Context<'_>, record: &mut Record, value: Value<'_>) -> Option<()> {
    const BLANK: Option<Result<Grid, Box<ReadError>>> = Some(Ok(Grid::classic(&[0; 81])));
    let mut listed = [0; 81];
    let codes = match value {
        Value::Json(json) if json.is_list() => listed::classic_grid(json.raw, &mut listed).map(|_| &listed)?,
        Value::Json(Json { raw: [b'"', inner @ .., b'"'] }) => inner.try_into().ok()?,
        _ => value.raw().try_into().ok()?,
    };
    cx.equip(record);
    let attempt = &mut record.extras().attempt;
    *attempt = BLANK;
    cells::fill_classic(codes, attempt.as_mut()?.as_mut().ok()?.values_mut().try_into().ok()?).then_some(())
}

/// The grid that is the whole text, or else the last full one within it.
fn in_text(cx: &Context<'_>, puzzle: &Grid, text: &[u8]) -> Result<Grid, String> {
    let hints = Hints::like(puzzle);
    if text.len() == puzzle.values().len()
        && !text.iter().any(u8::is_ascii_whitespace)
        && let Ok(grid) = cells::read(text, None, &hints)
    {
        return Ok(grid);
    }
    let records = cx.records_within(text, &hints, false);
    let is_prose = has_prose(text, puzzle);
    if let ([only], false) = (&records[..], is_prose)
        && let Some(grid) = only.progress()
    {
        return Ok(grid);
    }
    let is_answer = |grid: &Grid| grid.is_full() && grid.shape().size() == puzzle.shape().size();
    let last_read = records.iter().rev().find_map(|record| Some((record.line, record.progress().filter(is_answer)?)));
    let last = last_read.into_iter().chain(last_run_of_symbols(text, puzzle)).max_by_key(|&(line, _)| line);
    let reason = |record: &Record| record.error().map_or("it holds no grid", ReadError::reason).to_owned();
    last.map(|(_, grid)| grid).ok_or_else(|| match &records[..] {
        _ if text.is_empty() => "it is empty".to_owned(),
        // What would be said of a damaged puzzle, such as that it has lost its leading zeros, does not apply.
        _ if is_number(text) && text.len() != puzzle.values().len() => {
            format!("{} cells, {} needed", text.len(), puzzle.values().len())
        }
        [only] if !is_prose => reason(only),
        [] if !is_prose => {
            let line = Folded::new(text);
            reason(&CellRun::new(cx, &line, 0..line.text.len(), &hints).read())
        }
        _ => "it holds no full grid".to_owned(),
    })
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|character| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn value_of(character: u8, puzzle: &Grid) -> Option<u8> {
    let place = puzzle.symbols().as_bytes().iter().position(|symbol| symbol.eq_ignore_ascii_case(&character))?;
    Some(place as u8 + 1)
}

/// Whether it has a word that is no part of a grid.
fn has_prose(text: &[u8], puzzle: &Grid) -> bool {
    let is_foreign = |&character: &u8| is(character, LETTER) && value_of(character, puzzle).is_none();
    let is_word = |word: &[u8]| word.iter().filter(|character| is_foreign(character)).count() > 1;
    words(text).any(|word| is_word(word) && tokens::code(word) == TEXT)
}

/// The last stretch between other words that is a grid's worth of symbols in whole rows, and the line that it ends on.
///
/// It finds what the forms of files do not, such as a grid that starts in mid-sentence or ends in a full stop.
fn last_run_of_symbols(text: &[u8], puzzle: &Grid) -> Option<(u64, Grid)> {
    let (shape, mut run, mut last) = (puzzle.shape(), Vec::new(), None);
    let (mut end, mut is_uneven) = (0, false);
    let mut close = |run: &mut Vec<u8>, end: u64, is_uneven: bool| {
        if run.len() == shape.cell_count() && !is_uneven {
            last = Some((end, puzzle.with_values(run)));
        }
        run.clear();
    };
    for (line, number) in text.split(|&character| character == b'\n').zip(1..) {
        for word in words(line) {
            let values: Option<Vec<u8>> = word.iter().map(|&character| value_of(character, puzzle)).collect();
            let is_whole_grid = word.len() == shape.cell_count();
            if values.is_none() || is_whole_grid {
                close(&mut run, end, std::mem::take(&mut is_uneven));
            }
            if let Some(values) = values {
                is_uneven |= number > end && !run.len().is_multiple_of(shape.size());
                run.extend(values);
                end = number;
            }
            if is_whole_grid {
                close(&mut run, end, false);
            }
        }
    }
    close(&mut run, end, is_uneven);
    last
}
