//! Takes out of a row what is not its cells: code around it, and a remark after it.

use super::cells::{self, TEXT};
use super::line::{self, Class, Line, is_cell, is_letter};

/// Takes out what source code, LaTeX and Markdown put round a row, and writes `[]` as a blank.
pub fn erase_code(line: &mut Line<'_>) {
    line.edit(|text| {
        if let Some(equals) = text.iter().position(|&character| character == b'=')
            && matches!(text[equals + 1..].trim_ascii_start(), [b'"' | b'\'' | b'`', ..])
            && text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
        {
            text[..=equals].fill(b' ');
        }
        if text.iter().filter(|&&mark| mark == b'&').count() >= 3 && memchr::memmem::find(text, b" &").is_some() {
            text.iter_mut().filter(|mark| **mark == b'&').for_each(|mark| *mark = b'\t');
        }
        let is_sheet = text.iter().filter(|character| b",;\t".contains(character)).count() >= 3;
        let is_framed = text.iter().filter(|&&mark| line::is_bar(mark)).count() > 4;
        for column in 0..text.len() {
            match text[column..] {
                [b'[', b']', ..] => text[column..][..2].copy_from_slice(b". "),
                [b'[', b' ', b']', ..] | [b'{', b' ', b'}', ..] => text[column..][..3].copy_from_slice(b" . "),
                [b'<', b'b', b'r', ..] => {
                    let tag = text[column..].iter().take(6).position(|&end| end == b'>');
                    text[column..][..tag.map_or(0, |end| end + 1)].fill(b' ');
                }
                [b'\\', ref rest @ ..] => {
                    let command = rest.iter().take_while(|letter| letter.is_ascii_lowercase()).count();
                    text[column..][..=command].fill(b' ');
                }
                [b' ', b'-', b'-', b'>', b' ', ..] | [b' ', b'-' | b'=', b'>', b' ', ..] if is_framed => {
                    text[column..][..4].fill(b' ')
                }
                [b'[' | b']' | b'{' | b'}', ..] => text[column] = b' ',
                [b'(' | b')', ..] if is_sheet && (column > 1 || text[column] == b'(') => text[column] = b' ',
                _ => {}
            }
        }
        // A comment after a row of a sheet would be taken for part of its last field.
        if let Some(start) = memchr::memmem::find(text, b" #")
            .or(memchr::memmem::find(text, b" //"))
            .filter(|_| is_sheet && !text.contains(&b'"'))
        {
            text.truncate(start);
        }
    });
}

/// The plus in NumPy's `4.0e+00` would part cells, as one in a frame does.
pub fn erase_exponent_signs(line: &mut Line<'_>) {
    let signs: Vec<usize> = memchr::memmem::find_iter(&line.text, b"e+0").map(|start| start + 1).collect::<Vec<_>>();
    line.edit(|text| signs.into_iter().for_each(|sign| text[sign] = b'0'));
}

/// Where a remark starts after the cells of a row. A row's own groups are all of one length.
pub fn note_start(line: &Line<'_>) -> Option<usize> {
    let text = &line.text[..];
    if line.counts.letters() < 2 && line.counts.get(Class::Other) == 0 {
        return None;
    }
    let (mut cells, mut last_length) = (0, 0);
    for span in line::words(text, |character| line::class(character) == Class::Space || character == b'\t') {
        let word = &text[span.clone()];
        let is_pointer =
            matches!(
                word,
                [b'#' | b'%' | b'<' | line::FOREIGN, ..] | [b'/', b'/' | b'*', ..] | [b'-' | b'=', b'>', ..]
            ) && (word.len() > 1 || word == b"#" || text[span.end..].iter().any(|&letter| is_letter(letter)));
        let is_word = word.iter().filter(|letter| letter.is_ascii_lowercase() && is_letter(**letter)).count() >= 2
            && !word.iter().any(|&mark| line::is_bar(mark) || mark == b',' && word.last() != Some(&mark))
            && word.len() != last_length
            && cells::code(word) == TEXT;
        if cells >= 4 && (is_pointer || is_word) {
            return Some(span.start);
        }
        if word.iter().any(|&character| is_cell(character) || is_letter(character)) {
            cells += if word.iter().all(|&letter| is_letter(letter)) && word.len() > 1 { 0 } else { word.len() };
            last_length = word.len();
        }
    }
    None
}
