//! Pencil marks as text.

use crate::grid::Grid;

/// Nine characters for each cell.
pub fn push_marks_line(out: &mut Vec<u8>, grid: &Grid) {
    for cell in 0..81 {
        out.extend((1..=9).map(|digit| if grid.allowed(cell).has(digit) { b'0' + digit } else { b'.' }));
    }
}

/// The candidate grid that players post, which reads back.
pub fn push_marks_grid(out: &mut Vec<u8>, grid: &Grid) {
    let spell = |cell: usize| grid.allowed(cell).map(|digit| char::from(b'0' + digit)).collect::<String>();
    let widths: [usize; 9] =
        std::array::from_fn(|column| (0..9).map(|row| spell(row * 9 + column).len()).max().unwrap_or(1));
    let rule: String =
        widths.chunks(3).map(|widths| format!("+{}", "-".repeat(widths.iter().sum::<usize>() + 4))).collect();
    for row in 0..9 {
        if row % 3 == 0 {
            out.extend(format!("{rule}+\n").bytes());
        }
        for column in 0..9 {
            let bar = if column % 3 == 0 { "| " } else { "" };
            out.extend(format!("{bar}{:<1$} ", spell(row * 9 + column), widths[column]).bytes());
        }
        out.extend_from_slice(b"|\n");
    }
    out.extend(format!("{rule}+\n").bytes());
}
