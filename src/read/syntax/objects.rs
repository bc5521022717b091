//! Which of the values in brackets are records, and which member of an object is its puzzle.

use super::brackets::{Kind, Node};
use super::lists::Lists;
use crate::grid::Status;
use crate::read::apps::fpuzzles::record::{Document, is_rule_key};
use crate::read::apps::links;
use crate::read::attempt;
use crate::read::candidate::{self, Candidate};
use crate::read::context::Context;
use crate::read::error::ReadError;
use crate::read::field::Value;
use crate::read::hints::Hints;
use crate::read::line::{self, Class, Counts};
use crate::read::names::{LIKELY_PUZZLE, Name, is_one_of};
use crate::read::record::{Content, Doubt, Field, Record};
use crate::read::rules::Stated;
use crate::read::rules::keys::{self, Meaning};

pub struct Found<'n> {
    pub candidate: Candidate,
    /// The value that has the cells.
    pub node: &'n Node,
    /// It is a grid and no more, so that the object around it is its record.
    is_bare: bool,
    /// It came out of a list of records.
    is_listed: bool,
    /// It stands under the key that the user named.
    is_asked_for: bool,
}

impl<'n> Found<'n> {
    fn bare(candidate: Candidate, node: &'n Node) -> Self {
        Self { candidate, node, is_bare: true, is_listed: false, is_asked_for: false }
    }

    fn is_sure(&self) -> bool {
        !self.candidate.is_doubtful
    }
}

fn refusal<'n>(cx: &Context<'_>, node: &'n Node, cause: String) -> Vec<Found<'n>> {
    let candidate = Candidate::sure(Record::unreadable(cx.error(node.span.start, cause)));
    vec![Found { is_bare: false, ..Found::bare(candidate, node) }]
}

/// The records within a value.
pub fn find<'n>(cx: &Context<'_>, node: &'n Node, hints: &Hints) -> Vec<Found<'n>> {
    within(cx, node, hints, None)
}

fn within<'n>(cx: &Context<'_>, node: &'n Node, hints: &Hints, size: Option<usize>) -> Vec<Found<'n>> {
    let grid = match node.kind {
        Kind::Word | Kind::String if node.span.len() < 7 => None,
        Kind::Word | Kind::String => {
            Value { text: &node.text(cx.text), offset: node.span.start }.puzzle(cx, hints, false)
        }
        _ => Lists { cx, hints }.grid(node, size),
    };
    match (grid, node.kind) {
        (Some(candidate), _) => vec![Found::bare(candidate, node)],
        (None, Kind::List) => of_list(cx, node, hints),
        // pandas writes a column as an object whose keys are the row numbers.
        (None, Kind::Object)
            if node.items.len() > 2 && node.items.iter().all(|item| line::is_number(item.name(cx.text))) =>
        {
            of_list(cx, node, hints)
        }
        (None, Kind::Object) => of_object(cx, node, hints),
        _ => Vec::new(),
    }
}

fn of_list<'n>(cx: &Context<'_>, node: &'n Node, hints: &Hints) -> Vec<Found<'n>> {
    let mut hints = *hints;
    let find_next = |item: &'n Node| {
        let found = find(cx, item, &hints);
        hints =
            found.last().and_then(|last| last.candidate.record.puzzle()).map_or(hints, |puzzle| hints.after(puzzle));
        found
    };
    let mut by_item: Vec<Vec<Found<'n>>> = node.items.iter().map(find_next).collect::<Vec<_>>();
    let with_puzzles = by_item.iter().filter(|found| !found.is_empty()).count();
    let grids = || by_item.iter().flatten();
    // A puzzle and a full grid are one record, with or without an id beside them, and so is a chat about them.
    let is_conversation = node.items.iter().all(|item| at_path(cx.text, item, "role").is_some());
    if with_puzzles == 2
        && (is_conversation || grids().all(|found| found.is_bare))
        && grids().filter(|found| found.candidate.is_full()).count() == 1
    {
        return by_item
            .into_iter()
            .flatten()
            .filter(|found| !found.candidate.is_full())
            .map(|found| Found { is_bare: false, ..found })
            .collect::<Vec<_>>();
    }
    // In a list that is mostly puzzles, each other item keeps its place as a damaged one.
    if with_puzzles >= (by_item.len() - with_puzzles).max(2)
        && grids().any(|found| found.candidate.record.puzzle().is_some())
    {
        for (index, found) in by_item.iter_mut().enumerate().filter(|(_, found)| found.is_empty()) {
            *found = refusal(cx, &node.items[index], format!("item {} of this list is not a puzzle", index + 1));
        }
    }
    let is_call = cx.text[node.span.start] == b'(' && with_puzzles == 1;
    by_item
        .into_iter()
        .flatten()
        .map(|found| if is_call { found } else { Found { is_bare: false, is_listed: true, ..found } })
        .collect::<Vec<_>>()
}

/// The member at a path such as `a.b`, or with just that name.
fn at_path<'n>(text: &[u8], node: &'n Node, path: &str) -> Option<&'n Node> {
    let member = |name: &str| {
        node.items
            .iter()
            .find(|item| is_one_of(item.name(text), &[name]))
            .or_else(|| node.items.get(name.parse::<usize>().ok().filter(|_| node.kind == Kind::List)?))
    };
    let in_only_item = || {
        node.items
            .first()
            .filter(|_| node.kind == Kind::List && node.items.len() == 1)
            .and_then(|only| at_path(text, only, path))
    };
    member(path)
        .or_else(|| path.split_once('.').and_then(|(name, rest)| at_path(text, member(name)?, rest)))
        .or_else(in_only_item)
}

/// A value whose name calls for a puzzle. A short one is a number or a title, unless the user named it.
fn of_named<'n>(cx: &Context<'_>, object: &Node, node: &'n Node, hints: &Hints, size: Option<usize>) -> Vec<Found<'n>> {
    let counts = Counts::of(&cx.text[node.span.start..if node.is_scalar() { node.span.end } else { node.span.start }]);
    let is_link =
        || links::find(&cx.text[node.span.clone()]).next().is_some_and(|link| link.columns.len() == node.span.len());
    let is_required = (node.is_scalar() && counts.get(Class::Lower) > 0 && is_link())
        || cx.field_name().is_some()
        || (counts.cells() > 12 && counts.cells() > 2 * counts.get(Class::Lower));
    if !node.is_scalar() || !is_required || is_unset(cx.text, node) {
        return within(cx, node, hints, size);
    }
    let others = object.items.iter().filter(|other| other.is_scalar());
    let others: Vec<Value<'_>> =
        others.map(|other| Value { text: &cx.text[other.span.clone()], offset: other.span.start }).collect::<Vec<_>>();
    let record = Value { text: &node.text(cx.text), offset: node.span.start }.puzzle_beside(&others, cx, hints);
    vec![Found::bare(Candidate::sure(record), node)]
}

fn is_unset(text: &[u8], node: &Node) -> bool {
    matches!(&text[node.span.clone()], b"[]" | b"false" | b"null" | b"None" | b"")
}

fn of_object<'n>(cx: &Context<'_>, node: &'n Node, hints: &Hints) -> Vec<Found<'n>> {
    let text = cx.text;
    let names: Vec<Name> = node.items.iter().map(|item| Name::of(item.name(text), None)).collect::<Vec<_>>();
    let named =
        |wanted: Name| node.items.iter().zip(&names).filter(move |(_, name)| **name == wanted).map(|(item, _)| item);
    let scalar = |wanted: Name| named(wanted).next().map_or(&[][..], |item| &text[item.span.clone()]);
    let stated =
        named(Name::Rules).next().filter(|_| cx.field_name() != Some("rules")).map(|member| rules_in(cx, member));
    let hints = hints.with_fields(scalar(Name::Box), scalar(Name::Symbols));
    let hints = &stated.as_ref().map_or(hints, |stated| stated.hints(hints));
    let has_rules = stated.as_ref().is_some_and(Stated::has_rules);
    let size = at_path(text, node, "size").and_then(|size| line::number(&text[size.span.clone()]));
    let is_asked_for = |field: &str| {
        field == "grid" || field.rsplit('.').next().is_some_and(|last| is_one_of(node.name(text), &[last]))
    };
    let document = Document::of(text, node).filter(Document::is_variant);
    let variant = document.as_ref().filter(|_| cx.field_name().is_none_or(is_asked_for));
    let mut found: Vec<Found<'n>> = match (&variant, cx.field_name()) {
        (Some(variant), field) => {
            let read = variant.read(&|offset| cx.place_of(offset).line);
            let record = read.unwrap_or_else(|(offset, cause)| Record::unreadable(cx.error(offset, cause)));
            let found = Found::bare(Candidate::sure(record), at_path(text, node, "grid").unwrap_or(node));
            vec![Found { is_asked_for: field.is_some(), ..found }]
        }
        (None, Some(field)) => of_field(cx, node, field, hints, size),
        (None, None) => {
            named(Name::Puzzle).flat_map(|member| of_named(cx, node, member, hints, size)).collect::<Vec<_>>()
        }
    };
    let attempt = attempt_member(cx, node);
    if found.is_empty() {
        let is_other = |name: Name| {
            name != Name::Solution
                && name != Name::Puzzle
                && !(has_rules && name == Name::Rules)
                && cx.field_name().is_none()
        };
        let is_attempt = |member: &Node| attempt.is_some_and(|attempt| std::ptr::eq(attempt, member));
        let others = node.items.iter().zip(&names).filter(|(member, name)| is_other(**name) && !is_attempt(member));
        found = others.flat_map(|(member, _)| within(cx, member, hints, size)).collect::<Vec<_>>();
        let is_no_puzzle = |found: &Found<'_>| {
            found.candidate.is_full() || (!found.is_sure() && found.candidate.record.is_unreadable())
        };
        if found.iter().all(is_no_puzzle) {
            let solutions: Vec<Found<'n>> =
                named(Name::Solution).flat_map(|member| find(cx, member, hints)).collect::<Vec<_>>();
            let is_lost = |member: &Node| is_unset(text, member) && is_one_of(member.name(text), LIKELY_PUZZLE);
            let has_place_for_one = named(Name::Puzzle).next().is_some() || node.items.iter().any(is_lost);
            let has_solution_alone = !solutions.is_empty() && found.is_empty() && node.items.len() > 1;
            if has_solution_alone || (has_place_for_one && found.len() + solutions.len() > 0) {
                found = refusal(cx, node, "this record has a solution but no puzzle".to_owned());
            } else if found.is_empty() {
                found = solutions;
            }
        }
    }
    // Other programs have a `status` too.
    let is_ours = || node.items.len() == 1 || at_path(text, node, "source").or(at_path(text, node, "line")).is_some();
    if let (true, Some(status)) = (found.is_empty(), Status::from_word(scalar(Name::Status)).filter(|_| is_ours())) {
        found.push(Found::bare(Candidate::sure(cx.record(node.span.start, Content::Status(status))), node));
    }
    let mut records = records_among(found);
    let own_box =
        named(Name::Box).next().filter(|member| !is_unset(text, member)).map(|member| &text[member.span.clone()]);
    records.iter_mut().for_each(|found| found.candidate.record.doubt_box(own_box.unwrap_or_default()));
    if let Some(stated) = stated {
        records.iter_mut().for_each(|found| stated.lay_on(&mut found.candidate.record));
        if records.is_empty()
            && stated.has_places()
            && named(Name::Puzzle).next().is_none()
            && cx.field_name().is_none()
        {
            let candidate = Candidate::sure(stated.without_grid(*hints));
            records.extend(
                named(Name::Rules).next().map(|member| Found { is_bare: false, ..Found::bare(candidate, member) }),
            );
        }
    }
    let mut keys_read = Vec::new();
    if document.is_none() && !records.is_empty() {
        for member in named(Name::Other).filter(|member| !is_unset(text, member)) {
            keys_read.extend(heed_key(cx, member, &mut records).then(|| member.name(text)));
        }
    }
    if let ([only], Some(member)) = (&mut records[..], attempt)
        && !only.is_listed
        && !member.span.contains(&only.node.span.start)
        && cx.wants_attempt_of(&only.candidate.record)
    {
        add_attempt(cx, &mut only.candidate.record, member);
    }
    if let ([only], true) = (&mut records[..], cx.keeps_fields())
        && !only.is_listed
    {
        let states_rules = |name: &[u8]| {
            (has_rules && Name::of(name, None) == Name::Rules)
                || (variant.is_some() && is_rule_key(name))
                || keys_read.contains(&name)
        };
        add_fields(text, node, only, states_rules);
    }
    records
}

pub fn attempt_member<'n>(cx: &Context<'_>, object: &'n Node) -> Option<&'n Node> {
    let parent = cx.field_name().and_then(|field| at_path(cx.text, object, field.rsplit_once('.')?.0));
    cx.options.attempt.find(|path| at_path(cx.text, object, path).or_else(|| at_path(cx.text, parent?, path)))
}

fn add_attempt(cx: &Context<'_>, record: &mut Record, member: &Node) {
    let Some(hints) = record.puzzle().map(attempt::hints_for) else { return };
    let listed = (!member.is_scalar()).then(|| Lists { cx, hints: &hints }.grid(member, hints.named_size())).flatten();
    match listed.map(|listed| listed.record) {
        Some(Record { content: Content::Unreadable(error), .. }) => {
            record.set_attempt(Err(ReadError::whole(error.reason())))
        }
        Some(listed) => record.take_attempt(&listed),
        None if is_unset(cx.text, member) => attempt::add(cx, record, b""),
        None => attempt::add(cx, record, &member.text(cx.text)),
    }
}

/// Reads, refuses or doubts a member that goes by the name of a rule. Returns whether it was read.
fn heed_key(cx: &Context<'_>, member: &Node, records: &mut [Found<'_>]) -> bool {
    let key = member.name(cx.text);
    let holds_puzzle = |found: &Found<'_>| member.span.contains(&found.node.span.start);
    // Under `rule` there may as well be a solving technique, so what does not read as rules is no error.
    let stated = is_one_of(key, &["rule"]).then(|| rules_in(cx, member)).filter(Stated::has_rules);
    let meaning = match &stated {
        Some(stated) if stated.rules().is_ok() => {
            records.iter_mut().for_each(|found| stated.lay_on(&mut found.candidate.record));
            return true;
        }
        Some(_) => Some(Meaning::Doubtful),
        None if records.iter().any(holds_puzzle) => None,
        None => keys::meaning(key, &cx.text[member.span.clone()], member.is_scalar()),
    };
    let Some(meaning) = meaning else { return false };
    let start = member.key.as_ref().unwrap_or(&member.span).start;
    for record in records.iter_mut().map(|found| &mut found.candidate.record) {
        match &meaning {
            Meaning::Rule(rule) => record.add_rules([(rule.clone(), Some(cx.place_of(start).line))]),
            Meaning::Doubtful => record.add_doubt(Some(Doubt::Other(keys::NOT_READ))),
            Meaning::Refused => {
                let cause = format!("the key `{}` is not read here; write what it says as `rules`", key.escape_ascii());
                record.content = Err(cx.error(start, cause)).into();
            }
        }
    }
    matches!(meaning, Meaning::Rule(_))
}

/// The value of a `rules` key: one string or a list of them.
pub fn rules_in(cx: &Context<'_>, member: &Node) -> Stated {
    let items = if member.kind == Kind::List { &member.items[..] } else { std::slice::from_ref(member) };
    let text = |item: &Node| (item.text(cx.text), cx.place_of(item.span.start).line);
    let texts: Vec<_> = items.iter().filter(|item| !is_unset(cx.text, item)).map(text).collect::<Vec<_>>();
    Stated::of_field(texts.iter().map(|(text, line)| (&text[..], *line)))
}

/// What stands under the key that the user named, in this object or in those within it.
fn of_field<'n>(cx: &Context<'_>, node: &'n Node, field: &str, hints: &Hints, size: Option<usize>) -> Vec<Found<'n>> {
    if let Some(member) = at_path(cx.text, node, field) {
        let found = of_named(cx, node, member, hints, size);
        let found = if found.is_empty() { refusal(cx, member, "this is not a puzzle".to_owned()) } else { found };
        return found.into_iter().map(|found| Found { is_asked_for: true, ..found }).collect::<Vec<_>>();
    }
    let mut found: Vec<Found<'n>> =
        node.items.iter().flat_map(|member| within(cx, member, hints, size)).collect::<Vec<_>>();
    let has_grids = !found.is_empty();
    found.retain(|found| found.is_asked_for || (!found.is_bare && found.candidate.record.is_unreadable()));
    if found.is_empty() && has_grids { refusal(cx, node, format!("this record has no key `{field}`")) } else { found }
}

/// One object is one record, unless it has several puzzles, or lists or objects of them.
fn records_among(mut found: Vec<Found<'_>>) -> Vec<Found<'_>> {
    let is_mask = |found: &Found<'_>| found.is_bare && found.candidate.is_mask();
    if found.iter().any(|found| !is_mask(found) && !found.candidate.is_full()) {
        found.retain(|found| !is_mask(found));
    }
    if found.iter().any(|found| found.is_sure() && !found.candidate.is_full()) {
        let has_listed = found.iter().any(|found| found.is_listed && found.is_sure());
        found.retain(|found| found.is_sure() || (found.is_listed && has_listed));
    } else if found.iter().any(|found| found.candidate.record.puzzle().is_some() && !found.candidate.is_full()) {
        found.retain(|found| !found.candidate.record.is_unreadable());
    }
    let is_pair = found.len() == 2
        && found.iter().all(|found| !found.is_listed)
        && found[0].candidate.is_full() != found[1].candidate.is_full();
    let has_records = found.iter().any(|found| !found.is_bare) && !is_pair;
    let own: Vec<usize> = (0..found.len()).filter(|&index| found[index].is_bare || is_pair).collect::<Vec<_>>();
    if let Some(chosen) = candidate::choose(own.iter().map(|&index| &found[index].candidate)).map(|chosen| own[chosen])
    {
        // Its other grids are the solution or a game in progress, unless they lack one of its givens.
        let is_kept = |index: usize| match (&found[index].candidate, &found[chosen].candidate) {
            _ if !own.contains(&index) => true,
            (candidate, _) if index == chosen => !(has_records && candidate.is_full()),
            (candidate, puzzle) => {
                candidate.is_other_than(puzzle)
                    || (own.len() > 2
                        && !candidate.is_full()
                        && (candidate.record.is_unreadable() || puzzle.record.is_unreadable()))
            }
        };
        let mut kept = (0..found.len()).map(is_kept).collect::<Vec<_>>().into_iter();
        found.retain(|_| kept.next() == Some(true));
    }
    found.iter_mut().for_each(|found| found.is_bare = false);
    found
}

/// An object's members come before those of the object within it that has the puzzle.
fn add_fields(text: &[u8], node: &Node, found: &mut Found<'_>, states_rules: impl Fn(&[u8]) -> bool) {
    let field = |member: &Node| {
        let mut json = String::new();
        if member.kind != Kind::String {
            member.push_json(text, &mut json);
        }
        // A word that JSON has no value for, such as `NaN`, is text too.
        let is_json = !json.is_empty() && !json.starts_with('"');
        let holds_puzzle = member.span.contains(&found.node.span.start)
            || member.span == found.node.span
            || states_rules(member.name(text));
        let own_text = if is_json { json.into_bytes().into() } else { member.text(text) };
        Field { is_json, holds_puzzle, ..Field::new(member.name(text), &own_text) }
    };
    let own: Vec<Field> = node.items.iter().map(field).collect::<Vec<_>>();
    let fields = &mut found.candidate.record.extras().fields;
    fields.retain(|inner| own.iter().all(|outer| outer.name != inner.name));
    fields.splice(0..0, own);
}
