//! Grids as text: on one line, or in a frame.

use std::fmt;

use super::marks::{push_marks_grid, push_marks_line};
use crate::grid::{Grid, Shape};

const BOLD: &str = "\x1b[1m";
pub(super) const CYAN: &str = "\x1b[36m";
pub(super) const RED: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

#[derive(Clone, Copy, Debug, Default)]
pub struct GridStyle {
    pub unicode: bool,
    pub color: bool,
}

#[inline]
pub fn push_line(out: &mut Vec<u8>, grid: &Grid) {
    match grid.plain_values() {
        None if grid.has_marks() => push_marks_line(out, grid),
        Some(values) => {
            let mut text = [0; 81];
            for (symbol, &value) in text.iter_mut().zip(values) {
                *symbol = if value == 0 { b'.' } else { b'0' + value };
            }
            out.extend_from_slice(&text);
        }
        None => out.extend(grid.values().iter().map(|&value| grid.symbol(value) as u8)),
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        push_line(&mut line, self);
        formatter.pad(&String::from_utf8_lossy(&line))
    }
}

/// Draws `grid` in a frame. In colour, the givens of `puzzle` are set off from the other cells.
pub fn push_grid(out: &mut Vec<u8>, grid: &Grid, puzzle: &Grid, style: GridStyle) {
    if grid.has_marks() {
        return push_marks_grid(out, grid);
    }
    push_frame(out, grid.shape(), 1, style, |out, cell| {
        let color = if puzzle.values()[cell] != 0 { BOLD } else { CYAN };
        push_colored(out, &[grid.symbol(grid.values()[cell]) as u8], color, style);
    });
}

/// Draws `grid` in a frame, with brackets round the `marked` cells.
pub fn push_marked_grid(out: &mut Vec<u8>, grid: &Grid, marked: &[usize], style: GridStyle) {
    push_frame(out, grid.shape(), 3, style, |out, cell| {
        let symbol = grid.symbol(grid.values()[cell]) as u8;
        if marked.contains(&cell) {
            push_colored(out, &[b'[', symbol, b']'], RED, style);
        } else {
            out.extend_from_slice(&[b' ', symbol, b' ']);
        }
    });
}

pub(super) fn push_colored(out: &mut Vec<u8>, text: &[u8], color: &str, style: GridStyle) {
    let (before, after) = if style.color { (color, PLAIN) } else { ("", "") };
    for part in [before.as_bytes(), text, after.as_bytes()] {
        out.extend_from_slice(part);
    }
}

fn push_frame(
    out: &mut Vec<u8>,
    shape: Shape,
    cell_width: usize,
    style: GridStyle,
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
