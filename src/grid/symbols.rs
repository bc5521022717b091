//! The characters that a grid's values are written in.

use std::fmt;
use std::str::FromStr;

use super::error::GridError;
use super::shape::Shape;

/// A letter or digit for each value of a grid, in order. Parse it from text such as `0123456789ABCDEF`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    characters: [u8; Shape::MAX_SIZE],
    size: u8,
}

impl Symbols {
    pub(crate) const USUAL: &[u8] = b"123456789ABCDEFGHIJKLMNOP";

    /// For characters that are known to be a set of symbols.
    pub(crate) fn from_checked(text: &[u8]) -> Self {
        let mut characters = [0; Shape::MAX_SIZE];
        characters[..text.len()].copy_from_slice(text);
        Self { characters, size: text.len() as u8 }
    }

    /// How many there are, which is the size of their grid.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.characters[..self.size()]
    }

    /// Whether they are 1 to 9 and then letters from `A`.
    pub fn are_usual(&self) -> bool {
        Self::USUAL.starts_with(self.as_bytes())
    }
}

impl FromStr for Symbols {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let text = text.as_bytes();
        let is_new = |index: usize| !text[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(&text[index]));
        let is_valid = Shape::for_regions(text.len()).is_some()
            && text.iter().all(u8::is_ascii_alphanumeric)
            && (0..text.len()).all(is_new);
        if is_valid { Ok(Self::from_checked(text)) } else { Err(GridError::Symbols) }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(self.as_bytes()))
    }
}
