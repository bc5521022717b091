//! The items of ISS's text, and the words within them.

use std::borrow::Cow;

use crate::grid::{Edge, Place, RuleError};
use crate::read::error::Fault;

/// `.Name~argument~argument`.
pub struct IssItem<'a> {
    /// Empty for givens.
    pub name: Word<'a>,
    pub arguments: Vec<Word<'a>>,
    /// The text from its dot on.
    pub at: &'a [u8],
}

/// A word is only copied if it has white space or a comment in it.
pub type Word<'a> = Cow<'a, str>;

/// Lines that start with `#` and all white space are left out, so an item may go on over several lines.
pub fn all(text: &[u8]) -> Result<Vec<IssItem<'_>>, Fault<'_>> {
    let mut items: Vec<IssItem<'_>> = Vec::new();
    for line in text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii).filter(|line| !line.starts_with(b"#"))
    {
        let written = str::from_utf8(line).map_err(|_| (line, "this is not UTF-8 text".to_owned()))?;
        let mut start = 0;
        for end in memchr::memchr2_iter(b'.', b'~', line).chain([line.len()]) {
            let word = &written[start..end];
            let word: Word<'_> =
                if word.contains([' ', '\t']) { word.replace([' ', '\t'], "").into() } else { word.into() };
            match (start.checked_sub(1).map(|before| line[before]), items.last_mut()) {
                (None, _) if word.is_empty() => {}
                (Some(b'.'), _) => items.push(IssItem { name: word, arguments: Vec::new(), at: &line[start - 1..] }),
                (Some(_), Some(item)) => item.arguments.push(word),
                (None, Some(item)) => item.arguments.last_mut().unwrap_or(&mut item.name).to_mut().push_str(&word),
                (_, None) => {
                    return Err((line, "an item of ISS starts with a dot, as `.Cage~3~R1C1~R1C2` does".to_owned()));
                }
            }
            start = end + 1;
        }
    }
    items.iter_mut().filter(|item| item.name == "Given").for_each(|item| item.name = "".into());
    Ok(items)
}

pub fn excerpt(word: &str) -> String {
    word.chars().take(40).collect()
}

/// A row and a column are one character each, and 10 to 16 are `a` to `g`.
pub fn cell(word: &str) -> Result<(usize, usize), RuleError> {
    let index = |place: u8| char::from(place).to_digit(17).map(|index| index as usize);
    let cell = match *word.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    };
    cell.ok_or_else(|| RuleError::NotACell(excerpt(word)))
}

pub fn number<T: std::str::FromStr>(word: &str) -> Result<T, RuleError> {
    word.parse().map_err(|_| RuleError::NotANumber(excerpt(word)))
}

/// Such as `1_1_4`.
pub fn numbers<T: std::str::FromStr>(word: &str) -> Result<Vec<T>, RuleError> {
    word.split('_').map(number).collect()
}

/// A row or column such as `R10`, from the left or top and then from its other end.
pub fn line(word: &str) -> Option<[Place; 2]> {
    let (axis, index) = word.split_at_checked(1)?;
    let edges = match axis {
        "R" | "r" => [Edge::Left, Edge::Right],
        "C" | "c" => [Edge::Top, Edge::Bottom],
        _ => return None,
    };
    index.parse().ok().map(|index| edges.map(|edge| Place::Line(edge, index)))
}
