//! Pencil marks as text.

use crate::grid::Grid;

/// For each cell, a character for each symbol.
pub fn push_marks_line(out: &mut Vec<u8>, grid: &Grid) {
    let (symbols, start) = (grid.symbols(), out.len());
    out.resize(start + symbols.size().pow(3), b'.');
    for (cell, marks) in out[start..].chunks_exact_mut(symbols.size()).enumerate() {
        let mut allowed = grid.allowed(cell).0;
        for (mark, &symbol) in marks.iter_mut().zip(symbols.as_bytes()) {
            (*mark, allowed) = (std::hint::select_unpredictable(allowed & 1 != 0, symbol, b'.'), allowed >> 1);
        }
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
