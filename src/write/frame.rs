//! A grid in a frame.

use std::cell::Cell;

use super::layout::push_layout;
use super::marks::push_marks_grid;
use super::rules::push_rule_lines;
use super::style::{BOLD, CYAN, RED, Style, push_colored};
use super::walls::Walls;
use crate::grid::{Grid, Shape};

impl Grid {
    /// Appends the grid in a frame, under its rules. In colour, the givens of `puzzle` are set off from the
    /// other cells. A solution has no rules, and is drawn in the regions of `puzzle`.
    pub fn write_frame(&self, out: &mut Vec<u8>, puzzle: &Grid, style: Style) {
        push_rule_lines(out, self);
        if self.has_marks() {
            return push_marks_grid(out, self);
        }
        let push_cell = |out: &mut Vec<u8>, cell: usize| {
            let color = if puzzle.values().get(cell).is_some_and(|&value| value != 0) { BOLD } else { CYAN };
            let blank = style.blank.filter(|_| self.values()[cell] == 0);
            push_colored(out, &[blank.unwrap_or(self.symbol(self.values()[cell]) as u8)], color, style);
        };
        let drawn = if self.has_rules() || self.shape() != puzzle.shape() { self } else { puzzle };
        let Some(walls) = Walls::of(drawn, self.has_rules()) else {
            return BlankFrame::with(self.shape(), 1, style, |frame| {
                if style.color || style.blank.is_some() {
                    frame.push(out, &push_cell)
                } else {
                    frame.push_symbols(out, self)
                }
            });
        };
        walls.push(out, style, |out, cell| {
            out.push(b' ');
            push_cell(out, cell);
            out.push(b' ');
        });
    }

    /// Appends a frame that reads back as this puzzle with no options: under its boxes and symbols, if they are in doubt.
    pub fn write_puzzle_frame(&self, out: &mut Vec<u8>, style: Style) {
        let mut above = Vec::new();
        if !self.is_plain() {
            push_layout(&mut above, self.box_of_doubtful_size(), self.symbols_to_state());
        }
        if !above.is_empty() {
            out.extend(above.trim_ascii_start().iter().chain(b"\n"));
        }
        self.write_frame(out, self, style);
    }

    /// Appends the grid in a frame, with brackets round some cells. Regions and cages are drawn, but no rules are listed.
    pub fn write_bracketed(&self, out: &mut Vec<u8>, cells: &[usize], style: Style) {
        let push_cell = |out: &mut Vec<u8>, cell: usize| {
            let symbol = self.symbol(self.values()[cell]) as u8;
            if cells.contains(&cell) {
                push_colored(out, &[b'[', symbol, b']'], RED, style);
            } else {
                out.extend_from_slice(&[b' ', symbol, b' ']);
            }
        };
        match Walls::of(self, true) {
            Some(walls) => walls.push(out, style, push_cell),
            None => BlankFrame::with(self.shape(), 3, style, |frame| frame.push(out, &push_cell)),
        }
    }
}

/// A frame round cells that are left blank, and where each of them starts.
struct BlankFrame {
    made_for: (Shape, usize, bool),
    text: Vec<u8>,
    cells: Vec<usize>,
}

thread_local! {
    /// A batch has one frame, which takes many times as long to draw as to fill in.
    static LAST_FRAME: Cell<Option<BlankFrame>> = const { Cell::new(None) };
}

impl BlankFrame {
    fn new(shape: Shape, cell_width: usize, is_unicode: bool) -> Self {
        let (dash, bar, [top, middle, bottom]) = if is_unicode {
            ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]])
        } else {
            ("-", "|", [["+"; 3]; 3])
        };
        let dashes = dash.repeat(shape.box_width() * (cell_width + 1) + 1);
        let rule = |[left, joint, right]: [&str; 3]| {
            format!("{left}{}{dashes}{right}\n", format!("{dashes}{joint}").repeat(shape.box_height() - 1))
        };
        let (mut text, mut cells, blank) = (String::new(), Vec::new(), " ".repeat(cell_width + 1));
        for row in 0..shape.size() {
            if row % shape.box_height() == 0 {
                text += &rule(if row == 0 { top } else { middle });
            }
            for column in 0..shape.size() {
                if column % shape.box_width() == 0 {
                    text.extend([bar, " "]);
                }
                cells.push(text.len());
                text += &blank;
            }
            text.extend([bar, "\n"]);
        }
        text += &rule(bottom);
        Self { made_for: (shape, cell_width, is_unicode), text: text.into_bytes(), cells }
    }

    fn with(shape: Shape, cell_width: usize, style: Style, draw: impl FnOnce(&Self)) {
        let known = LAST_FRAME.take().filter(|frame| frame.made_for == (shape, cell_width, style.unicode));
        let frame = known.unwrap_or_else(|| Self::new(shape, cell_width, style.unicode));
        draw(&frame);
        LAST_FRAME.set(Some(frame));
    }

    /// `push_cell` may write more bytes than a cell is wide.
    fn push(&self, out: &mut Vec<u8>, push_cell: &dyn Fn(&mut Vec<u8>, usize)) {
        let ((_, cell_width, _), mut passed) = (self.made_for, 0);
        for (cell, &start) in self.cells.iter().enumerate() {
            out.extend_from_slice(&self.text[passed..start]);
            push_cell(out, cell);
            passed = start + cell_width;
        }
        out.extend_from_slice(&self.text[passed..]);
    }

    fn push_symbols(&self, out: &mut Vec<u8>, grid: &Grid) {
        let (start, symbols) = (out.len(), grid.symbols_by_value());
        out.extend_from_slice(&self.text);
        let text = &mut out[start..];
        for (&place, &value) in self.cells.iter().zip(grid.values()) {
            text[place] = symbols[usize::from(value)];
        }
    }
}
