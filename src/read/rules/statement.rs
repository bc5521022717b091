//! Which text states rules and which is prose, and where one rule of a list ends.

use std::ops::Range;

use crate::grid::{Place, Rule};
use crate::read::line;
use crate::read::names::is_one_of;

/// What stands before a colon, other than the name of a single rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Head {
    List,
    Regions,
    Cages,
    Sums,
}

/// What sheets, Markdown and YAML put round a statement.
const PADDING: [char; 12] = [' ', '\t', '\n', ',', ';', '"', '\'', '`', '*', '|', '[', ']'];

/// People write solving notes as `Hidden pair: r1c2 r1c3`, and those are no unknown rules.
const NOTES: &[&str] = &[
    "hint",
    "step",
    "move",
    "note",
    "next",
    "start",
    "try",
    "guess",
    "naked",
    "hidden",
    "single",
    "pair",
    "triple",
    "pointing",
    "claiming",
    "locked",
    "wing",
    "swordfish",
    "jellyfish",
    "chain",
    "backdoor",
    "cell",
    "given",
    "clue",
];

/// Without its padding, bullet and comment.
pub fn tidy(text: &str) -> &str {
    let comment =
        [" # ", " //", "\t#"].iter().filter_map(|mark| text.find(mark)).min().filter(|_| !text.contains('\n'));
    let text = text[..comment.unwrap_or(text.len())].trim_matches(PADDING);
    text.strip_prefix("- ").map_or(text, |item| item.trim_start_matches(PADDING))
}

/// With what follows the colon.
pub fn head(text: &str) -> Option<(Head, &str)> {
    let (name, rest) = text.split_once(':')?;
    let heads: [(Head, &[&str]); 4] = [
        (Head::List, &["rules", "rule"]),
        (Head::Regions, &["regions"]),
        (Head::Cages, &["cages"]),
        (Head::Sums, &["sums"]),
    ];
    let (head, _) = heads.into_iter().find(|(_, names)| is_one_of(name.trim_matches(PADDING).as_bytes(), names))?;
    Some((head, rest))
}

/// Where `rules:` stands as a word of its own.
pub fn marker(text: &[u8]) -> Option<Range<usize>> {
    memchr::memchr_iter(b':', text).find_map(|colon| {
        let before = text[..colon].trim_ascii_end();
        let start = before.len() - before.iter().rev().take(6).take_while(|each| each.is_ascii_alphabetic()).count();
        is_one_of(&before[start..], &["rules", "rule"]).then_some(start..colon + 1)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|each: char| each == ':' || PADDING.contains(&each)).filter(|word| !word.is_empty())
}

fn is_cell(word: &str) -> bool {
    let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.is_some_and(|(row, column)| line::is_number(row.as_bytes()) && line::is_number(column.as_bytes()))
}

/// A cell or line in any notation, such as `r3` or `A1`.
fn is_like_place(word: &str) -> bool {
    is_cell(word) || matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9', rest @ ..] if rest.len() <= 5)
}

fn starts_with_name(text: &str) -> bool {
    let first: Vec<&str> = words(text).take(3).collect();
    (1..=first.len()).any(|count| Rule::is_name(first[..count].concat().trim_end_matches('.')))
}

/// The rest of a rule that was too long for its line.
pub fn is_only_cells(text: &str) -> bool {
    words(text).next().is_some() && words(text).all(is_cell)
}

/// Whether a line was meant as one rule or more, be they known or not. A title may start with a rule's name too.
pub fn is_rule_line(text: &str, is_among_rules: bool) -> bool {
    let Some((name, place)) = text.split_once(':') else {
        return starts_with_name(text) && (words(text).any(is_cell) || is_bare_list(text));
    };
    let has_number = words(name).skip(1).any(|word| line::is_number(word.as_bytes()));
    let is_placed = words(place).next().is_some_and(is_like_place);
    if starts_with_name(name) {
        let has_no_prose = !place.contains(|each: char| each.is_ascii_alphabetic()) && words(place).count() <= 25;
        return is_placed || is_among_rules || (has_number && has_no_prose) || words(place).any(is_cell);
    }
    let is_short = words(name).filter(|word| !line::is_number(word.as_bytes())).count() <= 3;
    let is_clue = is_among_rules || has_number || words(place).nth(1).is_some();
    let is_lone_line = || words(place).count() == 1 && place.trim_start().starts_with(['r', 'c']) && is_placed;
    let is_note = || name.split([' ', '-']).any(|word| is_one_of(word.trim_end_matches('s').as_bytes(), NOTES));
    is_short && is_clue && (is_among_rules || !is_note()) && (is_only_cells(place) || is_lone_line())
}

/// Such as `diagonal, anti-knight`. A rule's other names, such as `Windoku`, are titles.
fn is_bare_list(text: &str) -> bool {
    let letters = |text: &str| text.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let first = text.split([',', ';']).next().unwrap_or_default();
    first.parse::<Rule>().is_ok_and(|rule| letters(rule.name()) == letters(first)) || {
        words(text).count() > 1 && words(text).all(|word| word.parse::<Rule>().is_ok())
    }
}

/// Whether what follows `rules:` is for people only.
pub fn is_prose(list: &str) -> bool {
    let items = items(list);
    let Some(&(_, first)) = items.first() else { return true };
    let is_word = words(first).count() == 1;
    let is_like_name = ["anti-", "non-", "negative-"].iter().any(|start| first.to_ascii_lowercase().starts_with(start));
    let is_meant = starts_with_name(first)
        || head(first).is_some_and(|(head, rest)| head != Head::List || !is_prose(&rest.replace(':', " ")))
        || is_rule_line(first, true)
        || items.iter().any(|&(_, item)| item.parse::<Rule>().is_ok_and(|rule| *rule.place() != Place::Grid))
        || (is_word
            && (is_like_name || items.iter().any(|&(_, item)| Rule::is_name(item) || is_rule_line(item, false))));
    !is_meant
}

/// The statements of a list, each with the line ends before it.
pub fn items(list: &str) -> Vec<(u64, &str)> {
    let mut spans: Vec<(u64, Range<usize>, Option<Head>)> = Vec::new();
    let (mut start, mut lines) = (0, 0);
    for piece in list.split([',', ';', '\n']) {
        let (span, text) = (start..start + piece.len(), tidy(piece));
        let parting = list[..start].bytes().next_back();
        (start, lines) = (span.end + 1, lines + u64::from(parting == Some(b'\n')));
        let is_new = || head(text).is_some() || is_rule_line(text, false) || Rule::is_name(text);
        let goes_on = |earlier: Option<Head>| match earlier {
            Some(Head::Regions | Head::Cages) => !is_new() && (parting != Some(b';') || text.len() <= 3),
            Some(Head::Sums) => !is_new() && (parting != Some(b';') || text.contains('=')),
            _ => words(text).next().is_some_and(|word| {
                is_like_place(word)
                    || line::is_number(word.as_bytes())
                    || is_one_of(word.as_bytes(), &["left", "right", "top", "bottom"])
            }),
        };
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some((_, earlier, head)) if goes_on(*head) => earlier.end = span.end,
            _ => spans.push((lines, span, head(text).map(|(head, _)| head))),
        }
    }
    spans.into_iter().map(|(lines, span, _)| (lines, tidy(&list[span]))).collect()
}
