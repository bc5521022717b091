//! A record as a game in progress.

use crate::grid::{Grid, Status};
use crate::read::Record;
use crate::solve::Solver;

/// A puzzle, and how far its player has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The puzzle as it was set. The record's pencil marks are part of it only if the givens alone have several solutions.
    pub puzzle: Grid,
    /// The puzzle with the entries and all pencil marks, and with any given that the player has changed.
    pub progress: Grid,
}

impl Game {
    /// `so_far` may repeat the givens or leave them out. Nothing if it has another size.
    pub fn new(puzzle: &Grid, so_far: &Grid) -> Option<Self> {
        let fits = puzzle.shape().size() == so_far.shape().size();
        fits.then(|| Self { puzzle: puzzle.clone(), progress: puzzle.filled_from(so_far) })
    }

    /// The entries are those of the record's attempt, or failing that its own. Nothing for a record that is no
    /// puzzle, that cannot be judged, or whose attempt is no grid. The solver is asked only about a record with pencil marks.
    pub fn of(solver: &Solver, record: &Record) -> Option<Self> {
        let (grid, givens) = (record.puzzle().filter(|_| record.cannot_be_judged().is_none())?, record.givens()?);
        let mut unplayed = grid.clone();
        record.entries().into_iter().flat_map(Grid::givens).for_each(|cell| unplayed.set(cell, 0));
        let progress = match record.attempt().transpose().ok()? {
            Some(attempt) => unplayed.filled_from(attempt),
            None => record.progress()?,
        };
        let needs_marks = grid.has_marks() && solver.check(&givens) == Status::Multiple;
        Some(Self { puzzle: if needs_marks { unplayed } else { givens }, progress })
    }

    /// Each filled cell that differs from the solution, with the digit that was entered.
    pub fn wrong_entries(&self, solution: &Grid) -> Vec<(usize, u8)> {
        self.progress.differences(solution).collect()
    }

    /// Each empty cell whose pencil marks lack its digit in the solution.
    pub fn wrong_marks(&self, solution: &Grid) -> Vec<usize> {
        let cells = self.progress.values().iter().zip(solution.values()).enumerate();
        cells
            .filter(|&(cell, (&own, &digit))| own == 0 && !self.progress.allowed(cell).has(digit))
            .map(|(cell, _)| cell)
            .collect()
    }
}
