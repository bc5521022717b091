//! A line of input, with its look-alike characters mapped to ASCII.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use super::{Hints, ReadError};

/// Stands in `text` for a character that has no ASCII counterpart.
pub const FOREIGN: u8 = 0x80;

/// Characters between entries of `offsets`.
const STRIDE: usize = 256;

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    /// One byte for each character, so that an index is a column.
    pub text: Vec<u8>,
    pub hints: Hints,
    /// The last puzzle before it was 9x9.
    pub follows_classic: bool,
    original: String,
    /// Where every `STRIDE`th character starts in `original`, so errors in a huge line stay cheap.
    offsets: Vec<usize>,
}

impl Line {
    pub fn new(number: u64, bytes: &[u8]) -> Self {
        let original = match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
        };
        let original =
            if original.is_ascii() && !original.contains('\x1b') { original } else { without_invisibles(&original) };
        let offsets = original.char_indices().step_by(STRIDE).skip(1).map(|(offset, _)| offset).collect();
        Self {
            number,
            text: original.chars().map(to_ascii).collect(),
            original,
            offsets,
            hints: Hints::default(),
            follows_classic: false,
        }
    }

    pub fn original(&self) -> &str {
        &self.original
    }

    pub fn trimmed(&self) -> &[u8] {
        self.text.trim_ascii()
    }

    /// The column of the first character that is not a space.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    /// The text at some columns as it was written, cut short if it is long.
    pub fn quote(&self, columns: Range<usize>) -> String {
        self.original[self.offset(columns.start)..].chars().take(columns.len().min(24)).collect()
    }

    pub fn error(&self, column: usize, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.number, column, &self.original, self.offset(column), cause)
    }

    fn offset(&self, column: usize) -> usize {
        let passed = (column / STRIDE).min(self.offsets.len());
        let from = passed.checked_sub(1).map_or(0, |entry| self.offsets[entry]);
        let mut rest = self.original[from..].char_indices();
        rest.nth(column - passed * STRIDE).map_or(self.original.len(), |(offset, _)| from + offset)
    }
}

/// Drops a terminal's colour codes, and the zero-width marks of web pages and joined files.
fn without_invisibles(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut visible = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(|code: char| code.is_ascii_digit() || code == ';').strip_prefix(['m', 'K']) {
            Some(rest) => visible.push_str(rest),
            None => visible.extend(["\x1b[", piece]),
        }
    }
    visible.replace(['\u{feff}', '\u{200b}', '\u{200e}'], "")
}

fn to_ascii(character: char) -> u8 {
    match character {
        '\x0b' | '\x0c' | '\x1a' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => b' ',
        '\0'..='\x7f' => character as u8,
        '\u{ff01}'..='\u{ff5e}' => (u32::from(character) - 0xfee0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '☐' | '○' | '〇' => b'.',
        '‐'..='―' | '−' => b'-',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => b'|',
        // Never a blank, as an ASCII dash may be.
        '\u{2500}'..='\u{257f}' => b'=',
        _ => FOREIGN,
    }
}
