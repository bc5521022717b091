//! What counts as a cell.

use std::ops::Range;

use super::ReadError;
use super::line::{FOREIGN, Line};

pub fn is_blank_mark(character: u8) -> bool {
    matches!(character, b'.' | b'0' | b'_' | b'*' | b'-' | b'x' | b'X' | b'?')
}

pub fn is_bar(character: u8) -> bool {
    matches!(character, b'|' | b'!')
}

pub fn is_letter(character: u8) -> bool {
    (character.is_ascii_alphabetic() || character == FOREIGN) && !is_blank_mark(character)
}

/// The value of a one-character cell; 0 for a blank.
pub fn from_character(character: u8) -> Option<u8> {
    match character {
        b'1'..=b'9' => Some(character - b'0'),
        _ => is_blank_mark(character).then_some(0),
    }
}

pub fn is_cell(character: u8) -> bool {
    from_character(character).is_some()
}

/// The value of a cell that has a field or list item to itself.
pub fn from_token(token: &[u8]) -> Option<u8> {
    match unquote(token) {
        [] | b"-1" | b"-1." | b"-1.0" | b"null" | b"None" | b"nil" | b"NULL" | b"nan" | b"NaN" | b"NA" => Some(0),
        &[character] | &[character @ b'0'..=b'9', b'E' | b'e', b'+', b'0', b'0'] => from_character(character),
        [digit @ b'0'..=b'9', b'.' | b',', zeros @ ..] if zeros.len() <= 22 => {
            // A spreadsheet's 5.0 and NumPy's 5.000e+00; `5.00` is a number, never three cells, here.
            let zeros = zeros.strip_suffix(b"e+00").or(zeros.strip_suffix(b"E+00")).unwrap_or(zeros);
            zeros.iter().all(|&zero| zero == b'0').then_some(digit - b'0')
        }
        _ => None,
    }
}

/// The value of a cell in a grid of any size that is written in numbers.
pub fn number(token: &[u8]) -> Option<u8> {
    let token = unquote(token);
    match token.strip_suffix(b".0").unwrap_or(token) {
        &[tens @ b'0'..=b'2', units @ b'0'..=b'9'] => Some((tens - b'0') * 10 + units - b'0'),
        b".." | b"--" | b"__" => Some(0),
        _ => from_token(token),
    }
}

pub fn unquote(token: &[u8]) -> &[u8] {
    match token.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        bare => bare,
    }
}

/// The error for cell number `index` (from 0), at `columns`, which is not a cell.
pub fn not_a_cell(line: &Line, columns: Range<usize>, index: usize) -> ReadError {
    let token = &line.text[columns.clone()];
    let start = columns.start + token.len() - token.trim_ascii_start().len();
    let written = line.quote(start..start + token.trim_ascii().len());
    let cause = match unquote(token) {
        number if number.iter().all(u8::is_ascii_digit) => {
            format!("cell {} has the value {written}; a cell is 1 to 9 or blank", index + 1)
        }
        b"O" | b"o" => format!("the letter '{written}' is not a cell; for a blank write 0 or ."),
        _ => format!("'{written}' is not a cell; write 1 to 9, or . or 0 for a blank"),
    };
    line.error(start, cause)
}

/// The stretches of `text` between separators, empty ones left out.
pub fn words(text: &[u8], is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split(move |&character| is_separator(character)).filter_map(move |word| {
        let columns = start..start + word.len();
        start = columns.end + 1;
        (!word.is_empty()).then_some(columns)
    })
}

/// The fields of delimited text, empty ones too. A delimiter within double quotes is text.
pub fn fields(text: &[u8], delimiter: u8) -> Vec<Range<usize>> {
    let (mut fields, mut start, mut quoted) = (Vec::new(), 0, false);
    for (column, &character) in text.iter().enumerate() {
        quoted ^= character == b'"';
        if character == delimiter && !quoted {
            fields.push(start..column);
            start = column + 1;
        }
    }
    fields.push(start..text.len());
    fields
}

/// The commonest of comma, semicolon and tab, if any occurs.
pub fn delimiter<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> Option<u8> {
    let count = |delimiter: u8| texts.clone().map(|text| memchr::memchr_iter(delimiter, text).count()).sum::<usize>();
    [b',', b'\t', b';']
        .into_iter()
        .map(|delimiter| (count(delimiter), delimiter))
        .filter(|&(count, _)| count > 0)
        .max()
        .map(|most| most.1)
}

/// The columns that have a bar.
pub fn bars(text: &[u8]) -> Vec<usize> {
    (0..text.len()).filter(|&column| is_bar(text[column])).collect()
}

/// The text with spaces in place of its brackets, so that the columns stay.
pub fn without_brackets(text: &[u8]) -> Vec<u8> {
    text.iter().map(|&character| if b"[](){}".contains(&character) { b' ' } else { character }).collect()
}
