//! Whether a grid written as `line` or `grid`, which name neither box nor symbols, reads back.

use super::Format;
use crate::format::{GridStyle, Hints, Reader, push_grid, push_line};
use crate::grid::{Grid, Shape};

pub fn reads_back(grid: &Grid, format: Format, hints: &Hints) -> bool {
    let mut text = Vec::new();
    if format == Format::Grid {
        push_grid(&mut text, grid, grid, GridStyle::default())
    } else {
        push_line(&mut text, grid)
    }
    let is_same = |other: &Grid| {
        other.shape() == grid.shape()
            && (0..grid.shape().cell_count()).all(|cell| other.allowed(cell) == grid.allowed(cell))
            && other.symbols() == grid.symbols()
    };
    matches!(&Reader::read_all_with(&text, hints)[..], [record] if record.puzzle().is_some_and(is_same))
}

pub fn flags_for(grid: &Grid) -> String {
    format!("--box {} --symbols {}", grid.shape(), String::from_utf8_lossy(grid.symbols()))
}

/// A warning, if the reader will need flags.
#[inline]
pub fn caveat(grid: &Grid, format: Format) -> Option<String> {
    let is_usual = || grid.has_usual_symbols() && Shape::of_size(grid.shape().size()) == Some(grid.shape());
    let needs_flags = grid.plain_values().is_none() && !is_usual() && !reads_back(grid, format, &Hints::default());
    needs_flags.then(|| format!("this output reads back only with {}", flags_for(grid)))
}
