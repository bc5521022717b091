//! Dropping the givens that a puzzle can spare.

use crate::grid::{Grid, Random, Status};
use crate::solve::Solver;

/// [`minimize`] for one puzzle, as the first of its input.
pub fn minimize_one(solver: &Solver, puzzle: &Grid, seed: u64) -> Result<Grid, Status> {
    minimize(solver, [(1, puzzle)], seed).swap_remove(0)
}

/// Drops each puzzle's givens in random order, as long as it keeps one solution. The order depends only on the
/// seed and the number that comes with the puzzle, and is the same in every release.
///
/// A puzzle that has no single solution, or on which a search meets the solver's time limit, gives its status.
pub fn minimize<'a>(
    solver: &Solver,
    puzzles: impl IntoIterator<Item = (u64, &'a Grid)>,
    seed: u64,
) -> Vec<Result<Grid, Status>> {
    let (indices, puzzles): (Vec<u64>, Vec<&Grid>) = puzzles.into_iter().unzip();
    let start =
        |(puzzle, status): (&&Grid, Status)| if status == Status::Unique { Ok((*puzzle).clone()) } else { Err(status) };
    let mut results: Vec<Result<Grid, Status>> =
        puzzles.iter().zip(solver.check_all(puzzles.iter().copied())).map(start).collect();
    let order = |(puzzle, index): (&&Grid, u64)| {
        let mut givens: Vec<usize> = puzzle.givens().collect();
        Random::new(seed, index, 0).shuffle(&mut givens);
        givens
    };
    let mut untried: Vec<Vec<usize>> = puzzles.iter().zip(indices).map(order).collect();
    loop {
        let tries = results.iter_mut().zip(&mut untried).filter_map(|(result, untried)| {
            let thinner = result.as_ref().ok()?.with_cell(untried.pop()?, 0);
            Some((result, thinner))
        });
        let (open, thinner): (Vec<&mut Result<Grid, Status>>, Vec<Grid>) = tries.unzip();
        if open.is_empty() {
            return results;
        }
        for ((result, status), thinner) in open.into_iter().zip(solver.check_all(&thinner)).zip(thinner) {
            match status {
                Status::Unique => *result = Ok(thinner),
                Status::Timeout => *result = Err(status),
                _ => {}
            }
        }
    }
}
