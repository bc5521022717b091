//! Takes out of a row what is not its cells: code around it, a label before it, and a remark after it.

use std::ops::Range;

use crate::read::syntax::characters::{
    self, BAR, BRACKET, CELL, DELIMITER, DRAWING, FOREIGN, HASH, LETTER, NUMERAL, OTHER, Profile, QUOTE, SPACE, TAB, is,
};
use crate::read::syntax::code;
use crate::read::syntax::tokens::{self, TEXT};

/// Longer than any row, even in decimals.
const LONGEST_ROW: usize = 2048;

/// The cells of a row, each still in its own column.
pub struct Tidied {
    pub text: Vec<u8>,
    /// The columns that were cut off before it.
    pub skipped: usize,
    pub is_literal: bool,
}

/// Nothing if there is nothing to take out.
pub fn row(line: &[u8], profile: &Profile) -> Option<Tidied> {
    if line.len() > LONGEST_ROW {
        return None;
    }
    let literal = profile.has(BRACKET | QUOTE).then(|| literal(line, profile)).flatten();
    let columns = literal.clone().unwrap_or(0..line.len());
    let mut text = line[columns.clone()].to_vec();
    erase_markup(&mut text);
    text.truncate(note_start(&text).unwrap_or(text.len()));
    erase_wrapping(&mut text);
    (text != line).then_some(Tidied { text, skipped: columns.start, is_literal: literal.is_some() })
}

/// The inside of the one list or string of a line that has a row's worth of cells.
fn literal(line: &[u8], profile: &Profile) -> Option<Range<usize>> {
    let is_one_string = |span: &Range<usize>| {
        let inner = line[span.clone()].trim_ascii();
        inner.first().is_some_and(|&first| is(first, QUOTE)) && characters::count(inner, QUOTE) <= 2
    };
    let in_brackets = || only_row(line, b"[{(", b"]})").filter(|span| are_balanced(line) && !is_one_string(span));
    let may_be_string = || profile.delimiters < 8 || characters::count(line, QUOTE) <= 6;
    let span = in_brackets().or_else(|| only_row(line, b"\"'`", b"\"'`").filter(|_| may_be_string()))?;
    // A name such as `row1 =` has a digit or two. Digits with no name are cells, and the quote is astray.
    let (before, after) = (&line[..span.start], &line[span.end..]);
    let is_name = before.iter().any(|&byte| is(byte, LETTER) || b"=:".contains(&byte));
    let outside = characters::count(before, CELL) + characters::count(after, CELL);
    let has_comment = after.iter().any(|byte| b"#/".contains(byte));
    let is_astray = !is_name && characters::count(before, NUMERAL | DELIMITER) > 0 && span.end == line.len();
    (!is_astray && (outside <= 4 || has_comment)).then_some(span)
}

/// What stands between an opener and a closer, if just one such stretch is like a row.
fn only_row(line: &[u8], openers: &[u8], closers: &[u8]) -> Option<Range<usize>> {
    let (mut open, mut found) = (None, Vec::new());
    for (column, byte) in line.iter().enumerate() {
        if let Some(start) = open.take_if(|_| closers.contains(byte)) {
            found.push(start..column);
        } else if openers.contains(byte) {
            open = Some(column + 1);
        }
    }
    // The row of a string that goes on over several lines.
    found.extend(open.filter(|_| openers == closers).map(|start| start..line.len()));
    found.retain(|span| {
        let inner = &line[span.clone()];
        let are_cells = || characters::spaced_words(inner).all(|word| tokens::code(word) != TEXT);
        characters::count(inner, CELL | SPACE | DELIMITER) >= 4 && (code::is_string_of_cells(inner) || are_cells())
    });
    found.pop().filter(|_| found.is_empty())
}

fn are_balanced(text: &[u8]) -> bool {
    [b"[]", b"{}", b"()"].iter().all(|pair| {
        let [openers, closers] = pair.map(|bracket| memchr::memchr_iter(bracket, text).count());
        openers == closers
    })
}

/// Takes out what Markdown, LaTeX and labels put round a row, and writes `[]` as a blank.
fn erase_markup(text: &mut [u8]) {
    let is_latex = memchr::memchr_iter(b'&', text).count() >= 3 && characters::contains(text, " &");
    let indent = text.iter().take_while(|&&byte| b" |\"".contains(&byte)).count();
    match text[indent..] {
        [b'R' | b'r', b'o' | b'O', b'w' | b'W', b' ' | b'0'..=b'9', ..] => text[indent..][..3].fill(b' '),
        [b'R' | b'r', b'1'..=b'9', b' ' | b':' | b'|' | b',', ..] | [b'>', b' ', ..] => text[indent] = b' ',
        [b'1'..=b'9' | b'A'..=b'J', b')', ..] => text[indent + 1] = b' ',
        _ => {}
    }
    for column in 0..text.len() {
        match text[column..] {
            [b'[', b']', ..] => text[column..][..2].copy_from_slice(b". "),
            [b'[', b' ', b']', ..] | [b'{', b' ', b'}', ..] => text[column..][..3].copy_from_slice(b" . "),
            // The plus in NumPy's `4.0e+00` would part cells, as one in a frame does.
            [b'0'..=b'9', b'e', b'+', b'0', ..] => text[column + 2] = b'0',
            [b'&', ..] if is_latex => text[column] = b'\t',
            [b'<', b'b', b'r', ..] => {
                let tag = text[column..].iter().take(6).position(|&end| end == b'>');
                text[column..][..tag.map_or(0, |end| end + 1)].fill(b' ');
            }
            [b'\\', ref rest @ ..] => {
                let command = rest.iter().take_while(|letter| letter.is_ascii_lowercase()).count();
                text[column..][..=command].fill(b' ');
            }
            _ => {}
        }
    }
}

/// Takes out brackets and quotes that come in pairs. A lone one may stand in place of a digit, and stays.
fn erase_wrapping(text: &mut Vec<u8>) {
    let code_end = text.len() - text.iter().rev().take_while(|&&byte| b" ;,)".contains(&byte)).count();
    let quotes = text[..code_end].iter().rev().take_while(|&&byte| is(byte, QUOTE)).count();
    // The end of a string that began on an earlier line.
    if quotes % 2 == 1 && characters::count(text, QUOTE) == quotes && characters::count(text, CELL) >= 4 {
        text.truncate(code_end - quotes);
    }
    let brackets = if are_balanced(text) { BRACKET } else { 0 };
    let quotes =
        if characters::count(text, QUOTE).is_multiple_of(2) && !characters::contains(text, ",0\"") { QUOTE } else { 0 };
    let is_prose = characters::count(text, LETTER) > 2 * characters::count(text, CELL | DELIMITER);
    text.iter_mut().filter(|byte| is(**byte, brackets | quotes) && !is_prose).for_each(|byte| *byte = b' ');
}

/// Where a remark starts after the cells of a row. A row's own groups are all of one length.
fn note_start(text: &[u8]) -> Option<usize> {
    let (mut cells, mut last_length) = (0, 0);
    let has_letters = |text: &[u8]| text.iter().any(|&byte| is(byte, LETTER));
    let hashes = characters::count(text, HASH);
    for span in characters::words(text, |character| is(character, SPACE | TAB)) {
        let word = &text[span.clone()];
        // A comment sign or an arrow, such as `#`, `//` or `<-`.
        let is_pointer = match word {
            [b'#', ..] => {
                hashes == 1
                    && (span.end < text.len() || word.len() > 1)
                    && (cells >= 9 || has_letters(&text[span.start..]))
            }
            [b'%' | b'<' | FOREIGN, ..] | [b'/', b'/' | b'*', ..] | [b'-' | b'=', b'>', ..] => {
                word.len() > 1 || has_letters(&text[span.end..])
            }
            _ => false,
        };
        let has_lower_case =
            word.iter().filter(|&&letter| letter.is_ascii_lowercase() && is(letter, LETTER)).count() >= 2;
        let parts_cells = word.iter().any(|&mark| is(mark, BAR) || is(mark, DELIMITER) && word.last() != Some(&mark));
        // The pencil marks of a large grid may be letters up to `p`.
        let may_be_marks = || word.len() > 1 && tokens::may_be_marks(word) && word.iter().all(|&letter| letter <= b'p');
        let is_text = || tokens::code(characters::trim(word, b",;[]")) == TEXT;
        let is_word = has_lower_case && !parts_cells && word.len() != last_length && is_text() && !may_be_marks();
        if cells >= 4 && (is_pointer || is_word) {
            return Some(span.start);
        }
        if word.iter().any(|&character| !is(character, BAR | DRAWING | OTHER)) {
            cells += if word.iter().all(|&letter| is(letter, LETTER)) && word.len() > 1 { 0 } else { word.len() };
            last_length = word.len();
        }
    }
    None
}
