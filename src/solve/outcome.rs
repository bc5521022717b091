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

/// The results of [`Solver::solve_batch`](super::Solver::solve_batch), which it lends one at a time.
#[derive(Debug)]
pub struct Outcomes<'a> {
    puzzles: Vec<&'a Grid>,
    found: Found,
    lent: Outcome,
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

impl<'a> Outcomes<'a> {
    pub(super) fn new(puzzles: Vec<&'a Grid>, found: Found) -> Self {
        Self { puzzles, found, lent: Outcome::without_solution() }
    }

    /// The values of the solution, the calls and the depth of each puzzle up to the first that is not found unique.
    #[inline]
    pub fn while_unique(&self) -> impl Iterator<Item = (&[u8], u64, u32)> {
        let (limit, tallies, values, starts) = match &self.found {
            Found::Searched { limit, tallies, values, starts } => (*limit, &tallies[..], &values[..], &starts[..]),
            Found::Eliminated(_) => Default::default(),
        };
        tallies.iter().zip(starts).zip(&self.puzzles).map_while(move |((tally, &start), puzzle)| {
            let solution = values.get(start..)?.get(..puzzle.values().len())?;
            (tally.status(limit) == Status::Unique).then_some((solution, tally.calls, tally.max_depth))
        })
    }

    /// The outcome of the puzzle at `index`; nothing past the last.
    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Option<&Outcome> {
        let (puzzle, lent) = (self.puzzles.get(index)?, &mut self.lent);
        let (limit, tally, values) = match &self.found {
            Found::Searched { limit, tallies, values, starts } => (*limit, tallies[index], values.get(starts[index]..)),
            Found::Eliminated(outcomes) => return outcomes.get(index),
        };
        (lent.status, lent.calls, lent.max_depth) = (tally.status(limit), tally.calls, tally.max_depth);
        match values {
            Some(values) if !tally.timed_out() => puzzle.put_with_values(values, &mut lent.solution),
            _ => lent.solution = None,
        }
        Some(lent)
    }
}
