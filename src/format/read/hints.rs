//! What the user, or a record itself, says about box shape and symbols.

use std::sync::Arc;

use crate::grid::Shape;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub shape: Option<Shape>,
    /// The character of each value, in order.
    pub symbols: Option<Arc<[u8]>>,
}

impl Hints {
    /// Reads `3x2`, height first.
    pub fn parse_shape(text: &str) -> Result<Shape, &'static str> {
        let sides = text.split_once(['x', 'X']).and_then(|(height, width)| height.parse().ok().zip(width.parse().ok()));
        sides
            .and_then(|(height, width)| Shape::new(height, width))
            .ok_or("expected HEIGHTxWIDTH, each 2 or more, with at most 25 cells")
    }

    pub fn parse_symbols(text: &str) -> Result<Arc<[u8]>, &'static str> {
        let symbols = text.as_bytes();
        let is_new = |(index, symbol): (usize, &u8)| {
            !symbols[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(symbol))
        };
        let is_valid = Shape::of_size(symbols.len()).is_some()
            && symbols.iter().all(u8::is_ascii_alphanumeric)
            && symbols.iter().enumerate().all(is_new);
        is_valid
            .then(|| symbols.into())
            .ok_or("expected a different letter or digit for each value of a grid, such as 0123456789ABCDEF")
    }

    /// These hints, overruled by a record's `box` and `symbols` fields.
    pub(super) fn with_fields(&self, shape: &[u8], symbols: &[u8]) -> Self {
        Self {
            shape: Self::parse_shape(&String::from_utf8_lossy(shape)).ok().or(self.shape),
            symbols: Self::parse_symbols(&String::from_utf8_lossy(symbols)).ok().or(self.symbols.clone()),
        }
    }

    /// For a line of JSON Lines, in which those fields follow the puzzle that they describe.
    pub(super) fn with_json_fields(&self, text: &[u8]) -> Self {
        let value = |key: &[u8]| {
            let after = memchr::memmem::find(text, key).map(|start| &text[start + key.len()..]);
            after.and_then(|after| after.split(|&character| character == b'"').nth(1)).unwrap_or_default()
        };
        self.with_fields(value(b"\"box\":"), value(b"\"symbols\":"))
    }

    pub(super) fn names_size(&self, size: usize) -> bool {
        self.shape.is_some_and(|shape| shape.size() == size)
            || self.symbols.as_ref().is_some_and(|symbols| symbols.len() == size)
    }

    /// Whether grids of this size are read by their symbols. A plain 9x9 grid has rules of its own.
    pub(super) fn reads_by_symbols(&self, size: usize) -> bool {
        Shape::of_size(size).is_some() && (size != 9 || self.symbols.as_ref().is_some_and(|symbols| symbols.len() == 9))
    }
}
