//! The boxes and symbols of a puzzle, where its cells alone would be read as another or not at all.

use crate::grid::{Grid, Shape, Symbols};

const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNO";

impl Grid {
    /// A variant states unusual boxes among its rules.
    pub(super) fn unusual_box(&self) -> Option<Shape> {
        Some(self.shape()).filter(|shape| !shape.is_usual() && !self.has_rules())
    }

    /// The boxes, if they are unusual or the line could pass for an id, a hash or a damaged 9x9 puzzle.
    pub(super) fn box_to_state(&self) -> Option<Shape> {
        let (size, clues) = (self.shape().size(), self.clues());
        let is_evident = size == 9
            || self.has_rules()
            || self.has_marks()
            || clues == 0
            || match size {
                ..=6 => clues >= size - 1,
                7..=9 => clues >= size - 1 && self.first_clash().is_none(),
                _ => {
                    self.count_symbols(u8::is_ascii_alphabetic) > 1
                        && (clues * 8 <= size * size * 7 || self.first_clash().is_none())
                }
            };
        if is_evident { self.unusual_box() } else { Some(self.shape()) }
    }

    /// The symbols, unless they are one of the common sets and enough of them occur to show which.
    pub(super) fn symbols_to_state(&self) -> Option<Symbols> {
        let symbols = self.symbols();
        let (written, upper_case) = (symbols.as_bytes(), symbols.as_bytes().to_ascii_uppercase());
        let has = |is_kind: fn(&u8) -> bool| self.count_symbols(is_kind) > 0;
        let has_digits = || has(|symbol| matches!(symbol, b'1'..=b'9'));
        let shows_case =
            || *written == upper_case || *written == written.to_ascii_lowercase() && has(u8::is_ascii_alphabetic);
        let is_evident = if Symbols::USUAL.starts_with(&upper_case) {
            (has_digits() || !has(u8::is_ascii_alphabetic)) && shows_case()
        } else if FROM_ZERO.starts_with(&upper_case) {
            symbols.size() > 9 && has_digits() && has(|&symbol| symbol == b'0') && shows_case()
        } else {
            upper_case.iter().copied().eq((b'A'..).take(written.len()))
                && self.clues() >= symbols.size() / 2
                && shows_case()
        };
        (!is_evident).then_some(symbols)
    }

    /// Its length is a power of two, so that a lookup needs no check of bounds.
    pub(super) fn symbols_by_value(&self) -> [u8; Shape::MAX_SIZE.next_power_of_two()] {
        let (symbols, mut by_value) = (self.symbols(), [b'.'; _]);
        by_value[1..][..symbols.as_bytes().len()].copy_from_slice(symbols.as_bytes());
        by_value
    }

    fn count_symbols(&self, is_kind: fn(&u8) -> bool) -> usize {
        let symbols = self.symbols_by_value();
        self.values().iter().filter(|&&value| is_kind(&symbols[usize::from(value)])).count()
    }
}

pub fn push_layout(out: &mut Vec<u8>, shape: Option<Shape>, symbols: Option<Symbols>) {
    out.extend(shape.iter().flat_map(|shape| format!(" box: {shape}").into_bytes()));
    out.extend(symbols.iter().flat_map(|symbols| format!(" symbols: {symbols}").into_bytes()));
}
