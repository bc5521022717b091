//! The solver's settings, and the choice of an engine for each puzzle.

use std::sync::Arc;
use std::time::Duration;

use super::lanes::{self, Kernel};
use super::outcome::Outcome;
use super::tally::{Goal, SearchEnd, Tally};
use super::variant::Searcher;
use super::{backtrack, elimination, general, small};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Deadline, Grid, Status};

/// The general engine lists solutions far more slowly than the kernel, and takes over no more than this.
const MOST_TAKEN_OVER: u64 = 10_000;

/// How to look for solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Candidate elimination and backtracking: on the vector kernel for 9x9, and with conflict
    /// learning for other sizes and wherever that gets nowhere. Proves uniqueness.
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
    pub(super) engine: Engine,
    kernel: Kernel,
    timeout: Option<Duration>,
    deadline: Deadline,
    first: bool,
    most_calls: Option<u64>,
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

    /// Gives up as at a time limit once `is_interrupted` says so. That is asked very often, and from any thread.
    #[must_use]
    pub fn interrupt(self, is_interrupted: fn() -> bool) -> Self {
        Self { deadline: self.deadline.or_when(is_interrupted), ..self }
    }

    /// When the time for a puzzle that starts now runs out.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout).or_sooner(self.deadline)
    }

    /// A solver whose searches all end by `deadline`, and have no time limit of their own.
    pub(crate) fn until(self, deadline: Deadline) -> Self {
        Self { timeout: None, deadline, ..self }
    }

    /// A solver that times out after about so many calls, on any puzzle that the kernel does not finish.
    pub(crate) fn within(self, calls: u64) -> Self {
        Self { most_calls: Some(calls), ..self }
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.timeout.is_some() || self.deadline.is_timed()
    }

    /// Whether to stop at the first solution, with [`Status::Solved`].
    #[must_use]
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Solves one puzzle. For many, [`Solver::solve_all`] is several times as fast.
    pub fn solve(&self, puzzle: &Grid) -> Outcome {
        let mut outcome = [Outcome::BLANK];
        self.solve_listed(&[puzzle], &mut outcome);
        let [outcome] = outcome;
        outcome
    }

    /// Solves puzzles side by side on this thread, and answers in their order.
    pub fn solve_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.solve_into(puzzles, &mut outcomes);
        outcomes
    }

    /// Solves many puzzles, and puts the answers in place of what `outcomes` held, which spares a run of batches allocating.
    pub fn solve_into<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>, outcomes: &mut Vec<Outcome>) {
        let puzzles = listed(puzzles);
        outcomes.resize_with(puzzles.len(), || Outcome::BLANK);
        self.solve_listed(&puzzles, outcomes);
    }

    fn solve_listed(&self, puzzles: &[&Grid], outcomes: &mut [Outcome]) {
        if self.engine == Engine::Logic {
            return outcomes
                .iter_mut()
                .zip(puzzles)
                .for_each(|(outcome, puzzle)| *outcome = elimination::solve(puzzle));
        }
        let limit = if self.engine == Engine::Backtrack { 1 } else { self.limit() };
        // A solution is filled in where it stands: moving a grid takes a tenth of the time of an easy puzzle.
        let tallies =
            self.search(puzzles, limit, 1, |index, values| match (&mut outcomes[index].solution, puzzles[index]) {
                (Some(solution), puzzle) if puzzle.is_plain() && solution.is_plain() => {
                    solution.values_mut()[..81].copy_from_slice(&values[..81]);
                }
                (solution, puzzle) => *solution = Some(puzzle.with_values(values)),
            });
        for (outcome, tally) in outcomes.iter_mut().zip(tallies) {
            (outcome.status, outcome.calls, outcome.max_depth) =
                (tally.status(limit), tally.calls, tally.max_depth.into());
            (outcome.iterations, outcome.remaining) = (None, None);
            if !tally.has_solution() {
                outcome.solution = None;
            }
        }
    }

    /// The solutions that the fast engine looks for.
    pub(super) fn limit(&self) -> u64 {
        if self.first { 1 } else { 2 }
    }

    /// Says whether a puzzle has no solution, one or several. For many, [`Solver::check_all`] is several times as fast.
    pub fn check(&self, puzzle: &Grid) -> Status {
        self.tally(&[puzzle], 2)[0].status(2)
    }

    /// Says of each puzzle whether it has no solution, one or several.
    pub fn check_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Status> {
        self.tally(&listed(puzzles), 2).into_iter().map(|tally| tally.status(2)).collect()
    }

    /// False only for the puzzles that are proved to have no solution.
    pub(crate) fn may_be_solvable(&self, puzzles: &[&Grid]) -> Vec<bool> {
        self.tally(puzzles, 1).into_iter().map(|tally| tally.status(1) != Status::Unsolvable).collect()
    }

    /// For many puzzles with the same rules, asked about one after another.
    pub(crate) fn searcher(&self, rules: &Arc<RuleSet>) -> Searcher {
        Searcher::new(rules, self.kernel)
    }

    /// False only if the puzzle is proved to have no solution.
    pub(crate) fn may_solve(&self, searcher: &mut Searcher, puzzle: &Grid) -> bool {
        searcher.search(puzzle, self.goal(1, 0), &mut |_| {}).status(1) != Status::Unsolvable
    }

    fn goal(&self, limit: u64, keep: u64) -> Goal {
        Goal {
            limit,
            keep,
            timeout: self.timeout,
            deadline: self.deadline,
            most_calls: self.most_calls.unwrap_or(u64::MAX),
        }
    }

    /// A search that hands over no solution.
    pub(super) fn tally(&self, puzzles: &[&Grid], limit: u64) -> Vec<Tally> {
        self.search(puzzles, limit, 0, |_, _| {})
    }

    /// The one search behind all the others: stops at `limit` solutions and hands over `keep`.
    pub(crate) fn search(
        &self,
        puzzles: &[&Grid],
        limit: u64,
        keep: u64,
        mut on_solution: impl FnMut(usize, &[u8]),
    ) -> Vec<Tally> {
        let goal = self.goal(limit, keep);
        if self.engine == Engine::Backtrack {
            return (puzzles.iter().enumerate())
                .map(|(index, puzzle)| backtrack::search(puzzle, goal, &mut |values| on_solution(index, values)))
                .collect();
        }
        // Solutions that have been listed cannot be taken back.
        let mut tallies = self.search_classic(puzzles, goal, keep <= 1, &mut on_solution);
        if puzzles.first().is_some_and(|first| first.shape().size() < 9) {
            small::search(self.kernel, puzzles, &mut tallies, goal, &mut on_solution);
        }
        let mut searcher: Option<Searcher> = None;
        for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| tally.end == SearchEnd::Lost) {
            let (puzzle, on_solution) = (puzzles[index], &mut |values: &[u8]| on_solution(index, values));
            *tally = match puzzle.rule_set() {
                Some(rules) => {
                    searcher.take_if(|searcher| !searcher.is_for(rules));
                    searcher.get_or_insert_with(|| self.searcher(rules)).search(puzzle, goal, on_solution)
                }
                None => self.take_over(puzzle, goal, *tally, on_solution),
            };
        }
        tallies
    }

    /// Leaves the puzzles of other sizes, and those with rules, as lost.
    fn search_classic(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        may_give_up: bool,
        on_solution: &mut impl FnMut(usize, &[u8]),
    ) -> Vec<Tally> {
        let (mut values, mut count, mut has_marks) = (vec![&[0; 81]; puzzles.len()], 0, false);
        for puzzle in puzzles {
            if let Some(own) = puzzle.classic_values() {
                (values[count], count, has_marks) = (own, count + 1, has_marks | puzzle.has_marks());
            }
        }
        values.truncate(count);
        let classic = || (0..puzzles.len()).filter(|&index| puzzles[index].classic_values().is_some());
        let marks: Vec<_> =
            if has_marks { classic().map(|index| lanes::mark_bits(puzzles[index])).collect() } else { Vec::new() };
        let indices: Option<Vec<usize>> = (values.len() < puzzles.len()).then(|| classic().collect());
        let request = lanes::LaneRequest { puzzles: &values, marks: &marks, goal, may_give_up };
        let places = indices.as_deref();
        let found = self
            .kernel
            .search(request, |index, values| on_solution(places.map_or(index, |places| places[index]), values));
        let Some(indices) = indices else { return found };
        let mut tallies = vec![Tally { end: SearchEnd::Lost, ..Tally::default() }; puzzles.len()];
        indices.into_iter().zip(found).for_each(|(index, tally)| tallies[index] = tally);
        tallies
    }

    /// Starts over on the general engine, where the kernel has only got `so_far`.
    fn take_over(&self, puzzle: &Grid, goal: Goal, so_far: Tally, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
        let goal =
            Goal { keep: goal.keep.saturating_sub(so_far.solutions), deadline: goal.deadline_from_now(), ..goal };
        let limit = if so_far.calls > 0 { goal.limit.min(MOST_TAKEN_OVER) } else { goal.limit };
        let mut tally = general::search(puzzle, Goal { limit, ..goal }, on_solution);
        if tally.solutions == limit && limit < goal.limit {
            tally = self.search_classic(&[puzzle], goal, false, &mut |_, _| {})[0];
        }
        Tally { calls: tally.calls + so_far.calls, max_depth: tally.max_depth.max(so_far.max_depth), ..tally }
    }
}

/// With room for as many as there may be, since most lists are filtered and lose next to none.
fn listed<'a>(puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<&'a Grid> {
    let puzzles = puzzles.into_iter();
    let mut list = Vec::with_capacity(puzzles.size_hint().1.unwrap_or(0).min(1 << 16));
    list.extend(puzzles);
    list
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

    #[test]
    fn a_count_too_large_for_the_learner_goes_back_to_the_kernel() {
        let (solver, limit) = (Solver::new(), MOST_TAKEN_OVER + 500);
        let so_far = Tally { calls: 1, end: SearchEnd::Lost, ..Tally::default() };
        let tally = solver.take_over(&Grid::empty(Shape::CLASSIC), solver.goal(limit, 0), so_far, &mut |_| {});
        assert_eq!((tally.solutions, tally.end), (limit, SearchEnd::Finished));
    }
}
