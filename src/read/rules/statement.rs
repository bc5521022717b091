//! Which text states rules and which is prose, and where one rule of a list ends.

use std::ops::Range;

use super::spelling::{self, letters, mistyped};
use super::titles::{NAMES_VARIANT, names_variant};
use crate::grid::{Place, Rule};
use crate::read::names::is_one_of;
use crate::read::record::Doubt;
use crate::read::syntax::characters;
use crate::read::syntax::tokens::FEWEST_CELLS;

/// What stands before a colon, other than the name of a single rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Head {
    List,
    Regions,
    Cages,
    Sums,
}

/// What sheets, Markdown and YAML put round a statement.
fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '"' | '\'' | '`' | '*' | '|' | '[' | ']')
}

/// The words that may stand between whole-grid rules.
pub const JOINERS: [&str; 3] = ["and", "&", "+"];

const SIDES: &[&str] = &["left", "right", "top", "bottom"];

/// The numbers and cells of a rule that has an unknown name.
const MOST_CLUES: usize = 40;

const LIKE_RULE: &str = "text beside the grid looks like a rule, but is not read as one";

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
    "elimination",
    "placement",
];

/// Without its padding, bullet and comment.
pub fn tidy(text: &str) -> &str {
    let starts_comment =
        |&start: &usize| [" # ", " //", "\t#"].iter().any(|mark| text.as_bytes()[start..].starts_with(mark.as_bytes()));
    let mut before_marks = memchr::memchr2_iter(b'#', b'/', text.as_bytes()).filter_map(|mark| mark.checked_sub(1));
    let comment = before_marks.find(starts_comment).filter(|_| !text.contains('\n'));
    let text = text[..comment.unwrap_or(text.len())].trim_matches(is_padding);
    text.strip_prefix("- ").map_or(text, |item| item.trim_start_matches(is_padding))
}

/// With what follows the colon.
pub fn head(text: &str) -> Option<(Head, &str)> {
    let (name, rest) = text.split_once(':')?;
    Some((head_named(name)?, rest))
}

pub fn head_named(name: &str) -> Option<Head> {
    let heads: [(Head, &[&str]); 4] = [
        (Head::List, &["rules", "rule"]),
        (Head::Regions, &["regions"]),
        (Head::Cages, &["cages"]),
        (Head::Sums, &["sums"]),
    ];
    let (head, _) = heads.into_iter().find(|(_, names)| is_one_of(name.trim_matches(is_padding).as_bytes(), names))?;
    Some(head)
}

/// Whether a line starts with the word of a [`Head`].
pub fn starts_with_head(line: &[u8]) -> bool {
    line.get(..4).is_some_and(|start| is_one_of(start, &["rule", "regi", "cage", "sums"]))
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
    text.split(|each: char| each == ':' || is_padding(each)).filter(|word| !word.is_empty())
}

fn is_cell(word: &str) -> bool {
    let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.is_some_and(|(row, column)| characters::is_number(row.as_bytes()) && characters::is_number(column.as_bytes()))
}

/// Whatever stands round it, as in `r1c1-r1c2`.
pub fn has_cell(text: &[u8]) -> bool {
    cells_named(text) > 0
}

pub fn cells_named(text: &[u8]) -> usize {
    let starts_cell = |&row: &usize| {
        let digits = text[row + 1..].iter().take_while(|digit| digit.is_ascii_digit()).count();
        digits > 0 && matches!(text[row + 1 + digits..], [b'c' | b'C', b'0'..=b'9', ..])
    };
    memchr::memchr2_iter(b'r', b'R', text).filter(starts_cell).count()
}

/// A cell, a row or a column.
pub fn has_place(text: &[u8]) -> bool {
    text.windows(2).any(|pair| matches!(pair, [b'r' | b'R' | b'c' | b'C', b'0'..=b'9']))
}

/// A cell or line in any notation, such as `r3` or `A1`.
fn is_like_place(word: &str) -> bool {
    is_cell(word) || matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9', rest @ ..] if rest.len() <= 5)
}

/// What may follow a rule's name, in our notation or another.
fn is_clue(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '.']);
    has_cell(word.as_bytes())
        || is_like_place(word)
        || (word.len() <= 3 && characters::is_number(word.as_bytes()))
        || is_one_of(word.as_bytes(), &["row", "column", "col", "and", "to"])
        || is_one_of(word.as_bytes(), SIDES)
}

/// The words before the first number, place or colon; and the others, without lone signs.
fn name_and_rest(text: &str) -> (String, impl Iterator<Item = &str> + Clone) {
    let spoken = |text| words(text).filter(|word| word.contains(|each: char| each.is_ascii_alphanumeric()));
    let is_of_name = |word: &&str| !word.contains(|each: char| each.is_ascii_digit()) && !is_clue(word);
    let name: Vec<&str> = spoken(before_colon(text)).take_while(is_of_name).take(8).collect::<Vec<_>>();
    (name.join(" ").trim_end_matches('.').to_owned(), spoken(text).skip(name.len()))
}

fn starts_with_name(text: &str) -> bool {
    let first: Vec<&str> = words(text).take(3).collect::<Vec<_>>();
    (1..=first.len()).any(|count| Rule::is_name(first[..count].concat().trim_end_matches('.')))
}

/// Solving notes have these headings too, but lack the number that such a rule has before its colon.
pub fn is_namesake_note(text: &str) -> bool {
    is_one_of(before_colon(text).trim().as_bytes(), &["skyscraper", "candidates"])
}

fn before_colon(text: &str) -> &str {
    text.split_once(':').map_or(text, |(before, _)| before)
}

fn is_note(name: &str) -> bool {
    name.split([' ', '-']).any(|word| is_one_of(word.trim_end_matches('s').as_bytes(), NOTES))
}

fn is_only_cells(text: &str) -> bool {
    words(text).next().is_some() && words(text).all(is_cell)
}

/// The rest of a rule that was too long for its line, perhaps with a slip in it. A row's label is not.
pub fn is_more_cells(text: &str) -> bool {
    let places = words(text).filter(|word| has_place(word.as_bytes())).count();
    let count = words(text).count();
    words(text).next().is_some_and(|first| is_like_place(first) || has_cell(first.as_bytes()))
        && places * 2 >= count
        && (has_cell(text.as_bytes()) || (count == 1 && text.len() <= 4))
}

/// Such as `10: r5c5 r5c6` or `r5c5 = 9`, which among rules is no title.
pub fn lacks_name(text: &str) -> bool {
    let parts = || words(text).filter(|&word| word != "=");
    let (count, cells) = (parts().count(), parts().filter(|word| has_cell(word.as_bytes())).count());
    cells > 0 && count <= MOST_CLUES.min(2 * cells + 1) && parts().all(is_clue)
}

/// Whether the cells of a rule could follow on the next line.
pub fn is_name_alone(text: &str) -> bool {
    let (name, mut rest) = name_and_rest(text);
    rest.all(|word| characters::is_number(word.as_bytes())) && (Rule::is_name(&name) || mistyped(&name).is_some())
}

/// A name and then only numbers and places, however they are written. No title looks like that.
pub fn is_name_and_clues(text: &str) -> bool {
    if !text.contains(|each: char| each.is_ascii_digit()) {
        return false;
    }
    let (name, rest) = name_and_rest(text);
    if !rest.clone().all(is_clue) {
        false
    } else if has_cell(text.as_bytes()) {
        let is_variant = !name.contains(' ') && names_variant(name.as_bytes());
        !is_namesake_note(text) && (Rule::is_name(&name) || is_variant || mistyped(&name).is_some())
    } else {
        // Bare numbers after a common word, as in `Minimum: 17, 18`, may be figures about the puzzle.
        let has_letters = rest.clone().any(|word| word.contains(|each: char| each.is_ascii_alphabetic()));
        (2..FEWEST_CELLS).contains(&rest.count())
            && (has_letters || names_variant(name.as_bytes()))
            && (text.contains(':') || has_place(text.as_bytes()))
            && Rule::is_name(&name)
    }
}

/// Whether a line was meant as one rule or more, be they known or not. A title may start with a rule's name too.
pub fn is_rule_line(text: &str, is_among_rules: bool) -> bool {
    if is_name_and_clues(text) || (is_among_rules && is_like_rule(text)) {
        return true;
    }
    let Some((name, place)) = text.split_once(':') else {
        return is_bare_list(text) || (words(text).any(is_cell) && starts_with_name(text));
    };
    let has_number = words(name).skip(1).any(|word| characters::is_number(word.as_bytes()));
    let is_placed = words(place).next().is_some_and(is_like_place);
    if is_namesake_note(name) && !is_among_rules {
        return false;
    } else if starts_with_name(name) {
        let has_no_prose = !place.contains(|each: char| each.is_ascii_alphabetic()) && words(place).count() <= 25;
        return is_placed || is_among_rules || (has_number && has_no_prose) || words(place).any(is_cell);
    }
    let is_short = words(name).filter(|word| !characters::is_number(word.as_bytes())).count() <= 3;
    let is_meant = is_among_rules || (!is_note(name) && (has_number || words(place).nth(1).is_some()));
    let is_lone_line = || words(place).count() == 1 && place.trim_start().starts_with(['r', 'c']) && is_placed;
    is_short && is_meant && (is_only_cells(place) || is_lone_line())
}

/// What is a rule among rules, though above a classic grid it could be a title or a note.
fn is_like_rule(text: &str) -> bool {
    let (name, rest) = name_and_rest(text);
    match rest.clone().count() {
        0 => {
            let first = first_of_list(text);
            is_whole_grid(mistyped(first).unwrap_or(first)) || (is_negation(first) && !first.contains(' '))
        }
        // More would be the header of a data set.
        count @ ..=MOST_CLUES => {
            let is_short = (1..=count.min(3)).contains(&words(&name).count());
            let is_placed = has_cell(text.as_bytes()) || (text.contains(':') && count > 1 && mistyped(&name).is_some());
            is_short && is_placed && !is_note(&name) && rest.clone().all(is_clue)
        }
        _ => false,
    }
}

/// Why a line that is passed over may have been meant as a rule, or to name one.
pub fn doubt(title: &[u8]) -> Option<Doubt> {
    let is_comment = matches!(title.trim_ascii_start(), [b'#' | b'%' | b'/', ..]);
    let may_be_rule = !is_comment && (has_place(title) || spelling::may_start_name(title.trim_ascii_start()));
    match may_be_rule && is_unread_rule(tidy(&String::from_utf8_lossy(title))) {
        true => Some(Doubt::Always(LIKE_RULE)),
        false => names_variant(title).then_some(Doubt::UnlessRuled(NAMES_VARIANT)),
    }
}

fn is_unread_rule(text: &str) -> bool {
    let (name, rest) = name_and_rest(text);
    let is_name = Rule::is_name(&name);
    let is_place = |word: &str| has_place(word.as_bytes()) && !word.contains(['=', '<']);
    let has_cells = has_cell(text.as_bytes()) && (is_name || rest.clone().last().is_some_and(is_place));
    let has_numbers = is_name && text.contains(':') && rest.clone().all(|word| !word.contains(char::is_alphabetic));
    let is_lone_name = text.bytes().all(|each| each.is_ascii_lowercase() || each == b'-')
        && (is_name || name == "cages" || names_variant(text.as_bytes()));
    let is_unread = has_cells || is_lone_name || (has_numbers && text.contains(|each: char| each.is_ascii_digit()));
    let is_solving_note = is_note(before_colon(text)) || is_namesake_note(text);
    !is_solving_note && (is_unread || mistyped(&name).is_some_and(is_whole_grid))
}

fn is_whole_grid(name: &str) -> bool {
    name.parse::<Rule>().is_ok_and(|rule| *rule.place() == Place::Grid)
}

fn is_negation(name: &str) -> bool {
    ["anti-", "non-", "negative-"].iter().any(|start| name.to_ascii_lowercase().starts_with(start))
}

fn first_of_list(text: &str) -> &str {
    text.split([',', ';']).next().unwrap_or_default().trim_end_matches(['.', ' '])
}

/// Such as `global-groups 1 1 2 2`. A title may have one number after a name.
fn is_name_and_numbers(text: &str) -> bool {
    let (name, mut rest) = name_and_rest(text);
    name.contains('-')
        && Rule::is_name(&name)
        && rest.clone().count() > 1
        && rest.all(|word| characters::is_number(word.as_bytes()))
}

/// Such as `diagonal, anti-knight`, or `anti-night`. A rule's other names, such as `Windoku`, are titles.
pub fn is_bare_list(text: &str) -> bool {
    let first = first_of_list(text);
    let names = || words(text.trim_end_matches('.')).filter(|word| !JOINERS.contains(word));
    first.parse::<Rule>().is_ok_and(|rule| letters(rule.name()) == letters(first))
        || is_name_and_numbers(first)
        || mistyped(first).is_some_and(|meant| meant.contains('-') && is_whole_grid(meant))
        || (names().count() > 1 && names().all(is_whole_grid))
}

/// Whether what follows `rules:` is for people only.
pub fn is_prose(list: &str) -> bool {
    are_prose(&items(list))
}

/// Whether the [`items`] of a list are for people only.
pub fn are_prose(items: &[(u64, &str)]) -> bool {
    let Some(&(_, first)) = items.first() else { return true };
    let is_word = words(first).count() == 1;
    let is_meant = starts_with_name(first)
        || head(first).is_some_and(|(head, rest)| head != Head::List || !is_prose(&rest.replace(':', " ")))
        || is_rule_line(first, true)
        || items.iter().any(|&(_, item)| item.parse::<Rule>().is_ok_and(|rule| *rule.place() != Place::Grid))
        || (is_word
            && (is_negation(first)
                || names_variant(first.as_bytes())
                || items.iter().any(|&(_, item)| Rule::is_name(item) || is_rule_line(item, false))));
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
                    || has_cell(word.as_bytes())
                    || characters::is_number(word.as_bytes())
                    || is_one_of(word.as_bytes(), SIDES)
            }),
        };
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some((_, earlier, head)) if goes_on(*head) => earlier.end = span.end,
            _ => spans.push((lines, span, head(text).map(|(head, _)| head))),
        }
    }
    spans.into_iter().map(|(lines, span, _)| (lines, tidy(&list[span]))).collect::<Vec<_>>()
}
