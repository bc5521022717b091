//! A line cut into cells: by fields, by words or by characters.

use std::ops::Range;

use super::cells::{self, FEWEST_CELLS, TEXT};
use super::line::{self, Class, Counts};
use crate::grid::Shape;

/// Cells that were taken from a line, each with its columns there.
#[derive(Default)]
pub struct Tokens {
    pub codes: Vec<u8>,
    /// Empty if each column is a cell.
    pub spans: Vec<Range<usize>>,
    /// By cell, the digits that a `+` marks as the player's.
    pub entries: Vec<(usize, u8)>,
    /// Where a row is too short or too long, though the total is right.
    pub uneven_row: Option<Range<usize>>,
    /// It is in groups that are not its rows.
    pub is_loose: bool,
}

impl Tokens {
    /// The cells of `text`: one in each field or word if they are written so, else one in each character.
    pub fn cut(text: &[u8], counts: &Counts) -> Self {
        let is_one_word = counts.cells() + counts.letters() == text.len();
        let has_space_blanks = text.len() == 81 && text.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'));
        if is_one_word || has_space_blanks {
            return Self { codes: text.to_vec(), ..Self::default() };
        }
        let words = line::words(text, is_between_cells);
        Self::by_fields(text, counts)
            .or_else(|| Self::by_tokens(text, words.clone()))
            .unwrap_or_else(|| Self::by_characters(text, words))
    }

    fn by_fields(text: &[u8], counts: &Counts) -> Option<Self> {
        let (delimiter, FEWEST_DELIMITERS..) = counts.delimiter() else { return None };
        let mut cut = Self::by_tokens(text, line::fields(text, delimiter))?;
        // A last delimiter is told from a last blank by the way the other blanks are written.
        if cut.codes.iter().position(|&code| code == cells::EMPTY) == Some(cut.codes.len() - 1)
            && cells::size_of(cut.codes.len()).is_none()
        {
            cut.codes.pop();
        }
        Some(cut)
    }

    fn by_tokens(text: &[u8], tokens: impl Iterator<Item = Range<usize>>) -> Option<Self> {
        let spans: Vec<Range<usize>> = tokens.collect::<Vec<_>>();
        let codes: Vec<u8> = spans.iter().map(|span| cells::code(&text[span.clone()])).collect::<Vec<_>>();
        let misfits = codes.iter().filter(|&&code| code == TEXT || cells::least_size(code) > Shape::MAX_SIZE).count();
        // Such as `4.000000`, of which even a few are longer than a puzzle's line.
        let are_decimals = codes.len() >= 4 && misfits == 0 && text.len() > 4 * codes.len();
        (are_decimals || (codes.len() >= FEWEST_DELIMITERS && misfits * 5 <= codes.len())).then(|| Self {
            codes,
            spans,
            ..Self::default()
        })
    }

    fn by_characters(text: &[u8], words: impl Iterator<Item = Range<usize>> + Clone) -> Self {
        let mut cut = Self::default();
        for column in words.clone().flatten() {
            if let [b'+', digit @ b'1'..=b'9', ..] = text[column..] {
                cut.entries.push((cut.codes.len(), digit - b'0'));
            } else {
                cut.codes.push(text[column]);
                cut.spans.push(column..column + 1);
            }
        }
        let size = cut.codes.len().isqrt();
        if words.clone().count() == size && cut.entries.is_empty() {
            cut.uneven_row = words.into_iter().find(|word| word.len() != size);
        } else {
            cut.is_loose = true;
        }
        cut
    }

    pub fn span(&self, cell: usize) -> Range<usize> {
        self.spans.get(cell).cloned().unwrap_or(cell..cell + 1)
    }
}

/// Those of a 4x4 grid.
const FEWEST_DELIMITERS: usize = FEWEST_CELLS - 1;

fn is_between_cells(character: u8) -> bool {
    matches!(line::class(character), Class::Space | Class::Tab | Class::Comma | Class::Semicolon)
        || matches!(character, b'|' | b'/')
}
