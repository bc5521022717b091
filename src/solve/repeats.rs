//! Solving the bulk of a large file, with no grid made for a puzzle or its solution.

use super::outcome::Outcome;
use super::solver::Solver;
use super::tally::Tally;
use crate::grid::{Grid, Shape, Status};
use crate::read::Repeats;

/// What [`Solver::solve_repeats`] found.
#[derive(Debug)]
pub struct Briefs {
    limit: u64,
    tallies: Vec<Tally>,
    solutions: Vec<[u8; 81]>,
}

/// An [`Outcome`] with the solution's values in place of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// The verdict.
    pub status: Status,
    /// The digits of a solution in reading order, if one was found.
    pub solution: Option<&'a [u8]>,
    /// As [`Outcome::calls`].
    pub calls: u64,
    /// As [`Outcome::max_depth`].
    pub max_depth: u32,
}

impl Briefs {
    /// That of the puzzle at `index`; nothing past the last.
    pub fn get(&self, index: usize) -> Option<Brief<'_>> {
        let tally = self.tallies.get(index)?;
        let solution = self.solutions.get(index).filter(|_| tally.has_solution()).map(|values| &values[..]);
        Some(Brief { status: tally.status(self.limit), solution, calls: tally.calls, max_depth: tally.max_depth })
    }
}

impl From<Brief<'_>> for Outcome {
    fn from(Brief { status, solution, calls, max_depth }: Brief<'_>) -> Self {
        let solution = solution.map(|values| Grid::from_checked(Shape::CLASSIC, values));
        Self { status, solution, calls, max_depth, iterations: None, remaining: None }
    }
}

impl Solver {
    /// As [`Solver::solve_all`] with [`Engine::Fast`](super::Engine::Fast), whichever engine was chosen.
    ///
    /// ```
    /// use ninefold::read::{Chunk, Options, Reader, Repeats};
    /// use ninefold::{Solver, Status};
    ///
    /// let file = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..\n".repeat(100);
    /// let mut options = Options::default();
    /// options.skip_fields = true;
    /// let mut reader = Reader::new(file.as_bytes(), options);
    /// let (mut chunk, mut others, mut repeats) = (Chunk::default(), Vec::new(), Repeats::default());
    /// reader.next_chunk(&mut chunk, 1 << 20);
    /// chunk.parse_apart(&mut others, &mut repeats)?;
    ///
    /// let briefs = Solver::new().solve_repeats(&repeats);
    /// assert_eq!(briefs.get(0).map(|brief| brief.status), Some(Status::Unique));
    /// # Ok::<(), ninefold::ReadError>(())
    /// ```
    pub fn solve_repeats(&self, repeats: &Repeats) -> Briefs {
        let (limit, mut solutions) = (self.limit(), vec![[0; 81]; repeats.count()]);
        let tallies =
            self.search_plain(&repeats.cells, limit, 1, |index, values| solutions[index].copy_from_slice(values));
        Briefs { limit, tallies, solutions }
    }

    /// As [`Solver::check_all`], likewise.
    pub fn check_repeats(&self, repeats: &Repeats) -> Vec<Status> {
        self.search_plain(&repeats.cells, 2, 0, |_, _| {}).into_iter().map(|tally| tally.status(2)).collect()
    }
}
