//! Titles that name a variant, above a grid whose rules may have been left out.

use crate::read::line;
use crate::read::names::is_one_of;

const WORDS: &[&str] = &[
    "anti",
    "antiking",
    "antiknight",
    "argyle",
    "arrow",
    "consecutive",
    "diagonal",
    "disjoint",
    "fortress",
    "hyper",
    "hypersudoku",
    "irregular",
    "jigsaw",
    "killer",
    "knight",
    "kropki",
    "lockout",
    "negative",
    "nonconsecutive",
    "nonomino",
    "palindrome",
    "renban",
    "sandwich",
    "skyscraper",
    "squiggly",
    "sudokux",
    "thermo",
    "thermometer",
    "whisper",
    "whispers",
    "windoku",
    "xsudoku",
    "xv",
];

pub fn names_variant(title: &[u8]) -> bool {
    line::words(title, |character| !character.is_ascii_alphabetic()).any(|span| {
        let (before, after) = (title[..span.start].trim_ascii_end(), &title[span.end..]);
        // Neither `9 X 9` nor `X-Wing` is Sudoku X.
        let is_cross =
            || !before.last().is_some_and(u8::is_ascii_digit) && !after.starts_with(b"-W") && !after.starts_with(b"-w");
        is_one_of(&title[span.clone()], WORDS) || (title[span] == *b"X" && is_cross())
    })
}
