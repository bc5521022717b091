//! The boxes and symbols of a puzzle, where its cells alone would be read as another or not at all.

use crate::grid::{Grid, Shape, Symbols};

const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNO";

impl Grid {
    /// A variant states unusual boxes among its rules.
    pub(super) fn unusual_box(&self) -> Option<Shape> {
        Some(self.shape()).filter(|shape| !shape.is_usual() && !self.has_rules())
    }

    /// The boxes of a line, if they are unusual or it does not show its size.
    pub(super) fn box_to_state(&self) -> Option<Shape> {
        let size = self.shape().size();
        let is_like_id = size < 9 && (1..size - 1).contains(&self.clues()) && !self.has_rules() && !self.has_marks();
        if is_like_id { Some(self.shape()) } else { self.box_of_doubtful_size().or(self.unusual_box()) }
    }

    /// The boxes of a grid that could pass for a hash, or for a 9x9 puzzle that has lost or gained cells.
    pub(super) fn box_of_doubtful_size(&self) -> Option<Shape> {
        let (size, clues) = (self.shape().size(), || self.clues());
        let is_evident = match size {
            ..=6 | 9 => true,
            _ if self.has_rules() || self.has_marks() || clues() == 0 => true,
            7 | 8 => self.first_clash().is_none(),
            _ if self.count_symbols(u8::is_ascii_alphabetic) < 2 => false,
            _ => self.shape().is_usual() && clues() * 8 <= size * size * 7 || self.first_clash().is_none(),
        };
        (!is_evident).then_some(self.shape())
    }

    /// The symbols, unless they are one of the common sets and enough of them occur to show which.
    pub(super) fn symbols_to_state(&self) -> Option<Symbols> {
        if self.shape().size() <= 9 && self.is_bare() {
            return None;
        }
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
            // A few letters, or a short run of them with hardly a blank, are more likely a word.
            let (size, cells) = (symbols.size(), self.values().len());
            let is_like_word =
                self.clues() < size / 2 || size < 9 && (self.has_marks() || self.clues() * 4 > cells * 3);
            upper_case.iter().copied().eq((b'A'..).take(size)) && !is_like_word && shows_case()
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
