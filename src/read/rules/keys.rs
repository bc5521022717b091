//! Columns and keys beside a puzzle that go by the name of a rule, outside `rules` and outside f-puzzles' own form.

use super::titles::names_variant;
use super::{spelling, statement};
use crate::grid::Rule;
use crate::grid::fpuzzles::KEYS;
use crate::read::names::is_one_of;

/// Under these, other programs keep rules in forms of their own.
const KEYS_OF_RULES: &[&str] = &["cages", "constraints", "thermos", "arrows"];

pub const NOT_READ: &str = "a field such as `cages` or `constraints` is not read";

pub enum Meaning {
    /// Such as `"antiknight": true`.
    Rule(Rule),
    /// A rule with its cells, in a form that is not ours.
    Refused,
    Doubtful,
}

/// Whether some value under this key could mean a rule.
pub fn may_state_rules(key: &[u8]) -> bool {
    let is_name = |key: &[u8]| Rule::is_name(&own_name(key));
    let is_named = || {
        is_one_of(key, KEYS_OF_RULES)
            || is_one_of(key, &["rule"])
            || is_name(key)
            || key.strip_suffix(b"s").is_some_and(is_name)
    };
    // Saved games keep a player's notes under `candidates`.
    !is_one_of(key, &["candidates"])
        && (spelling::may_start_name(key) && is_named() || key.len() > 1 && names_variant(key))
}

/// `value` is set, and is as it was written. Numbers and words under `sum` or `ratio` are facts about a puzzle.
pub fn meaning(key: &[u8], value: &[u8], is_scalar: bool) -> Option<Meaning> {
    if !may_state_rules(key) {
        return None;
    } else if is_one_of(key, KEYS_OF_RULES) {
        return (value != b"0").then_some(Meaning::Doubtful);
    }
    let (is_true, has_cells) = (is_one_of(value, &["true"]), value.len() < 4096 && statement::has_cell(value));
    if is_scalar && !has_cells && !is_true && !is_one_of(value, &["1", "yes"]) {
        return None;
    }
    let name = own_name(key);
    match name.parse::<Rule>() {
        Ok(rule) if is_true => Some(Meaning::Rule(rule)),
        Err(_) if has_cells && Rule::is_name(&name) && !statement::is_namesake_note(&name) => Some(Meaning::Refused),
        Err(_) if is_scalar && !has_cells && !names_variant(key) => None,
        _ => Some(Meaning::Doubtful),
    }
}

fn own_name(key: &[u8]) -> String {
    let known = KEYS.iter().find(|known| is_one_of(key, &[known.name]));
    known.map_or_else(|| String::from_utf8_lossy(key).into_owned(), |known| known.rule.to_owned())
}
