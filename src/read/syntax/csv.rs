//! The rows and fields of a data set, as RFC 4180 has them, with any delimiter and any line ends.

use super::window::find;

/// Where the row at the start of some text ends, without its line end.
pub enum RowEnd {
    /// At its first line end.
    OneLine(usize),
    /// At a later one, since a quoted field holds line ends.
    SeveralLines(usize),
    /// The text ends first, within quotes or not.
    Unfinished { is_in_quotes: bool },
}

/// A quote that opens a field and is never properly closed is damage, and then the row is just its first line.
#[inline(always)]
pub fn row_end(text: &[u8], delimiter: u8) -> RowEnd {
    let (mut at, mut first_line_end) = (0, None);
    loop {
        let Some(stop) = find(&text[at..], *b"\n\r\"").map(|length| at + length) else {
            return RowEnd::Unfinished { is_in_quotes: false };
        };
        if text[stop] != b'"' {
            return if first_line_end.is_some() { RowEnd::SeveralLines(stop) } else { RowEnd::OneLine(stop) };
        }
        at = stop + 1;
        if text[..stop].iter().rfind(|&&byte| byte != b' ').is_some_and(|&before| before != delimiter) {
            continue;
        }
        let Some(length) = quoted_length(&text[at..]) else { return RowEnd::Unfinished { is_in_quotes: true } };
        let line_end = find(&text[at..at + length], *b"\n\r").map(|end| at + end);
        (at, first_line_end) = (at + length + 1, first_line_end.or(line_end));
        let is_closed = text[at..]
            .iter()
            .find(|&&byte| byte != b' ')
            .is_none_or(|&next| b"\r\n".contains(&next) || next == delimiter);
        if let Some(end) = first_line_end.filter(|_| !is_closed) {
            return RowEnd::OneLine(end);
        }
    }
}

/// The bytes before the quote that ends a field. A doubled quote is part of it.
#[inline(always)]
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += find(&text[at..], *b"\"")?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// A field, without the quotes around it.
#[derive(Clone, Copy, Debug)]
pub struct CsvField<'a> {
    pub text: &'a [u8],
    /// Any quote within it is doubled.
    pub is_quoted: bool,
}

/// The fields of one row. An error is a quote that is lost or astray, with the rest of the row.
pub fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Result<CsvField<'_>, &[u8]>> {
    let mut next = Some(row);
    std::iter::from_fn(move || {
        let rest = next.take()?;
        let Some(inner) = without_spaces(rest).strip_prefix(b"\"") else {
            let length = find(rest, [delimiter]).unwrap_or(rest.len());
            next = rest.get(length + 1..);
            return Some(Ok(CsvField { text: &rest[..length], is_quoted: false }));
        };
        let Some(length) = quoted_length(inner) else { return Some(Err(rest)) };
        match without_spaces(&inner[length + 1..]) {
            [] => {}
            [first, after @ ..] if *first == delimiter => next = Some(after),
            _ => return Some(Err(&inner[length..])),
        }
        Some(Ok(CsvField { text: &inner[..length], is_quoted: true }))
    })
}

fn without_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// The text of a quoted field.
pub fn undouble_quotes(text: &[u8]) -> Vec<u8> {
    let mut is_second = false;
    let is_kept = |&byte: &u8| {
        is_second = byte == b'"' && !is_second;
        byte != b'"' || is_second
    };
    text.iter().copied().filter(is_kept).collect()
}
