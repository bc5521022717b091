//! Signs that a pictured grid is no classic Sudoku.

use super::cells::Sighting;
use super::choice::MOST_CALLS;
use super::vision::quantile;
use crate::grid::Grid;
use crate::solve::Solver;

/// This many cells with a part of a cage or a line make a variant. Fewer may be a player's doodle.
const DECORATED_CELLS: usize = 4;

/// Shading is at least this much darker or lighter than plain paper, out of 255.
const SHADING: f32 = 8.0;

/// What shows beyond doubt that it is a variant.
pub fn evident(sighting: &Sighting) -> Option<&'static str> {
    let Sighting { frame, cells } = sighting;
    if cells.iter().filter(|cell| cell.glance.decorated > 0.98).count() >= DECORATED_CELLS.min(frame.size() - 1) {
        Some("cages, lines or dots")
    } else {
        has_shaded_houses(sighting).then_some("shaded windows or diagonals")
    }
}

/// Why it may be a variant. That matters only if its givens have no single solution.
pub fn suspected(sighting: &Sighting, givens: &Grid) -> Option<&'static str> {
    // A misprint leaves some solutions, and a rule that is left out very many.
    let many = match givens.shape().size() {
        4 => 5,
        ..9 => 30,
        9 => 1000,
        _ => 2,
    };
    if sighting.cells.iter().filter(|cell| cell.glance.decorated > 0.9).count() > 1 {
        Some("the picture may show a variant's cages, lines or dots")
    } else {
        let is_loose = Solver::new().within(MOST_CALLS).count(givens, many).solutions >= many;
        is_loose.then_some("the picture may hold a variant whose rules are not drawn in the grid")
    }
}

/// Whether just the cells of the four windows are shaded, or just those of the diagonals.
fn has_shaded_houses(sighting: &Sighting) -> bool {
    let size = sighting.frame.size();
    let in_window = |row: usize, column: usize| size == 9 && !row.is_multiple_of(4) && !column.is_multiple_of(4);
    let on_diagonal = |row: usize, column: usize| size > 4 && (row == column || row + column + 1 == size);
    [&in_window as &dyn Fn(usize, usize) -> bool, &on_diagonal].into_iter().any(|is_inside| {
        // Cells are compared with their neighbours, since the light changes over a page.
        let pairs = (0..size).flat_map(|line| {
            (1..size).flat_map(move |at| [[(line, at - 1), (line, at)], [(at - 1, line), (at, line)]])
        });
        let shade = |(row, column): (usize, usize)| sighting.cells[row * size + column].shade;
        let step = |[one, other]: [(usize, usize); 2]| match (is_inside(one.0, one.1), is_inside(other.0, other.1)) {
            (true, false) => Some(shade(one) - shade(other)),
            (false, true) => Some(shade(other) - shade(one)),
            _ => None,
        };
        let steps: Vec<f32> = pairs.filter_map(step).collect();
        !steps.is_empty() && (quantile(steps.clone(), 0.15) > SHADING || quantile(steps, 0.85) < -SHADING)
    })
}
