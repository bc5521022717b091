//! The engine for sizes other than 9x9: singles and guessing, helped by conflict learning.
//!
//! Plain guessing is quickest while it keeps finding solutions. Once it has gone long without one,
//! the learner is asked about each node first: it either refutes the node or shows a way down.

mod learner;
mod state;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{self, Break, Continue};

use super::tally::{Goal, Tally};
use crate::grid::{Deadline, Digits, Grid, Houses};
use learner::{Answer, Learner};
use state::{Agenda, State};

/// Nodes without a solution after which the learner is called in.
const PATIENCE: u64 = 400;

const CALLS_PER_CLOCK_CHECK: u64 = 256;

/// Whether singles alone show that there is no solution. The order they are found in cannot matter.
pub fn is_refuted_by_singles(puzzle: &Grid, houses: &Houses) -> bool {
    State::new(puzzle, houses, &mut Agenda::default()).is_none()
}

pub fn search(puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    search_with(PATIENCE, puzzle, goal, on_solution)
}

fn search_with(patience: u64, puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    if puzzle.first_clash().is_some() {
        return Tally::default();
    }
    let (houses, mut agenda) = (Houses::of(puzzle.shape()), Agenda::default());
    let tally = Tally { calls: 1, max_depth: 1, ..Tally::default() };
    let Some(root) = State::new(puzzle, houses, &mut agenda) else { return tally };
    let deadline = Deadline::after(goal.timeout);
    let (states, guesses, guide) = (vec![root], Vec::new(), Vec::new());
    let mut search = Search {
        houses,
        agenda,
        states,
        guesses,
        learner: None,
        guide,
        fruitless: 0,
        patience,
        goal,
        deadline,
        tally,
        on_solution,
    };
    // Refuting an early wrong guess can be far harder than solving, so the first try starts over.
    if search.visit() == Break(Stop::Lost) {
        search.guesses.clear();
        let _ = search.visit();
    }
    Tally { calls: search.tally.calls + search.learner.map_or(0, |learner| learner.decisions()), ..search.tally }
}

#[derive(PartialEq, Eq)]
enum Stop {
    Done,
    Lost,
}

struct Search<'a> {
    houses: &'static Houses,
    agenda: Agenda,
    /// By depth, from the root; deeper ones are kept for their memory.
    states: Vec<State>,
    guesses: Vec<(usize, Digits)>,
    learner: Option<Learner>,
    /// The learner's last solution.
    guide: Vec<Digits>,
    fruitless: u64,
    patience: u64,
    goal: Goal,
    deadline: Deadline,
    tally: Tally,
    on_solution: &'a mut dyn FnMut(&[u8]),
}

impl Search<'_> {
    fn visit(&mut self) -> ControlFlow<Stop> {
        let depth = self.guesses.len();
        let Some(cell) = self.states[depth].tightest_cell() else { return self.record_solution() };
        let mut digits = self.states[depth].candidates[cell];
        if self.fruitless > self.patience {
            if !self.find_guide()? {
                return Continue(());
            }
            digits = digits - self.guide[cell];
            self.guess(cell, self.guide[cell])?;
        }
        digits.try_for_each(|digit| self.guess(cell, Digits::of(digit)))
    }

    fn guess(&mut self, cell: usize, digit: Digits) -> ControlFlow<Stop> {
        let depth = self.guesses.len() + 1;
        (self.tally.calls, self.fruitless) = (self.tally.calls + 1, self.fruitless + 1);
        self.tally.max_depth = self.tally.max_depth.max(depth as u32 + 1);
        if self.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) && self.deadline.passed() {
            return self.time_out();
        }
        if self.states.len() == depth {
            self.states.push(State::default());
        }
        let (above, below) = self.states.split_at_mut(depth);
        below[0].candidates.clone_from(&above[depth - 1].candidates);
        if below[0].assume(cell, digit, self.houses, &mut self.agenda).is_some() {
            self.guesses.push((cell, digit));
            self.visit()?;
            self.guesses.pop();
        }
        Continue(())
    }

    /// Whether this node has a solution, which is then the guide.
    fn find_guide(&mut self) -> ControlFlow<Stop, bool> {
        if !self.guide.is_empty() && self.guesses.iter().all(|&(cell, digit)| self.guide[cell] == digit) {
            return Continue(true);
        }
        if self.learner.is_none() && self.tally.solutions == 0 && !self.guesses.is_empty() {
            return Break(Stop::Lost);
        }
        let learner = self.learner.get_or_insert_with(|| Learner::new(&self.states[0], self.houses, self.deadline));
        match learner.solve(&self.guesses) {
            Answer::Solution(solution) => self.guide = solution,
            Answer::None => return Continue(false),
            Answer::OutOfTime => self.time_out()?,
        }
        Continue(true)
    }

    fn time_out(&mut self) -> ControlFlow<Stop> {
        self.tally.timed_out = true;
        Break(Stop::Done)
    }

    fn record_solution(&mut self) -> ControlFlow<Stop> {
        if self.tally.solutions < self.goal.keep {
            let values: Vec<u8> = self.states[self.guesses.len()].candidates.iter().copied().flatten().collect();
            (self.on_solution)(&values);
        }
        (self.tally.solutions, self.fruitless) = (self.tally.solutions + 1, 0);
        if self.tally.solutions < self.goal.limit { Continue(()) } else { Break(Stop::Done) }
    }
}
