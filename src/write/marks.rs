//! Pencil marks as text.

use crate::grid::Grid;

/// For each cell, a character for each symbol.
pub fn push_marks_line(out: &mut Vec<u8>, grid: &Grid) {
    for cell in 0..grid.shape().cell_count() {
        let mark = |digit: u8| if grid.allowed(cell).has(digit) { grid.symbol(digit) as u8 } else { b'.' };
        out.extend((1..=grid.shape().size() as u8).map(mark));
    }
}

/// The candidate grid that players post, which reads back. Regions are left to the map above it.
pub fn push_marks_grid(out: &mut Vec<u8>, grid: &Grid) {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let (height, width) = if grid.has_boxes() { (shape.box_height(), shape.box_width()) } else { (size, size) };
    let spell = |cell: usize| grid.allowed(cell).map(|digit| grid.symbol(digit)).collect::<String>();
    let widest = |column: usize| (0..size).map(|row| grid.allowed(row * size + column).len()).max().unwrap_or(1);
    let widths: Vec<usize> = (0..size).map(widest).collect();
    let dashes = |widths: &[usize]| format!("+{}", "-".repeat(widths.iter().sum::<usize>() + width + 1));
    let rule: String = widths.chunks(width).map(dashes).collect();
    for row in 0..size {
        if row % height == 0 {
            out.extend(format!("{rule}+\n").bytes());
        }
        for column in 0..size {
            let bar = if column % width == 0 { "| " } else { "" };
            out.extend(format!("{bar}{:<1$} ", spell(row * size + column), widths[column]).bytes());
        }
        out.extend_from_slice(b"|\n");
    }
    out.extend(format!("{rule}+\n").bytes());
}
