//! A rule as text: `NAME [NUMBERS][: PLACE]`.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::error::{MOST_RULES, RuleError};
use super::kind::{Kind, Numbers, Takes};
use super::kinds;
use super::rule::{Edge, Place, Rule, wanted};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| each.is_whitespace() || each == ',').filter(|word| !word.is_empty())
}

/// Enough of a word to find it by.
fn excerpt(word: &str) -> String {
    word.chars().take(40).collect()
}

fn count(digits: &str) -> Option<usize> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn cell(word: &str) -> Result<(usize, usize), RuleError> {
    let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.and_then(|(row, column)| count(row).zip(count(column))).ok_or_else(|| RuleError::NotACell(excerpt(word)))
}

fn line(text: &str) -> Option<Place> {
    let text = text.to_ascii_lowercase();
    let mut words = words(&text);
    let (axis, index) = words.next()?.split_at_checked(1)?;
    let edge = match (axis, words.next()) {
        ("r", None | Some("left")) => Edge::Left,
        ("r", Some("right")) => Edge::Right,
        ("c", None | Some("top")) => Edge::Top,
        ("c", Some("bottom")) => Edge::Bottom,
        _ => return None,
    };
    words.next().is_none().then_some(Place::Line(edge, count(index)?))
}

fn place(kind: &Kind, text: &str) -> Result<Place, RuleError> {
    let misformed = RuleError::Form { name: kind.name, takes: wanted(kind.takes) };
    match kind.takes {
        _ if text.trim().is_empty() => Ok(Place::Grid),
        Takes::Nothing => Err(misformed),
        Takes::Line | Takes::ComparedLine => line(text).ok_or(misformed),
        Takes::Map => Ok(Place::Map(words(text).flat_map(str::chars).collect())),
        _ => words(text).map(cell).collect::<Result<_, _>>().map(Place::Cells),
    }
}

/// As in `cage: 10 r1c1 r1c2`.
fn has_number_before_place(text: &str) -> bool {
    let mut words = words(text);
    words.next().and_then(count).is_some() && words.next().is_some_and(|word| count(word).is_none())
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (head, rest) = text.split_once(':').unwrap_or((text, ""));
        let head: SmallVec<[&str; 4]> = words(head).take(MOST_RULES).collect();
        // A name may be typed as several words, and the longest that is known counts.
        let named = |length: usize| match head[..length] {
            [name] => Some((kinds::named(name)?, &head[1..])),
            [.., last] if count(last).is_some() => None,
            _ => Some((kinds::named(&head[..length].concat())?, &head[length..])),
        };
        let Some((kind, numbers)) = (1..=head.len().min(3)).rev().find_map(named) else {
            let name = head.iter().enumerate().take_while(|&(index, word)| index == 0 || count(word).is_none());
            return Err(RuleError::Unknown(excerpt(&name.map(|(_, &word)| word).collect::<Vec<_>>().join(" "))));
        };
        let misplaced = |takes| Err(RuleError::Form { name: kind.name, takes });
        if numbers.iter().any(|word| word.starts_with(['r', 'R']) && cell(word).is_ok()) {
            return misplaced("its cells after a colon");
        } else if numbers.iter().any(|word| line(word).is_some()) {
            return misplaced("its number first, and then a colon and its row or column");
        } else if numbers.is_empty() && kind.takes != Takes::Map && has_number_before_place(rest) {
            return misplaced("any number before the colon, and only its place after it");
        }
        let number = |word: &&str| {
            let number =
                if kind.numbers == Numbers::Signed { word.parse().map(i32::cast_unsigned) } else { word.parse() };
            number.map_err(|_| RuleError::NotANumber(excerpt(word)))
        };
        Self::of_kind(kind, &numbers.iter().map(number).collect::<Result<SmallVec<[u32; 4]>, _>>()?, place(kind, rest)?)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())?;
        self.numbers().iter().try_for_each(|number| write!(formatter, " {}", number.cast_signed()))?;
        match self.place() {
            Place::Grid => Ok(()),
            Place::Cells(cells) => {
                formatter.write_str(":")?;
                cells.iter().try_for_each(|(row, column)| write!(formatter, " r{row}c{column}"))
            }
            Place::Line(Edge::Left, row) => write!(formatter, ": r{row}"),
            Place::Line(Edge::Right, row) => write!(formatter, ": r{row} right"),
            Place::Line(Edge::Top, column) => write!(formatter, ": c{column}"),
            Place::Line(Edge::Bottom, column) => write!(formatter, ": c{column} bottom"),
            Place::Map(map) => write!(formatter, ": {}", map.iter().collect::<String>()),
        }
    }
}
