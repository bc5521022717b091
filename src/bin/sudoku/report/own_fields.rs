//! A record that `filter` cannot cut from its file, as a line of JSON with the fields that it had there.

use ninefold::Grid;
use ninefold::read::{Field, Record};

use super::fields::{push_json, push_json_string};

/// Names that the reader would take for those of [`beside_puzzle`].
const TAKEN: [&str; 4] = ["puzzle", "box", "symbols", "rules"];

/// A title, and the name of a sheet, are where the puzzle stood and no data of its own.
pub fn has_any(record: &Record) -> bool {
    record.entries().is_some() || record.fields().any(|field| !["label", "sheet"].contains(&field.name()))
}

/// Nothing unless the fields hold all of the record, and only that.
pub fn as_read(record: &Record) -> Option<Vec<u8>> {
    let has_one_puzzle =
        record.fields().filter(|field| field.holds_puzzle() || field.holds_other_puzzle()).count() == 1;
    let is_text = record.fields().all(|field| !field.holds_puzzle() || !field.text().starts_with('{'));
    let is_named =
        record.fields().any(|field| field.holds_puzzle() && ["puzzle", "quizzes", "question"].contains(&field.name()));
    let has_no_rival = is_named || record.fields().all(|field| field.holds_puzzle() || field.text().len() < 16);
    let has_no_more = record.entries().is_none() && record.puzzle().is_some_and(|puzzle| !puzzle.has_rules());
    (has_one_puzzle && is_text && has_no_rival && has_no_more).then(|| object(record.fields().map(member)))
}

/// With the puzzle under our own names, and any entries as its attempt.
pub fn beside_puzzle(record: &Record, puzzle: &Grid) -> Vec<u8> {
    let cells = |grid: &Grid| {
        let mut cells = Vec::new();
        grid.write_cells(&mut cells);
        String::from_utf8_lossy(&cells).into_owned()
    };
    let givens = record.entries().and(record.givens());
    let rules: Vec<String> = puzzle.rules().iter().map(ToString::to_string).collect();
    let own = [
        ("puzzle", Some(cells(givens.as_ref().unwrap_or(puzzle)))),
        ("box", (!puzzle.is_plain() && puzzle.shape().box_height() > 1).then(|| puzzle.shape().to_string())),
        ("symbols", (!puzzle.is_plain()).then(|| puzzle.symbols().to_string())),
        ("rules", puzzle.has_rules().then(|| rules.join("; "))),
        ("attempt", record.entries().and(record.filled_in()).as_ref().map(cells)),
    ];
    let own = own.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?, false)));
    // Another puzzle of the same row passes or fails by itself.
    let is_kept = |field: &Field<'_>| !field.is_only_puzzle() && !field.holds_other_puzzle();
    let others = record.fields().filter(is_kept).map(member).map(|(name, text, is_json)| {
        (if TAKEN.contains(&name.as_str()) { format!("input_{name}") } else { name }, text, is_json)
    });
    object(own.chain(others))
}

/// A name, a text, and whether that is JSON.
type NamedText = (String, String, bool);

fn member(field: Field<'_>) -> NamedText {
    (field.name().to_owned(), field.text().to_owned(), field.is_json())
}

fn object(members: impl Iterator<Item = NamedText>) -> Vec<u8> {
    let mut out = Vec::new();
    for (name, text, is_json) in members {
        out.push(if out.is_empty() { b'{' } else { b',' });
        push_json_string(&mut out, &name);
        out.push(b':');
        if is_json { push_json(&mut out, &text) } else { push_json_string(&mut out, &text) }
    }
    out.extend_from_slice(b"}\n");
    out
}
