//! The items of ISS's text, and the words within them.

use crate::grid::{Edge, Place, RuleError};
use crate::read::error::Fault;

/// `.Name~argument~argument`.
pub struct IssItem<'a> {
    /// Empty for givens.
    pub name: String,
    pub arguments: Vec<String>,
    /// The text from its dot on.
    pub at: &'a [u8],
}

/// Lines that start with `#` and all white space are left out, so an item may go on over several lines.
pub fn all(text: &[u8]) -> Result<Vec<IssItem<'_>>, Fault<'_>> {
    let mut written: Vec<(&[u8], Vec<u8>)> = Vec::new();
    for line in text.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii_start().starts_with(b"#")) {
        for (index, &byte) in line.iter().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
            match written.last_mut() {
                _ if byte == b'.' => written.push((&line[index..], Vec::new())),
                Some((_, own)) => own.push(byte),
                None => return Err((line, "an item of ISS starts with a dot, as `.Cage~3~R1C1~R1C2` does".to_owned())),
            }
        }
    }
    let item = |(at, own): (_, Vec<u8>)| {
        let mut words: Vec<String> = String::from_utf8_lossy(&own).split('~').map(str::to_owned).collect();
        let name = words.remove(0);
        IssItem { name: if name == "Given" { String::new() } else { name }, arguments: words, at }
    };
    Ok(written.into_iter().map(item).collect())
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
