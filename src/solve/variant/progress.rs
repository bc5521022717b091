//! What a search has found so far, and whether it may go on.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::grid::{Deadline, Digits};
use crate::solve::tally::{Goal, SearchEnd, Tally};

pub struct SearchProgress<'a> {
    pub tally: Tally,
    goal: Goal,
    deadline: Deadline,
    on_solution: &'a mut dyn FnMut(&[u8]),
}

impl<'a> SearchProgress<'a> {
    pub fn new(goal: Goal, on_solution: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { tally: Tally::default(), goal, deadline: goal.deadline_from_now(), on_solution }
    }

    pub fn count_call(&mut self, depth: u16) {
        (self.tally.calls, self.tally.max_depth) = (self.tally.calls + 1, self.tally.max_depth.max(depth));
    }

    pub fn check_clock(&mut self) -> ControlFlow<()> {
        if self.tally.calls >= self.goal.most_calls || self.deadline.passed() {
            self.tally.end = SearchEnd::TimedOut;
            return Break(());
        }
        Continue(())
    }

    pub fn record(&mut self, solution: impl Iterator<Item = Digits>) -> ControlFlow<()> {
        if self.tally.solutions < self.goal.keep {
            (self.on_solution)(&solution.map(Iterator::sum).collect::<Vec<_>>());
        }
        self.tally.solutions += 1;
        if self.tally.solutions < self.goal.limit { Continue(()) } else { Break(()) }
    }
}
