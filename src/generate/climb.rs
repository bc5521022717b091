//! Finds digits for clues whose cells are fixed. Few full grids have a puzzle in a sparse pattern, so waiting for one
//! is no use: two clues at a time are changed, towards fewer solutions.

use crate::grid::{Grid, Random, Status};
use crate::solve::Solver;

/// A climb that is longer has mostly lost its way, and a fresh start is quicker.
const MOST_STEPS: usize = 2000;

/// A start with more solutions is only told apart from its neighbours by chance.
const MOST_COUNTED: u64 = 10_000;

/// A step may multiply the solutions by this much, which gets the climb out of a dip.
const SETBACK: u64 = 2;

/// A puzzle with clues in just these cells, and its solution. `full` is a full grid with the puzzle's rules.
pub fn climb(full: &Grid, cells: &[usize], solver: Solver, random: &mut Random) -> Option<(Grid, Grid)> {
    let mut puzzle = full.clone();
    (0..full.values().len()).filter(|cell| !cells.contains(cell)).for_each(|cell| puzzle.set(cell, 0));
    let mut solutions = solver.count(&puzzle, MOST_COUNTED).solutions;
    for _ in (0..MOST_STEPS).take_while(|_| !solver.deadline().passed()) {
        if solutions == 1 {
            break;
        }
        let mut others = neighbours(&puzzle, [(); 2].map(|()| cells[random.below(cells.len())]));
        random.shuffle(&mut others);
        let limit = (SETBACK * solutions + 1).min(MOST_COUNTED);
        let counts = solver.count_all(&others, limit, 1).into_iter().map(|count| count.solutions.min(limit));
        let is_step = |count: u64| count > 0 && (count < limit || solutions >= MOST_COUNTED);
        if let Some(best) =
            others.into_iter().zip(counts).filter(|&(_, count)| is_step(count)).min_by_key(|&(_, count)| count)
        {
            (puzzle, solutions) = best;
        }
    }
    let outcome = solver.solve(&puzzle);
    outcome.solution.filter(|_| outcome.status == Status::Unique).map(|solution| (puzzle, solution))
}

/// The other puzzles that differ only in these two cells, and plainly break no rule.
fn neighbours(puzzle: &Grid, cells: [usize; 2]) -> Vec<Grid> {
    let mut open = puzzle.clone();
    cells.iter().for_each(|&cell| open.set(cell, 0));
    let candidates = open.candidates();
    let fill = |grids: Vec<Grid>, &cell: &usize| {
        let fillings = |grid: &Grid| match grid.values()[cell] {
            0 => candidates[cell].map(|digit| grid.with_cell(cell, digit)).collect(),
            _ => vec![grid.clone()],
        };
        grids.iter().flat_map(fillings).collect()
    };
    let mut all: Vec<Grid> = cells.iter().fold(vec![open.clone()], fill);
    all.retain(|other| other != puzzle && !other.is_broken());
    all
}
