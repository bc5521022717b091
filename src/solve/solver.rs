//! The solver's settings, and the choice of an engine for each puzzle.

use std::time::Duration;

use super::lanes::{self, Kernel};
use super::outcome::Outcome;
use super::tally::{Goal, Tally};
use super::{backtrack, elimination, general};
use crate::grid::{Deadline, Grid, Status};

/// How to look for solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Candidate elimination and backtracking: on the vector kernel for 9x9, and with conflict
    /// learning for other sizes. Proves uniqueness.
    #[default]
    Fast,
    /// The textbook recursion: cells in reading order, digits upward. Stops at the first solution.
    Backtrack,
    /// Singles and locked candidates, with no guessing, for 9x9 grids; it may end [`Status::Stuck`].
    /// It only solves: checking and counting use the fast engine.
    Logic,
}

/// Solves, checks and counts puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solver {
    engine: Engine,
    kernel: Kernel,
    pub(super) timeout: Option<Duration>,
    first: bool,
}

impl Solver {
    /// The fast engine on the best kernel, proving uniqueness, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Chooses the back end of the fast engine.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Gives up on a puzzle after this long, with [`Status::Timeout`].
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// When the time for a puzzle that starts now runs out.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }

    /// Whether to stop at the first solution, with [`Status::Solved`].
    #[must_use]
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Solves one puzzle. For many, [`Solver::solve_all`] is far faster.
    pub fn solve(&self, puzzle: &Grid) -> Outcome {
        self.solve_all([puzzle]).swap_remove(0)
    }

    /// Solves puzzles side by side on this thread, and answers in their order.
    pub fn solve_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        if self.engine == Engine::Logic {
            return puzzles.into_iter().map(elimination::solve).collect();
        }
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        let limit = if self.first || self.engine == Engine::Backtrack { 1 } else { 2 };
        let mut outcomes = Vec::with_capacity(puzzles.len());
        outcomes.resize_with(puzzles.len(), Outcome::without_solution);
        let tallies = self.search(&puzzles, limit, 1, |index, values| {
            outcomes[index].solution = Some(puzzles[index].with_values(values));
        });
        for (outcome, tally) in outcomes.iter_mut().zip(tallies) {
            (outcome.status, outcome.calls, outcome.max_depth) = (tally.status(limit), tally.calls, tally.max_depth);
            if tally.timed_out {
                outcome.solution = None;
            }
        }
        outcomes
    }

    /// Says of each puzzle whether it has no solution, one or several.
    pub fn check_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Status> {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        self.search(&puzzles, 2, 0, |_, _| {}).into_iter().map(|tally| tally.status(2)).collect()
    }

    /// False only for the puzzles that are proved to have no solution.
    pub(crate) fn may_be_solvable(&self, puzzles: &[Grid]) -> Vec<bool> {
        let puzzles: Vec<&Grid> = puzzles.iter().collect();
        self.search(&puzzles, 1, 0, |_, _| {}).into_iter().map(|tally| tally.status(1) != Status::Unsolvable).collect()
    }

    /// The one search behind all the others: stops at `limit` solutions and hands over `keep`.
    pub(crate) fn search(
        &self,
        puzzles: &[&Grid],
        limit: u64,
        keep: u64,
        mut on_solution: impl FnMut(usize, &[u8]),
    ) -> Vec<Tally> {
        let goal = Goal { limit, keep, timeout: self.timeout };
        if self.engine == Engine::Backtrack {
            return (puzzles.iter().enumerate())
                .map(|(index, puzzle)| backtrack::search(puzzle, goal, &mut |values| on_solution(index, values)))
                .collect();
        }
        let mut plain: Vec<&[u8; 81]> = Vec::with_capacity(puzzles.len());
        plain.extend(puzzles.iter().map_while(|puzzle| puzzle.plain_values()));
        if plain.len() == puzzles.len() {
            return self.kernel.search(lanes::Request {
                puzzles: &plain,
                marks: &[],
                goal,
                on_solution: &mut |index, values| on_solution(index, values),
            });
        }
        let (classic, others): (Vec<usize>, Vec<usize>) =
            (0..puzzles.len()).partition(|&index| puzzles[index].classic_values().is_some());
        let mut tallies = vec![Tally::default(); puzzles.len()];
        let grids: Vec<&Grid> = classic.iter().map(|&index| puzzles[index]).collect();
        for (&index, tally) in classic
            .iter()
            .zip(self.search_classic(&grids, goal, &mut |index, values| on_solution(classic[index], values)))
        {
            tallies[index] = tally;
        }
        for index in others {
            tallies[index] = general::search(puzzles[index], goal, &mut |values| on_solution(index, values));
        }
        tallies
    }

    fn search_classic(&self, puzzles: &[&Grid], goal: Goal, on_solution: &mut impl FnMut(usize, &[u8])) -> Vec<Tally> {
        let mut values: Vec<&[u8; 81]> = Vec::with_capacity(puzzles.len());
        values.extend(puzzles.iter().filter_map(|puzzle| puzzle.classic_values()));
        let has_marks = puzzles.iter().any(|puzzle| puzzle.has_marks());
        let marks: Vec<_> =
            if has_marks { puzzles.iter().map(|puzzle| lanes::mark_bits(puzzle)).collect() } else { Vec::new() };
        self.kernel.search(lanes::Request {
            puzzles: &values,
            marks: &marks,
            goal,
            on_solution: &mut |index, values| on_solution(index, values),
        })
    }
}
