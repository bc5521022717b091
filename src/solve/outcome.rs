//! What solving gives, for one puzzle and for a batch.

use super::tally::Tally;
use crate::grid::{Grid, Status};

/// The result of solving one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The verdict.
    pub status: Status,
    /// A solution, if one was found. Of several, always the same one.
    pub solution: Option<Grid>,
    /// Nodes of the search tree that were visited. Zero if the givens clash.
    pub calls: u64,
    /// The deepest level reached; the root's is 1.
    pub max_depth: u32,
    /// The passes of [`Engine::Logic`](super::Engine::Logic), the last of which changed nothing.
    pub iterations: Option<u32>,
    /// Where [`Engine::Logic`](super::Engine::Logic) is stuck: the grid so far, with its candidates as pencil marks.
    pub remaining: Option<Box<Grid>>,
}

impl Outcome {
    pub(super) fn without_solution() -> Self {
        Self { status: Status::Unsolvable, solution: None, calls: 0, max_depth: 0, iterations: None, remaining: None }
    }
}

/// The figures of an [`Outcome`], with the solution's values in place of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// The verdict.
    pub status: Status,
    /// What [`Grid::values`] would give for the solution, if one was found.
    pub solution: Option<&'a [u8]>,
    /// As [`Outcome::calls`].
    pub calls: u64,
    /// As [`Outcome::max_depth`].
    pub max_depth: u32,
}

/// The results of [`Solver::solve_batch`](super::Solver::solve_batch), which become grids only on demand.
#[derive(Debug)]
pub struct Outcomes<'a> {
    pub(super) puzzles: Vec<&'a Grid>,
    pub(super) found: Found,
}

#[derive(Debug)]
pub(super) enum Found {
    Searched {
        limit: u64,
        tallies: Vec<Tally>,
        /// The values of the solutions, in the order in which they were found.
        values: Vec<u8>,
        /// By puzzle; past the end if it has no solution.
        starts: Vec<usize>,
    },
    Eliminated(Vec<Outcome>),
}

impl Outcomes<'_> {
    /// The outcome of the puzzle at `index`; nothing past the last.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Outcome> {
        if let Found::Eliminated(outcomes) = &self.found {
            return outcomes.get(index).cloned();
        }
        let Brief { status, solution, calls, max_depth } = self.brief(index)?;
        let solution = solution.map(|values| self.puzzles[index].with_values(values));
        Some(Outcome { status, solution, calls, max_depth, iterations: None, remaining: None })
    }

    /// The same with nothing copied; nothing for [`Engine::Logic`](super::Engine::Logic), which has more to say.
    #[inline(always)]
    pub fn brief(&self, index: usize) -> Option<Brief<'_>> {
        let Found::Searched { limit, tallies, values, starts } = &self.found else { return None };
        let (tally, cells) = (tallies.get(index)?, self.puzzles[index].values().len());
        let solution = values.get(starts[index]..).filter(|_| !tally.timed_out()).map(|values| &values[..cells]);
        Some(Brief { status: tally.status(*limit), solution, calls: tally.calls, max_depth: tally.max_depth })
    }
}
