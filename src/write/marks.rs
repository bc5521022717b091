//! Pencil marks as text.

use super::style::{CYAN, GREEN, RED, Style, push_colored};
use crate::grid::Grid;

/// How a candidate takes part in a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Plain,
    Pattern,
    Removed,
    Placed,
}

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

/// Each cell as a keypad of its candidates, which fits 80 columns however many there are.
pub fn push_candidates(out: &mut Vec<u8>, grid: &Grid, highlight: impl Fn(usize, u8) -> Highlight, style: Style) {
    let rule = format!("   {}+\n", format!("+{}", "-".repeat(22)).repeat(3));
    let ruler: String =
        (1..=9).map(|column| format!("{}   c{column}  ", if column % 3 == 1 { "  " } else { "" })).collect();
    out.extend(format!(" {}\n", ruler.trim_end()).bytes());
    for row in 0..9 {
        out.extend(
            if row % 3 == 0 { rule.clone() } else { format!("   {}|\n", format!("|{:22}", "").repeat(3)) }.bytes(),
        );
        for keys in 0..3 {
            out.extend(if keys == 1 { format!("r{} ", row + 1) } else { "   ".to_owned() }.bytes());
            for cell in row * 9..row * 9 + 9 {
                out.extend_from_slice(if cell % 3 == 0 { b"|" } else { b"" });
                push_keys(out, grid, cell, keys, &highlight, style);
                out.extend_from_slice(if cell % 3 == 2 { b"  " } else { b" " });
            }
            out.extend_from_slice(b"|\n");
        }
    }
    out.extend(format!("{rule}   (5) filled   *5 in the pattern   -5 removed   +5 placed\n").bytes());
}

fn push_keys(
    out: &mut Vec<u8>,
    grid: &Grid,
    cell: usize,
    keys: u8,
    highlight: &impl Fn(usize, u8) -> Highlight,
    style: Style,
) {
    if let value @ 1.. = grid.values()[cell] {
        return out.extend(if keys == 1 { format!("  ({value}) ") } else { " ".repeat(6) }.bytes());
    }
    for digit in keys * 3 + 1..=keys * 3 + 3 {
        match grid.allowed(cell).has(digit).then(|| highlight(cell, digit)) {
            None => out.extend_from_slice(b" ."),
            Some(Highlight::Plain) => out.extend_from_slice(&[b' ', b'0' + digit]),
            Some(Highlight::Pattern) => push_colored(out, &[b'*', b'0' + digit], CYAN, style),
            Some(Highlight::Removed) => push_colored(out, &[b'-', b'0' + digit], RED, style),
            Some(Highlight::Placed) => push_colored(out, &[b'+', b'0' + digit], GREEN, style),
        }
    }
}
