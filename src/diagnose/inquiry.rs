//! The searches of one diagnosis, within a budget.
//!
//! The budget is counted in calls, and not by the clock, so that a diagnosis is the same on every run. A solver with a
//! time limit has that in its place.

use super::costs::Costs;
use crate::grid::{Grid, Status};
use crate::solve::{Count, Engine, Solver};

/// In the nanoseconds that calls are reckoned to take.
const BUDGET: u64 = 2_000_000_000;

/// Most searches are short and a few very long, so all get a few calls before any gets more.
const FIRST_CALLS: u64 = 64;
const GROWTH: u64 = 8;

/// Searches that run between two looks at the budget. Those with the same rules share their setting up.
const SEARCHES_AT_ONCE: usize = 16;

/// Is given the values of each solution.
type OnSolution<'a> = &'a mut dyn FnMut(&[u8]);

pub struct Inquiry {
    solver: Solver,
    /// What is left of the budget, and how much of that is held back for later questions.
    left: u64,
    held_back: u64,
    /// Some question has stayed open.
    pub is_partial: bool,
}

impl Inquiry {
    /// Its searches use the fast engine, and share one time limit.
    pub fn new(solver: &Solver) -> Self {
        let left = if solver.has_time_limit() { u64::MAX } else { BUDGET };
        let solver = solver.engine(Engine::Fast).first(false).until(solver.deadline());
        Self { solver, left, held_back: 0, is_partial: false }
    }

    #[cfg(test)]
    pub fn within(self, budget: u64) -> Self {
        Self { left: budget, ..self }
    }

    /// Lets the next questions use one part in so many of what is left.
    pub fn allow_one_part_in(&mut self, parts: u64) {
        self.held_back = self.left - self.left / parts;
    }

    /// Looks for up to `limit` solutions of each puzzle, with at most so many calls. Nothing if the budget is spent.
    pub fn search(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        most_calls: u64,
        on_solution: Option<OnSolution<'_>>,
    ) -> Option<Vec<Count>> {
        // The kernel's calls cost next to nothing, and their number depends on the CPU.
        let costs = Some(*puzzles.first()?).filter(|first| first.classic_values().is_none()).map(Costs::of);
        let share = self.left.saturating_sub(self.held_back) / puzzles.len() as u64;
        let calls = costs.map_or(u64::MAX, |costs| costs.calls_for(share).min(most_calls));
        if calls == 0 || self.solver.deadline().passed() {
            return None;
        }
        let tallies = match on_solution {
            Some(on_solution) => {
                self.solver.within(calls).search(puzzles, limit, limit, |_, values| on_solution(values))
            }
            None => self.solver.within(calls).search(puzzles, limit, 0, |_, _| {}),
        };
        if let Some(costs) = costs {
            let rule_sets = puzzles.chunk_by(|one, other| one.rule_set() == other.rule_set()).count() as u64;
            let searches: u64 =
                tallies.iter().map(|tally| costs.of_search(tally.calls + u64::from(tally.hidden_calls))).sum();
            self.left = self.left.saturating_sub(rule_sets * costs.rules + searches);
        }
        Some(tallies.into_iter().map(|tally| Count::of(tally, limit)).collect())
    }

    /// The status and the first solution of one puzzle.
    pub fn solve(&mut self, puzzle: &Grid) -> (Status, Option<Grid>) {
        let mut solution = None;
        let mut keep = |values: &[u8]| solution = Some(puzzle.with_values(values));
        // A search that lists solutions cannot be taken over, so the verdict comes first.
        let status = self.statuses(&[()], 2, |()| puzzle.clone())[0];
        if status == Status::Unique {
            self.search(&[puzzle], 1, u64::MAX, Some(&mut keep));
        }
        self.is_partial |= status == Status::Unique && solution.is_none();
        (status, solution)
    }

    /// The cases whose puzzles are shown to be `Unique`, or to be `Solved` by a search for any one solution.
    pub fn keep<Case>(&mut self, mut cases: Vec<Case>, wanted: Status, puzzle_of: impl Fn(&Case) -> Grid) -> Vec<Case> {
        let limit = if wanted == Status::Solved { 1 } else { 2 };
        let mut statuses = self.statuses(&Vec::from_iter(&cases), limit, puzzle_of).into_iter();
        cases.retain(|_| statuses.next() == Some(wanted));
        cases
    }

    /// The status of the puzzle that each case makes, by a search for up to `limit` solutions. Those that stay open
    /// are [`Status::Timeout`].
    pub fn statuses<Case: Copy>(
        &mut self,
        cases: &[Case],
        limit: u64,
        puzzle_of: impl Fn(Case) -> Grid,
    ) -> Vec<Status> {
        let (mut statuses, mut calls) = (vec![Status::Timeout; cases.len()], FIRST_CALLS);
        let is_classic = cases.first().is_some_and(|&case| puzzle_of(case).classic_values().is_some());
        let mut open: Vec<usize> = (0..cases.len()).collect();
        while !open.is_empty() {
            let left = self.left;
            for some in open.chunks(if is_classic { open.len() } else { SEARCHES_AT_ONCE }) {
                let puzzles: Vec<Grid> = some.iter().map(|&index| puzzle_of(cases[index])).collect();
                let Some(counts) = self.search(&puzzles.iter().collect::<Vec<_>>(), limit, calls, None) else { break };
                some.iter().zip(counts).for_each(|(&index, count)| statuses[index] = count.status);
            }
            open.retain(|&index| statuses[index] == Status::Timeout);
            if self.left == left {
                break;
            }
            calls = calls.saturating_mul(GROWTH);
        }
        self.is_partial |= !open.is_empty();
        statuses
    }
}
