//! A grid on one line.

use std::fmt;

use super::layout::push_layout;
use super::marks::push_marks_line;
use super::rules::push_rules_line;
use crate::grid::{Grid, Shape};

impl Grid {
    /// Appends what `Display` gives, at a fraction of its cost: the cells, unusual boxes, and the rules. A solution is
    /// just its cells.
    #[inline(always)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        self.write_cells(out);
        if !self.is_plain() {
            push_layout(out, self.unusual_box().filter(|_| !self.is_full()), None);
            push_rules_line(out, self);
        }
    }

    /// Appends a line that reads back as this puzzle with no options. Beyond [`Grid::write_line`], it states the boxes
    /// and the symbols wherever the cells leave them in doubt.
    #[inline(always)]
    pub fn write_puzzle_line(&self, out: &mut Vec<u8>) {
        self.write_puzzle_line_after(out, self.shape());
    }

    /// Writes a puzzle's line in a file whose first puzzle has the shape `first`. After a larger puzzle, a small one would pass for
    /// a damaged one of that size, so it states its boxes.
    #[inline(always)]
    pub fn write_puzzle_line_after(&self, out: &mut Vec<u8>, first: Shape) {
        self.write_cells(out);
        if !self.is_plain() {
            let size = self.shape().size();
            let is_unexpected = size < 9 && size != first.size() && !self.has_rules();
            push_layout(out, self.box_to_state().or(is_unexpected.then_some(self.shape())), self.symbols_to_state());
            push_rules_line(out, self);
        }
    }

    /// Appends the cells alone, for a format that has other places for boxes and rules.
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
        let start = out.len();
        out.extend_from_slice(self.values());
        if self.is_bare() && self.shape().size() < 9 {
            return out[start..].iter_mut().for_each(|cell| *cell = digit_or_dot(*cell));
        }
        let symbols = self.symbols_by_value();
        out[start..].iter_mut().for_each(|cell| *cell = symbols[usize::from(*cell) % symbols.len()]);
    }
}

/// With no choice to make, so that a loop of it compiles to a few vector instructions.
#[inline(always)]
fn digit_or_dot(value: u8) -> u8 {
    value + b'.' + (b'0' - b'.') * value.min(1)
}

#[inline(always)]
fn digits_and_dots(values: &[u8; 81]) -> [u8; 81] {
    let mut line = *values;
    line.iter_mut().for_each(|cell| *cell = digit_or_dot(*cell));
    line
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        formatter.pad(&String::from_utf8_lossy(&line))
    }
}
