//! The attempt among a record's fields.

use super::attempt;
use super::context::Context;
use super::value::{Member, Value, at_path};
use crate::grid::{Grid, Status};
use crate::read::claims::FieldClaim;
use crate::read::fields::Field;
use crate::read::layout::InputLayout;
use crate::read::names::{ID_KEYS, is_one_of};
use crate::read::options::AttemptField;
use crate::read::record::{Content, Record};
use crate::read::rules::statement;
use crate::read::syntax::characters::{self, CELL};
use crate::read::syntax::chat;
use crate::read::syntax::json::Json;

/// The value of the field that holds the input's attempts, and the index of the member that it is in.
pub fn find<'a>(cx: &Context<'_>, members: &[Member<'a>]) -> Option<(usize, Value<'a>)> {
    let name = cx.layout.attempt_field()?;
    // The attempt may stand beside a nested puzzle.
    let beside_puzzle =
        || at_path(members, &format!("{}.{name}", cx.layout.options.field.as_ref()?.rsplit_once('.')?.0));
    at_path(members, name).or_else(beside_puzzle)
}

/// Gives a record the attempt among its members, unless that is the member `own`, which held its puzzle.
pub fn add(cx: &Context<'_>, record: &mut Record, members: &[Member<'_>], own: usize) {
    let wanted = &cx.layout.options.attempt;
    if *wanted == AttemptField::None || wanted.is_chosen() && record.entries().is_some() {
        return;
    }
    // Both may lie within one member, under paths of their own or in turns of a chat.
    let is_apart = |&(index, value): &(usize, Value<'_>)| {
        index != own || !std::ptr::eq(value.raw(), members[index].value.raw()) || chat::has_answer(value.raw())
    };
    let found = find(cx, members).filter(is_apart);
    if let Some((_, value)) = found.filter(|(_, value)| value.is_set() || *wanted != AttemptField::Played) {
        attempt::add(cx, record, value);
    }
    heed_rivals(cx, record, members, [own, found.map_or(own, |(index, _)| index)]);
}

/// The record of some members in an input of attempts, which needs no puzzle. Nothing if they are no such record.
pub fn alone(cx: &Context<'_>, members: &[Member<'_>], at: &[u8], is_required: bool) -> Option<Record> {
    let (found, has_field) = (find(cx, members), cx.layout.attempt_field().is_some());
    let is_sign = |member: &Member<'_>| {
        FieldClaim::of(&member.name, member.value.raw(), || false).is_some() && member.value.is_scalar()
            || has_field && is_one_of(&member.name, ID_KEYS) && members.iter().all(|each| each.value.is_scalar())
    };
    if found.is_none() && !(has_field && is_required) && !members.iter().any(is_sign) {
        return None;
    }
    let mut record = cx.record(at, Content::Status(Status::Read));
    record.extras().attempt_text = found.map(|(_, value)| String::from_utf8_lossy(&value.text()).into());
    heed_rivals(cx, &mut record, members, [found.map_or(usize::MAX, |(index, _)| index); 2]);
    Some(record)
}

/// The choice was made by an input's first records, and a later one may have a field that they lacked.
fn heed_rivals(cx: &Context<'_>, record: &mut Record, members: &[Member<'_>], taken: [usize; 2]) {
    let InputLayout { choice, options, .. } = cx.layout;
    let objection = |(_, member): (usize, &Member<'_>)| {
        let could_object = |claim: FieldClaim| choice.is_contested_by(claim, &options.attempt);
        let holds_attempt = || {
            could_object(FieldClaim::of_name(&member.name).unwrap_or(FieldClaim::Unnamed))
                && could_be_attempt(cx, record, member.value, &options.attempt)
        };
        let claim = FieldClaim::of(&member.name, member.value.raw(), holds_attempt)?;
        choice.objection(&String::from_utf8_lossy(&member.name), claim, &options.attempt)
    };
    let mut others = members.iter().enumerate().filter(|(index, _)| !taken.contains(index));
    if let Some(cause) = options.attempt.is_chosen().then(|| others.find_map(objection)).flatten() {
        record.bar_from_judging(cause);
    }
}

/// Adds the claims of a record's fields that are not yet among `claims`.
pub fn add_claims<'a>(
    cx: &Context<'_>,
    record: &'a Record,
    wanted: &AttemptField,
    claims: &mut Vec<(String, FieldClaim)>,
) {
    let asked_for = cx.layout.options.field.as_deref().unwrap_or_default();
    let value = |field: Field<'a>| match field.text().as_bytes() {
        raw if field.is_json() => Value::Json(Json { raw }),
        text => Value::Text(text),
    };
    let mut members: Vec<Member<'_>> =
        record.fields().map(|field| Member::new(field.name().as_bytes(), value(field))).collect();
    // The attempt may stand beside a nested puzzle.
    if let Some((_, Value::Json(parent))) = asked_for.rsplit_once('.').and_then(|(parent, _)| at_path(&members, parent))
    {
        members.extend(parent.entries().map(|entry| Member::new(entry.key.text(), Value::Json(entry.value))));
    }
    for Member { name, value, .. } in members.into_iter().filter(|_| record.entries().is_none()) {
        let name = String::from_utf8_lossy(&name);
        let is_asked_for = asked_for.rsplit('.').next().is_some_and(|own| own.eq_ignore_ascii_case(&name));
        if is_asked_for || claims.iter().any(|(known, _)| *known == name) {
            continue;
        }
        let claim = FieldClaim::of(name.as_bytes(), value.raw(), || could_be_attempt(cx, record, value, wanted));
        // A reply is never the puzzle, though it was read as one while it was not known to be the attempt.
        let holds_puzzle = record.field(&name).is_some_and(|field| field.holds_puzzle());
        claims.extend(
            claim.filter(|&own| own == FieldClaim::Attempt || !holds_puzzle).map(|own| (name.into_owned(), own)),
        );
    }
}

/// Whether a value holds a grid with more than the record's puzzle, or what is left of one.
fn could_be_attempt(cx: &Context<'_>, record: &Record, value: Value<'_>, wanted: &AttemptField) -> bool {
    let unknown = || Grid::empty(cx.layout.hints.shape.unwrap_or_default());
    let cells = record.puzzle().map_or_else(|| unknown().values().len(), |puzzle| puzzle.values().len());
    if value.raw().len() < cells - cells / 10 {
        return false;
    }
    let puzzle = record.puzzle().cloned().unwrap_or_else(unknown);
    match attempt::read(cx, &puzzle, value) {
        // To a player, a full grid under no telling name is the key. With no puzzle, one with blanks may be that.
        Ok(grid) if *wanted == AttemptField::Played && grid.is_full() => false,
        Ok(grid) if record.puzzle().is_none() => grid.is_full(),
        Ok(grid) => {
            let is_mask = grid.values().iter().all(|&value| value <= 1);
            grid.values().len() == cells && !is_mask && !grid.has_marks() && grid.differences(&puzzle).next().is_some()
        }
        Err(cause) if cause == attempt::SEVERAL_GRIDS => true,
        Err(_) => {
            let (text, blanks) = (value.text(), cells - puzzle.clues());
            let is_damaged_grid =
                cells > 16 && text.len().abs_diff(cells) <= cells / 10 && characters::count(&text, CELL) == text.len();
            let is_moves = || statement::cells_named(&text) * 2 > blanks && blanks > 2;
            is_damaged_grid || *wanted != AttemptField::Played && is_moves()
        }
    }
}
