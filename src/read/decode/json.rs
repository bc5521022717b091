//! The records of JSON: objects, lists of them, and the documents of other programs.

use smallvec::SmallVec;

use super::apps::fpuzzles::record::{self as fpuzzles, FpuzzlesDocument};
use super::apps::{notebook, sudoku_maker, sudoku_pad};
use super::choice::{self, Finding};
use super::context::Context;
use super::value::{self, Member, Value};
use super::{attempt_field, kept, lists, literal, members, scope};
use crate::read::error::Fault;
use crate::read::layout::Hints;
use crate::read::limits;
use crate::read::names::{Role, is_one_of};
use crate::read::options::InputFormat;
use crate::read::record::Record;
use crate::read::syntax::characters::is_number;
use crate::read::syntax::json::{self, Entries, Entry, Json};
use crate::read::syntax::tokens;

/// A list with no more items than this may be one record: a row with its id and solution.
const MOST_ITEMS_IN_A_ROW: usize = 16;

type Members<'a> = SmallVec<[Member<'a>; 8]>;

/// Adds the records of a frame that starts as JSON. If `is_required`, it stands among records and is one.
pub fn read(cx: &Context<'_>, text: &[u8], hints: &Hints, is_required: bool, found: &mut Vec<Finding>) {
    let (first, is_required) = (found.len(), is_required && cx.layout.has_puzzles);
    let Err((at, cause)) = read_values(cx, text.trim_ascii(), hints, is_required, found) else { return };
    // Python's dictionaries, NumPy's arrays and JSON with comments start in the same way.
    let before_error = found.split_off(first);
    let is_literal = cx.layout.options.format != Some(InputFormat::Json) && literal::read(cx, text, hints, found);
    if !is_literal || found.len() == first && (is_required || tokens::is_full_of_cells(text) && !cx.is_in_code) {
        found.truncate(first);
        found.extend(before_error.into_iter().filter(|each| each.is_listed));
        found.push(Finding::sure(cx.refusal(at, cause)));
    }
}

fn read_values<'a>(
    cx: &Context<'_>,
    mut text: &'a [u8],
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) -> Result<(), Fault<'a>> {
    while !matches!(text, [] | [b',' | b';']) {
        let (first, mut entries) = (found.len(), Entries::new(text));
        if text.starts_with(b"{") {
            let members = entries.by_ref().map(|entry| entry.map(member)).collect::<Result<Members<'_>, _>>()?;
            object(cx, Json { raw: &text[..text.len() - entries.rest.len()] }, members, hints, is_required, found);
            text = entries.rest.trim_ascii_start();
            continue;
        }
        let (value, rest) = Json::split_first(text).inspect_err(|_| {
            // The records before a syntax error stand.
            let items: Vec<Json<'_>> =
                entries.map_while(Result::ok).map(|entry| entry.value).filter(|item| item.raw.len() > 80).collect();
            list_of_records(cx, &items, hints, found);
            found[first..].iter_mut().for_each(|each| each.is_listed = true);
        })?;
        cx.records_in_json(value, hints, found);
        found.extend(
            (is_required && found.len() == first).then(|| Finding::sure(cx.refusal(value.raw, "this is not a puzzle"))),
        );
        text = rest.trim_ascii_start();
        if !matches!(text, [] | [b'[' | b'{', ..] | [b',' | b';']) {
            return Err(json::syntax_error(text, "trailing characters"));
        }
    }
    Ok(())
}

/// Adds the records of one item or member of a long list or object. `wrapper` has the members around it that count.
pub fn read_entry(
    cx: &Context<'_>,
    text: &[u8],
    wrapper: &[u8],
    hints: &Hints,
    is_item: bool,
    found: &mut Vec<Finding>,
) {
    let entry = match is_item {
        true => Json::parse(text).map(|value| Entry { key: Json::NULL, value }),
        false => Entries::of_members(text).next().unwrap_or(Err(json::syntax_error(text, "expected a key"))),
    };
    let is_required = is_item && cx.layout.has_puzzles;
    match entry {
        Ok(Entry { value, .. }) if is_item && wrapper == b"{}" && value.is_object() => {
            object(cx, value, value.entries().map(member).collect(), hints, is_required, found);
        }
        Ok(entry) => {
            let members: Members<'_> = Json { raw: wrapper }.entries().chain([entry]).map(member).collect();
            members::read(cx, &members, text, hints, is_required, found);
            if is_item {
                found
                    .iter_mut()
                    .filter_map(|each| each.record.extras.as_mut())
                    .for_each(|extras| extras.fields.remove_first(members.len()));
            }
        }
        Err(_) => read(cx, text, hints, true, found),
    }
}

fn member(Entry { key, value }: Entry<'_>) -> Member<'_> {
    Member::new(key.text(), Value::Json(value))
}

impl Context<'_> {
    /// Adds the grids and records within a value.
    pub(super) fn records_in_json(&self, json: Json<'_>, hints: &Hints, found: &mut Vec<Finding>) {
        if self.nesting.get() == limits::NESTING {
            return found.push(Finding::sure(self.refusal(json.raw, limits::too_deep("brackets"))));
        }
        self.nesting.update(|depth| depth + 1);
        if json.is_scalar() {
            value::puzzles_in(self, Value::Json(json), hints, false, found);
        } else if json.is_object() {
            object(self, json, json.entries().map(member).collect(), hints, false, found);
        } else if let Some(grid) = lists::grid(self, json, hints) {
            found.push(grid);
        } else {
            list_of_records(self, &json.items().collect::<Vec<Json<'_>>>(), hints, found);
        }
        self.nesting.update(|depth| depth - 1);
    }
}

fn object<'a>(
    cx: &Context<'_>,
    json: Json<'a>,
    mut members: Members<'a>,
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    // Of two keys of one name, the last counts.
    let is_named = |member: &Member<'_>| !matches!(member.role, Role::Other | Role::Fact);
    while let Some(earlier) = (0..members.len().min(64)).find(|&index| {
        is_named(&members[index]) && members[index + 1..].iter().any(|later| later.name == members[index].name)
    }) {
        members.remove(earlier);
    }
    if members.len() == limits::VALUES {
        return found.push(Finding::sure(cx.refusal(json.raw, limits::too_many("an object", "values"))));
    }
    let is_flat =
        members.len() < 4 && members.iter().all(|member| member.value.is_scalar() && !is_number(&member.name));
    if is_flat || !read_special(cx, json, &members, hints, found) {
        members::read(cx, &members, json.raw, hints, is_required, found);
    }
}

/// Adds the records of an object that is a grid itself, or another program's document. False if it is neither.
fn read_special(
    cx: &Context<'_>,
    json: Json<'_>,
    members: &[Member<'_>],
    hints: &Hints,
    found: &mut Vec<Finding>,
) -> bool {
    let has = |name: &str| members.iter().any(|member| *member.name == *name.as_bytes());
    let is_asked_for = cx.field().is_none_or(|field| field == "grid");
    let sure =
        |read: Result<Record, Fault<'_>>| Finding::sure(read.unwrap_or_else(|(at, cause)| cx.refusal(at, cause)));
    if has("formatVersion") && sudoku_maker::is_document(json) {
        found.push(sure(sudoku_maker::read(cx, json)));
    } else if has("cells") && sudoku_pad::is_document(json) {
        found.push(sure(sudoku_pad::read(cx, json)));
    } else if has("cell_type") || has("cells") && has("nbformat") {
        notebook::read(cx, json, hints, found);
    } else if let Some(document) =
        (is_asked_for && has("grid")).then(|| FpuzzlesDocument::of(json)).flatten().filter(FpuzzlesDocument::is_variant)
    {
        let mut record = document.read(&|at| cx.line_of(at)).unwrap_or_else(|(at, cause)| cx.refusal(at, cause));
        members
            .iter()
            .filter(|member| member.role == Role::Rules)
            .for_each(|rules| scope::rules_in(cx, rules.value).lay_on(&mut record));
        attempt_field::add(cx, &mut record, members, usize::MAX);
        if cx.keeps_fields() {
            let holds_puzzle = |index: usize| {
                is_one_of(&members[index].name, &["grid"]) || fpuzzles::is_rule_key(&members[index].name)
            };
            kept::add_fields(cx, &mut record, members, &[], holds_puzzle);
        }
        found.push(Finding::sure(record));
    } else if !members.iter().any(|member| member.role == Role::Puzzle)
        && let Some(grid) = lists::grid(cx, json, hints)
    {
        found.push(grid);
    } else if members.len() > 1 && members.iter().all(|member| is_number(&member.name)) && cx.field().is_none() {
        // A data frame writes a column as an object with its row numbers for keys.
        list_of_records(cx, &json.items().collect::<Vec<Json<'_>>>(), hints, found);
    } else {
        return false;
    }
    true
}

/// Adds the records of a list that is no grid itself.
fn list_of_records(cx: &Context<'_>, items: &[Json<'_>], hints: &Hints, found: &mut Vec<Finding>) {
    if items.len() == limits::VALUES {
        return found
            .push(Finding::sure(cx.refusal(items[0].raw, limits::too_many("a list within one record", "values"))));
    }
    let (first, mut lacking) = (found.len(), Vec::new());
    for (index, &item) in items.iter().enumerate() {
        let before = found.len();
        cx.records_in_json(item, hints, found);
        lacking.extend((found.len() == before).then_some((before, index)));
    }
    let own = &found[first..];
    let is_chat = items.iter().all(|item| item.member(&["role", "from"]).is_some());
    let is_row = items.len() <= MOST_ITEMS_IN_A_ROW
        && !items.iter().any(|item| item.is_object())
        && !own.iter().any(|each| each.is_listed);
    if is_chat || is_row && own.iter().filter(|each| !each.is_solution()).count() == 1 && own.len() <= 2 {
        return choice::choose(found, first);
    }
    // Where most items are puzzles, one that is not keeps its place.
    let puzzles = own.iter().filter(|each| each.record.puzzle().is_some()).count();
    for &(place, index) in lacking.iter().rev().filter(|_| puzzles > 0 && lacking.len() * 2 < items.len()) {
        found.insert(
            place,
            Finding::sure(cx.refusal(items[index].raw, format!("item {} of this list is not a puzzle", index + 1))),
        );
    }
    if puzzles == 0 && found[first..].iter().all(|each| each.is_doubtful) {
        found.truncate(first + usize::from(found.len() > first));
    } else {
        found[first..].iter_mut().for_each(|each| each.is_listed = true);
    }
}
