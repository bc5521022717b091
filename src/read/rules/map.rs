//! A map of regions or cages: a label for each cell, in rows or on one line.

use crate::grid::Shape;
use crate::read::syntax::characters::FOREIGN;

pub const NO_LABEL: &str = ".";

/// The labels on one line of a map. A line of a frame has none.
pub fn labels(row: &str) -> Vec<&str> {
    if !row.contains(|each: char| each.is_ascii_alphanumeric() || each == '.' || each == char::from(FOREIGN)) {
        return Vec::new();
    }
    let words = row.split(|each: char| " \t,;|\"'`[]".contains(each)).filter(|word| !word.is_empty());
    let is_label = |word: &str| word.len() <= 2 || (word.len() == 3 && word.starts_with(['1', '2']));
    let are_groups = words.clone().all(|word| word.len() == 3) || words.clone().count() < 4;
    if !are_groups && words.clone().all(is_label) {
        return words.collect::<Vec<_>>();
    }
    words.flat_map(|word| word.split_inclusive(|_| true)).collect::<Vec<_>>()
}

/// The labels in reading order; or the line ends before what is wrong, and what that is.
pub fn read(text: &str) -> Result<Vec<&str>, (u64, String)> {
    let rows: Vec<(u64, Vec<&str>)> =
        (0..).zip(text.split('\n').map(labels)).filter(|(_, row)| !row.is_empty()).collect::<Vec<_>>();
    if let Some((line, _)) = rows.iter().find(|(_, row)| row.iter().any(|label| label.contains(char::from(FOREIGN)))) {
        return Err((*line, "a map is written in the letters and digits of ASCII".to_owned()));
    }
    let as_wide = |width: &usize| rows.iter().filter(|(_, row)| row.len() == *width).count();
    let width = rows.iter().take(3).map(|(_, row)| row.len()).max_by_key(as_wide).unwrap_or(0);
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != width) {
        return Err((*line, format!("this row of the map has {} cells, {width} needed", row.len())));
    }
    let count = rows.len() * width;
    match rows.len() {
        0 => Err((0, "the map is missing; it has a character for each cell".to_owned())),
        2.. if rows.len() != width => Err((0, format!("the map has {} rows, {width} needed", rows.len()))),
        _ if count.isqrt().pow(2) != count || Shape::for_regions(count.isqrt()).is_none() => {
            Err((0, format!("a map of {count} cells fits no grid from 4x4 to 25x25")))
        }
        _ => Ok(rows.into_iter().flat_map(|(_, row)| row).collect::<Vec<_>>()),
    }
}

/// Whether text is a map even without a colon before it. In a puzzle, neighbours differ.
pub fn is_evident(text: &str) -> bool {
    let is_joined = |pair: &&[&str]| pair[0] == pair[1] && !["0", "x", "X", ".", "-", "_", "*", "?"].contains(&pair[0]);
    read(text).is_ok_and(|labels| labels.windows(2).filter(is_joined).count() >= labels.len().isqrt() / 2)
}

/// A character for each label. Numbers from 10 up become letters, as they do in a grid.
pub fn as_characters(labels: &[&str]) -> Result<Vec<char>, String> {
    let character = |&label: &&str| {
        let letter = || char::from_digit(label.parse().ok()?, 36).map(|letter| letter.to_ascii_uppercase());
        let unused = |letter: &char| !labels.contains(&&*letter.to_string());
        let found = label.parse().ok().or_else(|| letter().filter(unused));
        found.ok_or_else(|| format!("`{label}` cannot name a region; use a character or a number up to 35"))
    };
    labels.iter().map(character).collect()
}
