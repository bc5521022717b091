//! A record's members as its fields, with nothing of them left out.

use super::context::Context;
use super::value::{Member, Value};
use crate::read::fields::{FieldStore, Flags};
use crate::read::record::Record;
use crate::read::syntax::xml::Element;

/// An object's members come before those of the object within it that has the puzzle.
///
/// `with_puzzles` are the indices of all members that gave a record.
pub fn add_fields(
    cx: &Context<'_>,
    record: &mut Record,
    members: &[Member<'_>],
    with_puzzles: &[usize],
    holds_puzzle: impl Fn(usize) -> bool,
) {
    cx.equip(record);
    let is_variant = record.puzzle().is_some_and(|puzzle| puzzle.has_rules());
    let fields = &mut record.extras().fields;
    let (inner, mut compact) = ((!fields.is_empty()).then(|| std::mem::take(fields)), Vec::new());
    for (index, Member { name, value, .. }) in members.iter().enumerate() {
        let holds_puzzle = holds_puzzle(index);
        let has_more_than_puzzle = holds_puzzle
            && match value {
                // The other turns of a chat are no fields of the one with the puzzle.
                Value::Json(list) if list.is_list() => inner.is_some() && list.items().nth(1).is_some(),
                _ => value.is_scalar() && !is_variant && has_prose(value.raw()),
            };
        let holds_other_puzzle = !holds_puzzle && with_puzzles.contains(&index);
        let flags = Flags { holds_puzzle, has_more_than_puzzle, holds_other_puzzle, ..Flags::default() };
        match value {
            Value::Json(json) if !json.is_string() => {
                compact.clear();
                let text = if json.is_scalar() {
                    json.raw
                } else {
                    json.push_compact(&mut compact);
                    &compact
                };
                fields.push(name, text, Flags { is_json: true, ..flags });
            }
            Value::Element(_) if holds_puzzle => {}
            Value::Element(element) => add_element(fields, name, element),
            _ if name.is_empty() && value.raw().is_empty() => {}
            _ => fields.push(name, &value.text(), flags),
        }
    }
    if let Some(inner) = inner {
        let parent = (0..members.len()).find(|&index| holds_puzzle(index));
        fields.extend_with(&inner, parent.map_or(&[][..], |index| &members[index].name));
    }
}

/// Whether it has a word that is neither a row of letters nor a blank.
fn has_prose(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| {
        let letters = word.trim_ascii().iter().filter(|each| each.is_ascii_lowercase() || !each.is_ascii()).count();
        (3..16).contains(&word.len())
            && letters + 1 >= word.len()
            && !word.starts_with(b"null")
            && !word.starts_with(b"None")
    };
    memchr::memchr(b' ', text).is_some() && text.split(|&byte| byte == b' ').any(is_word)
}

/// Each text and attribute within an element of XML, under its path.
fn add_element(fields: &mut FieldStore, path: &[u8], element: &Element<'_>) {
    let within = |name: &str| [path, b".", name.as_bytes()].concat();
    if !element.text.trim().is_empty() {
        fields.push(path, element.text.trim().as_bytes(), Flags::default());
    }
    for (name, value) in &element.attributes {
        fields.push(&within(name), value.as_bytes(), Flags::default());
    }
    element.children.iter().for_each(|child| add_element(fields, &within(&child.name), child));
}
