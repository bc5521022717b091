//! A grid on one line.

use std::fmt;

use super::marks::push_marks_line;
use super::rules::push_rules_line;
use crate::grid::Grid;

impl Grid {
    /// Appends what `Display` gives, at a fraction of its cost.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        self.write_cells(out);
        if self.has_rules() {
            push_rules_line(out, self);
        }
    }

    /// Appends the line without the rules, for a format that has another place for those.
    #[inline]
    pub fn write_cells(&self, out: &mut Vec<u8>) {
        match self.plain_values() {
            None if self.has_marks() => push_marks_line(out, self),
            Some(values) => {
                // In place, the loop is over one array of known length, and compiles to vector instructions.
                let start = out.len();
                out.extend_from_slice(values);
                for cell in &mut out[start..start + 81] {
                    *cell += if *cell == 0 { b'.' } else { b'0' };
                }
            }
            None => out.extend(self.values().iter().map(|&value| self.symbol(value) as u8)),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        formatter.pad(&String::from_utf8_lossy(&line))
    }
}
