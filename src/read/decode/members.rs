//! The record of some named values: a row of a data set, an object of JSON, or an element of XML.

use smallvec::SmallVec;

use super::attempt_field;
use super::choice::{self, Finding};
use super::context::Context;
use super::kept::add_fields;
use super::scope::{self, Scope};
use super::value::{self, Member, Value, at_path};
use crate::grid::Status;
use crate::read::layout::Hints;
use crate::read::names::{Role, is_one_of};
use crate::read::record::Content;
use crate::read::syntax::characters::{self, CELL, LETTER};

/// Adds the records that the members hold. `at` is where they start. If `is_required`, there is at least one.
pub fn read(
    cx: &Context<'_>,
    members: &[Member<'_>],
    at: &[u8],
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    if cx.layout.options.attempts_only
        && let Some(mut record) = attempt_field::alone(cx, members, at, is_required)
    {
        add_fields(cx, &mut record, members, &[], |_| false);
        return found.push(Finding::sure(record));
    }
    let scope = members
        .iter()
        .any(|member| member.role.is_context() && member.value.is_set())
        .then(|| Box::new(Scope::of(cx, members, hints)));
    let (hints, first) = (scope.as_ref().map_or(hints, |scope| &scope.hints), found.len());
    match cx.field() {
        Some(path) => find_asked_for(cx, members, at, path, hints, is_required, found),
        None => find(cx, members, at, hints, is_required, found),
    }
    if let Some(scope) = &scope {
        found[first..].iter_mut().for_each(|each| scope.lay_on(&mut each.record));
        if found.len() == first && scope.stated.has_places() && cx.field().is_none() {
            found.push(Finding { member: usize::MAX, ..Finding::sure(scope.stated.without_grid(*hints)) });
        }
    }
    let gave_rules_by = |role: Role| match (&scope, role) {
        (Some(scope), Role::Rules) => scope.stated.has_rules(),
        (Some(scope), Role::Regions) => scope.hints.has_regions,
        _ => false,
    };
    let with_puzzles: SmallVec<[usize; 2]> = found[first..].iter().map(|each| each.member).collect();
    for Finding { record, member: own, is_listed, .. } in &mut found[first..] {
        let mut gave_rules = SmallVec::<[usize; 2]>::new();
        for (index, member) in members.iter().enumerate().filter(|&(index, _)| index != *own) {
            let may_give_rules = matches!(member.role, Role::Variant | Role::Title | Role::Other);
            // A title or a variant's name is kept as a field, even if it has named the rules.
            if may_give_rules && scope::heed(cx, member, record) && member.role == Role::Other {
                gave_rules.push(index);
            }
        }
        if *is_listed {
            continue;
        }
        attempt_field::add(cx, record, members, *own);
        if cx.keeps_fields() {
            let holds_puzzle =
                |index: usize| index == *own || gave_rules_by(members[index].role) || gave_rules.contains(&index);
            add_fields(cx, record, members, &with_puzzles, holds_puzzle);
        }
    }
}

/// Adds what a member holds, and notes that it came from there.
fn examine(
    cx: &Context<'_>,
    (index, value): (usize, Value<'_>),
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    let first = found.len();
    match value {
        Value::Json(json) if !json.is_scalar() => cx.records_in_json(json, hints, found),
        Value::Element(element) => cx.records_in_element(element, hints, found),
        _ => value::puzzles_in(cx, value, hints, is_required, found),
    }
    if is_required && found.len() == first {
        found.push(Finding::sure(cx.refusal(value.raw(), "this is not a puzzle")));
    }
    found[first..].iter_mut().for_each(|each| each.member = index);
}

/// Adds the puzzle of a member whose name calls for one. A full grid beside it may show what its symbols are.
fn read_named(
    cx: &Context<'_>,
    members: &[Member<'_>],
    named: (usize, Value<'_>),
    hints: &Hints,
    found: &mut Vec<Finding>,
) {
    let first = found.len();
    examine(cx, named, hints, true, found);
    if found[first].record.error().is_some() && named.1.is_scalar() && named.1.raw().len() > 81 {
        let (mut others, length) = (Vec::new(), named.1.raw().len());
        let alike = members.iter().enumerate().filter(|(_, other)| other.value.raw().len() == length);
        alike.for_each(|(index, other)| examine(cx, (index, other.value), hints, false, &mut others));
        if let Some(solution) = others.iter().filter_map(|other| other.record.puzzle()).find(|grid| grid.is_full()) {
            found.truncate(first);
            examine(cx, named, &hints.settled_by(solution), true, found);
        }
    }
}

/// Whether the value of a member that is named for the puzzle is meant as one, and is no title or number.
fn is_meant_as_puzzle(value: Value<'_>) -> bool {
    let raw = value.raw();
    let is_whole = matches!(raw.len(), 81 | 83) && !raw[1..9].contains(&b' ');
    is_whole
        || value.is_scalar()
            && (characters::count(raw, CELL) > 12.max(2 * characters::count(raw, LETTER))
                || characters::contains(raw, "://") && !raw.contains(&b' '))
}

/// Each member that has this role, by its index and its value.
fn with_role<'a>(members: &[Member<'a>], role: Role) -> impl Iterator<Item = (usize, Value<'a>)> {
    members
        .iter()
        .enumerate()
        .filter(move |(_, member)| member.role == role)
        .map(|(index, member)| (index, member.value))
}

/// Looks for the puzzle under the names that call for one, and failing that in the other members.
fn find(
    cx: &Context<'_>,
    members: &[Member<'_>],
    at: &[u8],
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    let first = found.len();
    let role = if with_role(members, Role::Puzzle).next().is_some() { Role::Puzzle } else { Role::Question };
    for named in with_role(members, role) {
        if is_meant_as_puzzle(named.1) {
            read_named(cx, members, named, hints, found)
        } else {
            examine(cx, named, hints, false, found)
        }
    }
    let named = with_role(members, role).next();
    if found[first..].iter().any(|each| !each.is_doubtful || each.record.puzzle().is_some()) {
        return choice::choose(found, first);
    } else if let Some(status) = status_of(members).filter(|_| named.is_none_or(|(_, value)| !value.is_set())) {
        return found.push(Finding { member: usize::MAX, ..Finding::sure(cx.record(at, Content::Status(status))) });
    }
    let attempt = attempt_field::find(cx, members).map(|(index, _)| index);
    for (index, member) in
        members.iter().enumerate().filter(|&(index, member)| member.role != role && Some(index) != attempt)
    {
        if matches!(member.role, Role::Question | Role::LikelyPuzzle | Role::Title | Role::Fact | Role::Other) {
            examine(cx, (index, member.value), hints, false, found);
        }
    }
    choice::choose(found, first);
    let is_puzzle = |each: &Finding| {
        each.is_listed || each.is_puzzle_with_blanks() || each.record.puzzle().is_none() && !each.is_doubtful
    };
    if !found[first..].iter().any(is_puzzle) {
        let mut own = found.split_off(first);
        weigh_remains(cx, members, at, named, hints, is_required, &mut own);
        found.append(&mut own);
    }
}

/// Decides what a record is in which at most a full grid was `found`, or something that may have been a puzzle. The
/// full grid may be a solution whose puzzle is missing, and must then not be answered in its place.
fn weigh_remains(
    cx: &Context<'_>,
    members: &[Member<'_>],
    at: &[u8],
    named: Option<(usize, Value<'_>)>,
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    const ONLY_SOLUTION: &str = "this record has a solution but no puzzle";
    let (mut solutions, found_in) = (Vec::new(), found.first().map(|each| each.member));
    with_role(members, Role::Solution).for_each(|solution| examine(cx, solution, hints, false, &mut solutions));
    let has_solution = !solutions.is_empty() || found.first().is_some_and(Finding::is_solution);

    // The member in which the puzzle should have stood.
    let is_usual_place =
        |member: &Member<'_>| cx.layout.puzzle_field.as_ref().is_some_and(|name| *member.name == *name.as_bytes());
    let is_place = |(_, member): &(usize, &Member<'_>)| {
        is_usual_place(member) || member.role == Role::LikelyPuzzle && (!member.value.is_set() || !solutions.is_empty())
    };
    let place = named.or(members.iter().enumerate().find(is_place).map(|(index, member)| (index, member.value)));
    let refusal = |cause: &str| Finding { member: usize::MAX, ..Finding::sure(cx.refusal(at, cause)) };
    match place {
        Some((index, _)) if found_in == Some(index) => found[0].is_doubtful = false,
        Some((index, value)) if has_solution || is_required => {
            found.clear();
            match (value.is_set(), has_solution) {
                (true, _) => read_named(cx, members, (index, value), hints, found),
                (false, true) => found.push(refusal(ONLY_SOLUTION)),
                (false, false) => found.push(refusal("this record's puzzle is empty")),
            }
        }
        _ if found_in.is_some() => {}
        _ if !solutions.is_empty() && members.len() > 1 => found.push(refusal(ONLY_SOLUTION)),
        _ if is_required && solutions.is_empty() => {
            found.push(refusal("no puzzle in this record; name its field with `field=…`"))
        }
        _ => found.append(&mut solutions),
    }
}

/// The status that an earlier command wrote in place of a puzzle. Other programs have a `status` too.
fn status_of(members: &[Member<'_>]) -> Option<Status> {
    let is_ours =
        members.len() == 1 || members.iter().any(|member| is_one_of(&member.name, &["source", "line", "puzzle"]));
    Status::from_word(&members.iter().find(|member| member.role == Role::Status && is_ours)?.value.text())
}

/// Adds what stands under the name that the user gave, among these members or in the objects within them.
fn find_asked_for(
    cx: &Context<'_>,
    members: &[Member<'_>],
    at: &[u8],
    path: &str,
    hints: &Hints,
    is_required: bool,
    found: &mut Vec<Finding>,
) {
    if let Some(named) = at_path(members, path) {
        if let Some(status) = status_of(members).filter(|_| !named.1.is_set()) {
            return found.push(Finding::sure(cx.record(at, Content::Status(status))));
        }
        // What is under the name is read as it would be with no name given.
        cx.is_in_field.set(true);
        read_named(cx, members, named, hints, found);
        return cx.is_in_field.set(false);
    }
    let (first, mut others) = (found.len(), Vec::new());
    for (index, member) in members.iter().enumerate() {
        let has_objects = matches!(member.value, Value::Json(json) if !json.is_scalar() && json.raw.contains(&b'{'))
            || matches!(member.value, Value::Element(_));
        match has_objects {
            true => examine(cx, (index, member.value), hints, false, found),
            false => examine(cx, (index, member.value), hints, false, &mut others),
        }
    }
    if found.len() == first && (is_required || others.iter().any(|other| other.record.puzzle().is_some())) {
        found.push(Finding::sure(cx.refusal(at, format!("this record has no key `{path}`"))));
    }
}
