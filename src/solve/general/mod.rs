//! The engine for any layout of houses: singles and guessing, helped by conflict learning.
//!
//! Plain guessing is quickest while it keeps finding solutions. Once it has gone long without one,
//! the learner is asked about each node first: it either refutes the node or shows a way down.

mod analysis;
mod board;
mod clauses;
mod learner;
mod net;
mod odds;
mod singles;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{self, Break, Continue};

use super::tally::{Goal, SearchEnd, Tally};
use crate::grid::{Deadline, Grid, Houses};
use board::{ChoiceBoard, MADE, OPEN};
use learner::{Learner, LearnerVerdict};
use net::{Choice, Net};

/// Nodes without a solution after which the learner is called in.
const PATIENCE: u64 = 40;

const CALLS_PER_CLOCK_CHECK: u64 = 256;

/// Whether singles alone show that there is no solution. The order they are found in cannot matter.
pub fn is_refuted_by_singles(puzzle: &Grid, houses: &Houses) -> bool {
    singles::candidates(puzzle, houses).is_none()
}

pub fn search(puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    search_with(PATIENCE, puzzle, goal, on_solution)
}

fn search_with(patience: u64, puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    let (houses, tally) = (Houses::of(puzzle.shape()), Tally { calls: 1, max_depth: 1, ..Tally::default() });
    if goal.deadline.passed() {
        return Tally { end: SearchEnd::TimedOut, ..tally };
    }
    let Some(candidates) = singles::candidates(puzzle, houses) else {
        return if puzzle.first_clash().is_some() { Tally::default() } else { tally };
    };
    let net = Net::new(&candidates, houses);
    let mut search = GeneralSearch {
        board: ChoiceBoard::new(&net),
        guesses: Vec::new(),
        learner: None,
        guide: Vec::new(),
        fruitless: 0,
        patience,
        goal,
        deadline: goal.deadline_from_now(),
        tally,
        on_solution,
    };
    // Refuting an early wrong guess can be far harder than solving, so the first try starts over.
    if search.visit() == Break(Stop::Lost) {
        search.guesses.clear();
        search.board.back_to(0);
        let _ = search.visit();
    }
    let (guesses, work) = search.learner.map_or((0, 0), |learner| (learner.guesses, learner.work));
    let hidden_calls = u32::try_from(work.saturating_sub(guesses)).unwrap_or(u32::MAX);
    Tally { calls: search.tally.calls + guesses, hidden_calls, ..search.tally }
}

#[derive(PartialEq, Eq)]
enum Stop {
    Done,
    Lost,
}

struct GeneralSearch<'a> {
    board: ChoiceBoard<'a>,
    guesses: Vec<Choice>,
    learner: Option<Learner<'a>>,
    /// The learner's last solution, as the state of each choice.
    guide: Vec<u8>,
    fruitless: u64,
    patience: u64,
    goal: Goal,
    deadline: Deadline,
    tally: Tally,
    on_solution: &'a mut dyn FnMut(&[u8]),
}

impl GeneralSearch<'_> {
    fn visit(&mut self) -> ControlFlow<Stop> {
        let Some(group) = self.board.tightest_group() else { return self.record_solution() };
        let (members, mut first) = (self.board.net.members(group), None);
        if self.fruitless > self.patience {
            if !self.find_guide()? {
                return Continue(());
            }
            first = members.iter().find(|&&choice| self.guide[usize::from(choice)] == MADE);
        }
        for &choice in first.into_iter().chain(members.iter().filter(|&choice| Some(choice) != first)) {
            if self.board.state(choice) == OPEN {
                self.guess(choice)?;
            }
        }
        Continue(())
    }

    fn guess(&mut self, choice: Choice) -> ControlFlow<Stop> {
        let depth = self.guesses.len();
        (self.tally.calls, self.fruitless) = (self.tally.calls + 1, self.fruitless + 1);
        self.tally.max_depth = self.tally.max_depth.max(depth as u16 + 2);
        if self.tally.calls + self.learner.as_ref().map_or(0, |learner| learner.work) > self.goal.most_calls
            || self.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) && self.deadline.passed()
        {
            return self.time_out();
        }
        self.board.guess(choice);
        if self.board.follow_singles().is_ok() {
            self.guesses.push(choice);
            self.visit()?;
            self.guesses.pop();
        }
        self.board.back_to(depth);
        Continue(())
    }

    /// Whether this node has a solution, which is then the guide.
    ///
    /// Inlined, the learner's locals would be on the stack once for each of hundreds of guesses.
    #[inline(never)]
    fn find_guide(&mut self) -> ControlFlow<Stop, bool> {
        if !self.guide.is_empty() && self.guesses.iter().all(|&choice| self.guide[usize::from(choice)] == MADE) {
            return Continue(true);
        }
        if self.learner.is_none() && self.tally.solutions == 0 && !self.guesses.is_empty() {
            return Break(Stop::Lost);
        }
        let learner = self.learner.get_or_insert_with(|| Learner::new(self.board.net, self.deadline));
        match learner.solve(&self.guesses, self.goal.most_calls.saturating_sub(self.tally.calls)) {
            LearnerVerdict::Solution(solution) => self.guide = solution,
            LearnerVerdict::None => return Continue(false),
            LearnerVerdict::OutOfTime => self.time_out()?,
        }
        Continue(true)
    }

    fn time_out(&mut self) -> ControlFlow<Stop> {
        self.tally.end = SearchEnd::TimedOut;
        Break(Stop::Done)
    }

    fn record_solution(&mut self) -> ControlFlow<Stop> {
        if self.tally.solutions < self.goal.keep {
            (self.on_solution)(&self.board.values());
        }
        (self.tally.solutions, self.fruitless) = (self.tally.solutions + 1, 0);
        if self.tally.solutions < self.goal.limit { Continue(()) } else { Break(Stop::Done) }
    }
}
