//! What follows a puzzle on its line: mostly ids, ratings and notes, but perhaps rules with no `rules:`.

use super::map::labels;
use super::statement::{self, Head};
use super::titles;
use crate::read::names::is_one_of;
use crate::read::record::Doubt;
use crate::read::syntax::characters::{self, CELL, is};
use crate::read::syntax::tokens::FEWEST_CELLS;

/// Names of rules that are too common in titles to name a variant there.
const COMMON_NAMES: &[&str] = &["cage", "cages", "regions", "windows", "rule", "rules"];

/// Quick to ask of every line. A remark that fails it neither states rules nor raises a doubt.
pub fn may_hold_rules(remark: &[u8]) -> bool {
    let mut words = characters::words(remark, |character| !character.is_ascii_alphabetic());
    statement::has_place(remark)
        || titles::names_variant(remark)
        || words.any(|word| is_one_of(&remark[word], COMMON_NAMES))
}

pub fn doubt(remark: &[u8]) -> Option<Doubt> {
    may_hold_rules(remark).then(|| statement::doubt(remark)).flatten()
}

/// The columns where rules may start after a puzzle: those of the first word of each field or phrase.
pub fn openings(text: &[u8]) -> impl Iterator<Item = usize> {
    let comment = text.windows(2).position(|pair| matches!(pair, b" #" | b"\t#" | b"//")).unwrap_or(text.len());
    let mut cells = 0;
    (0..comment).filter(move |&column| {
        cells += usize::from(is(text[column], CELL));
        let goes_on = |before: &u8| before.is_ascii_alphabetic() || *before == b':';
        cells >= FEWEST_CELLS
            && text[column].is_ascii_alphabetic()
            && b" \t,;|\"".contains(&text[column - 1])
            && !text[..column].iter().rfind(|&&character| character != b' ').is_some_and(goes_on)
    })
}

pub fn starts_with_rule(text: &[u8]) -> bool {
    let list = String::from_utf8_lossy(text);
    let items = statement::items(&list);
    let Some(&(_, first)) = items.first() else { return false };
    match statement::head(first) {
        Some((Head::Regions | Head::Cages, map)) => labels(map).len() >= FEWEST_CELLS && !map.trim().contains(' '),
        // A lone word such as `diagonal` may as well be the symmetry of the givens.
        _ if statement::is_bare_list(first) => {
            first.contains(['-', ' ']) || items.get(1).is_some_and(|(_, next)| statement::is_rule_line(next, false))
        }
        _ => statement::is_name_and_clues(first),
    }
}
