//! A grid on one line.

use std::fmt;

use super::marks::push_marks_line;
use super::rules::push_rules_line;
use crate::grid::{Grid, Shape};

impl Grid {
    /// Appends what `Display` gives, at a fraction of its cost.
    #[inline(always)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        self.write_cells(out);
        if self.has_rules() {
            push_rules_line(out, self);
        }
    }

    /// Appends the line without the rules, for a format that has another place for those.
    #[inline(always)]
    pub fn write_cells(&self, out: &mut Vec<u8>) {
        match self.plain_values() {
            Some(values) => out.extend_from_slice(&digits_and_dots(values)),
            None => self.write_other_cells(out),
        }
    }

    fn write_other_cells(&self, out: &mut Vec<u8>) {
        if self.has_marks() {
            return push_marks_line(out, self);
        }
        let symbols = self.symbols_by_value();
        let start = out.len();
        out.extend_from_slice(self.values());
        out[start..].iter_mut().for_each(|cell| *cell = symbols[usize::from(*cell) % symbols.len()]);
    }

    /// Its length is a power of two, so that a lookup needs no check of bounds.
    pub(super) fn symbols_by_value(&self) -> [u8; Shape::MAX_SIZE.next_power_of_two()] {
        let (symbols, mut by_value) = (self.symbols(), [b'.'; _]);
        by_value[1..][..symbols.as_bytes().len()].copy_from_slice(symbols.as_bytes());
        by_value
    }
}

/// With no choice to make, so that it compiles to a few vector instructions.
#[inline(always)]
fn digits_and_dots(values: &[u8; 81]) -> [u8; 81] {
    let mut line = *values;
    for cell in &mut line {
        *cell += b'.' + (b'0' - b'.') * (*cell).min(1);
    }
    line
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        formatter.pad(&String::from_utf8_lossy(&line))
    }
}
