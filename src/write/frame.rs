//! A grid in a frame.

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
            push_colored(out, &[self.symbol(self.values()[cell]) as u8], color, style);
        };
        let drawn = if self.has_rules() || self.shape() != puzzle.shape() { self } else { puzzle };
        let Some(walls) = Walls::of(drawn, self.has_rules()) else {
            return push_frame(out, self.shape(), 1, style, push_cell);
        };
        walls.push(out, style, |out, cell| {
            out.push(b' ');
            push_cell(out, cell);
            out.push(b' ');
        });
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
            None => push_frame(out, self.shape(), 3, style, push_cell),
        }
    }
}

fn push_frame(
    out: &mut Vec<u8>,
    shape: Shape,
    cell_width: usize,
    style: Style,
    mut push_cell: impl FnMut(&mut Vec<u8>, usize),
) {
    let (dash, bar, [top, middle, bottom]) = if style.unicode {
        ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]])
    } else {
        ("-", "|", [["+"; 3]; 3])
    };
    let push_rule = |out: &mut Vec<u8>, [left, joint, right]: [&str; 3]| {
        for stack in 0..shape.box_height() {
            out.extend_from_slice(if stack == 0 { left } else { joint }.as_bytes());
            (0..=shape.box_width() * (cell_width + 1)).for_each(|_| out.extend_from_slice(dash.as_bytes()));
        }
        out.extend_from_slice(right.as_bytes());
        out.push(b'\n');
    };
    for row in 0..shape.size() {
        if row % shape.box_height() == 0 {
            push_rule(out, if row == 0 { top } else { middle });
        }
        for column in 0..shape.size() {
            if column % shape.box_width() == 0 {
                out.extend_from_slice(bar.as_bytes());
                out.push(b' ');
            }
            push_cell(out, row * shape.size() + column);
            out.push(b' ');
        }
        out.extend_from_slice(bar.as_bytes());
        out.push(b'\n');
    }
    push_rule(out, bottom);
}
