//! The lines by which other programs' files announce their parts.

use std::ops::Range;

use super::characters;
use crate::read::names::is_one_of;

/// A section of a .sdk file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SdkSection {
    Puzzle,
    /// The game in progress.
    State,
    Other,
}

pub fn section(line: &[u8]) -> Option<SdkSection> {
    let name = line.trim_ascii().strip_prefix(b"[")?;
    match name.strip_suffix(b"]").unwrap_or(name) {
        name if is_one_of(name, &["Puzzle"]) => Some(SdkSection::Puzzle),
        name if is_one_of(name, &["State"]) => Some(SdkSection::State),
        name => is_one_of(name, &["Solution", "Colours", "Colors", "PencilMarks"]).then_some(SdkSection::Other),
    }
}

/// Each line of a saved game of Solo is `KEY:LENGTH:VALUE`, with the key padded to eight characters.
pub fn solo_entry(line: &[u8]) -> Option<(&str, &str)> {
    let (key, rest) = str::from_utf8(line).ok()?.trim().split_once(':').filter(|(key, _)| key.len() == 8)?;
    Some((key.trim_end(), rest.split_once(':')?.1))
}

/// Simple Sudoku's `I017`, which puts 7 in cell 1, and `E30001`, which strikes out a candidate.
pub fn is_game_move(line: &[u8]) -> bool {
    let [b'I' | b'E', digits @ ..] = line.trim_ascii() else { return false };
    matches!(digits.len(), 3 | 5) && digits.iter().all(u8::is_ascii_digit)
}

/// Whether a line starts with an item of Interactive Sudoku Solver, such as `.~R1C1_5` or `.AntiKnight`.
pub fn is_iss(line: &[u8]) -> bool {
    // A lone dot is an item that asks nothing.
    let Some(item) = line.strip_prefix(b"..").or(line.strip_prefix(b".")) else { return false };
    let (name, rest) = item.split_at(item.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    match (name, rest.trim_ascii_start()) {
        ([], rest) => matches!(rest, [b'~', b'R' | b'r', _, b'C' | b'c', ..]),
        ([b'A'..=b'Z', ..], [b'~', ..]) => true,
        // A row of a grid may start with a blank and some letters too.
        ([b'A'..=b'Z', b'a'..=b'z', ..], [] | [b'.', ..]) => {
            name.len() > 4 || [&b"Or"[..], b"And", b"End"].contains(&name)
        }
        _ => false,
    }
}

/// Whether a line goes on with an item that an earlier line began.
pub fn continues_iss(line: &[u8]) -> bool {
    let is_of_item = |byte: &u8| byte.is_ascii_alphanumeric() || b"~_=-. \t".contains(byte);
    line.iter().all(is_of_item)
        && (line.contains(&b'~') && line.iter().any(u8::is_ascii_alphanumeric)
            || matches!(line, [b'R', _, b'C', _] | [b'.']))
}

/// The columns of the items of ISS among other words.
pub fn iss_within(line: &[u8]) -> Option<Range<usize>> {
    memchr::memchr(b'~', line)?;
    let mut words = characters::words(line, |byte| byte.is_ascii_whitespace() || b"\"`|,;".contains(&byte));
    let first = words.find(|word| is_iss(&line[word.clone()]))?;
    let last = words
        .filter(|word| line[word.start] == b'.' && is_iss(&line[word.clone()]) || line[word.clone()].contains(&b'~'))
        .last();
    Some(first.start..last.map_or(first.end, |last| last.end)).filter(|columns| line[columns.clone()].contains(&b'~'))
}

/// Environments of LaTeX by how their names end, and the arguments that come before their first cell.
const LATEX_TABLES: &[(&str, usize)] = &[
    ("tabularx", 2),
    ("tabular*", 2),
    ("tabular", 1),
    ("Tabular", 1),
    ("array", 1),
    ("longtable", 1),
    ("tblr", 1),
    ("matrix", 0),
    ("sudoku", 0),
    ("sudoku-block", 0),
];

/// The first table that begins in some text: where its `\begin` ends, its name, and the number of its arguments.
pub fn latex_table(text: &[u8]) -> Option<(usize, &[u8], usize)> {
    const BEGIN: &[u8] = b"\\begin{";
    memchr::memmem::find_iter(text, BEGIN).find_map(|begin| {
        let rest = &text[begin + BEGIN.len()..];
        let name = &rest[..rest.iter().take(32).position(|&byte| byte == b'}')?];
        let &(_, arguments) = LATEX_TABLES.iter().find(|(known, _)| name.ends_with(known.as_bytes()))?;
        Some((begin + BEGIN.len() + name.len() + 1, name, arguments))
    })
}

/// Whether some text has the start of a program's packed data.
pub fn has_packed_data(text: &[u8]) -> bool {
    // One quick search rules out the line of any puzzle up to 16x16.
    memchr::memchr2(b'N', b'S', text).is_some()
        && ["N4Ig", "sclN4", "ctcN4", "S9B"].iter().any(|start| characters::contains(text, start))
}

/// Whether a link to a puzzle site names one puzzle, and not just the site or a page about Sudoku.
pub fn is_link_to_puzzle(link: &[u8]) -> bool {
    let has = |part: &str| memchr::memmem::find(link, part.as_bytes()).is_some();
    let longest_code = link.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max();
    has("sudokupad.app/") || has("crackingthecryptic.com/sudoku/") || has("f-puzzles.com/?") || longest_code >= Some(20)
}
