//! What follows a puzzle on its line: mostly ids, ratings and notes, but perhaps rules with no `rules:`.

use super::map::labels;
use super::statement::{self, Head};
use super::titles;
use crate::read::cells::FEWEST_CELLS;
use crate::read::line;
use crate::read::names::is_one_of;
use crate::read::record::Doubt;

/// These are too common in titles to name a variant there.
const COMMON_NAMES: &[&str] = &["cage", "cages", "regions", "windows"];

/// Quick to ask of every line. A remark that fails it neither states rules nor raises a doubt.
pub fn may_hold_rules(remark: &[u8]) -> bool {
    if remark.contains(&b':') { has_word_of_rules(remark) } else { ends_like_rule(remark) }
}

/// As [`may_hold_rules`], for a remark with no colon.
#[inline(always)]
pub fn ends_like_rule(remark: &[u8]) -> bool {
    let last_word = || remark.rsplit(|character| b" \t,;|".contains(character)).find(|word| !word.is_empty());
    remark.iter().rev().take(4).any(u8::is_ascii_alphabetic) && last_word().is_some_and(has_word_of_rules)
}

fn has_word_of_rules(text: &[u8]) -> bool {
    let mut words = line::words(text, |character| !character.is_ascii_alphabetic());
    statement::has_place(text) || titles::names_variant(text) || words.any(|word| is_one_of(&text[word], COMMON_NAMES))
}

pub fn doubt(remark: &[u8]) -> Option<Doubt> {
    may_hold_rules(remark).then(|| statement::doubt(remark)).flatten()
}

/// The columns where rules may start after a puzzle: those of the first word of each field or phrase.
pub fn openings(text: &[u8]) -> impl Iterator<Item = usize> {
    let comment = text.windows(2).position(|pair| matches!(pair, b" #" | b"\t#" | b"//")).unwrap_or(text.len());
    let mut cells = 0;
    (0..comment).filter(move |&column| {
        cells += usize::from(line::is_cell(text[column]));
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
