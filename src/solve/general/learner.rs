//! Conflict learning, for what singles and guessing cannot finish.
//!
//! It starts over often, and takes turns at two ways to guess. A *proof* guesses where conflicts
//! have been, which is best if there is one solution or none. A *dive* guesses what is likeliest,
//! and finds one of many solutions with hardly a wrong turn, but each guess costs far more.

use super::analysis::Analysis;
use super::board::{ChoiceBoard, MADE, OPEN, STRUCK};
use super::clauses::Clauses;
use super::net::{Choice, Net};
use super::odds::ChoiceOdds;
use crate::grid::Deadline;

/// Dives do not pay among fewer choices than this, as on any grid of up to 16x16 that has one solution.
const FEWEST_FOR_DIVES: usize = 1200;

/// The conflicts of one dive, and the least and most of one proof.
const DIVE: u64 = 10;
const SHORTEST_PROOF: u64 = 50;
const LONGEST_PROOF: u64 = 1000;

/// Passes over the odds at the start of a dive, and then after every few guesses.
const FIRST_PASSES: usize = 10;
const PASSES: usize = 3;
const GUESSES_PER_ESTIMATE: usize = 4;

const WORK_OF_A_CONFLICT: u64 = 1;
const WORK_OF_A_PASS: u64 = 3;

/// Half of the clauses are forgotten when there are this many, and each time there may be some more.
const MOST_CLAUSES: usize = 4000;
const MORE_CLAUSES: usize = 300;

pub enum LearnerVerdict {
    /// The state of each choice.
    Solution(Vec<u8>),
    None,
    OutOfTime,
}

pub struct Learner<'a> {
    board: ChoiceBoard<'a>,
    clauses: Clauses,
    most_clauses: usize,
    analysis: Analysis,
    odds: ChoiceOdds,
    deadline: Deadline,
    is_refuted: bool,
    dives: u64,
    /// The conflicts of all proofs so far.
    conflicts: u64,
    pub guesses: u64,
    /// What its conflicts and its passes over the odds have taken, in plain guesses that take as long.
    pub work: u64,
}

impl<'a> Learner<'a> {
    pub fn new(net: &'a Net, deadline: Deadline) -> Self {
        Self {
            board: ChoiceBoard::new(net),
            clauses: Clauses::new(net.choices.len()),
            most_clauses: MOST_CLAUSES,
            analysis: Analysis::new(net.choices.len()),
            odds: ChoiceOdds::new(),
            deadline,
            is_refuted: false,
            dives: 0,
            conflicts: 0,
            guesses: 0,
            work: 0,
        }
    }

    /// Looks for a solution that makes these choices, until its work comes to `most_work`.
    pub fn solve(&mut self, assumed: &[Choice], most_work: u64) -> LearnerVerdict {
        while !self.is_refuted {
            self.board.back_to(0);
            if self.clauses.len() > self.most_clauses && self.clauses.propagate(&mut self.board).is_ok() {
                self.clauses.forget_half();
                self.most_clauses += MORE_CLAUSES;
            }
            // The longer dives fail, the likelier it is that there are few solutions, and the rarer they get.
            let is_due = self.conflicts >= SHORTEST_PROOF + self.dives * (DIVE + 4 * self.dives);
            let is_dive = is_due && self.board.states.len() >= FEWEST_FOR_DIVES;
            let conflicts = if is_dive {
                self.dives += 1;
                self.odds.start_over(self.board.net);
                DIVE
            } else {
                (self.conflicts / 8).clamp(SHORTEST_PROOF, LONGEST_PROOF)
            };
            if let Some(answer) = self.run(assumed, is_dive, conflicts, most_work) {
                return answer;
            }
        }
        LearnerVerdict::None
    }

    /// Nothing if it is still open after so many conflicts.
    fn run(&mut self, assumed: &[Choice], is_dive: bool, mut conflicts: u64, most_work: u64) -> Option<LearnerVerdict> {
        let (mut likely, mut passes) = (Vec::new(), FIRST_PASSES);
        loop {
            if let Err(conflict) = self.clauses.propagate(&mut self.board) {
                self.is_refuted = self.board.level() == 0;
                if self.is_refuted {
                    return None;
                }
                self.analysis.learn(conflict, &mut self.board, &mut self.clauses);
                (conflicts, self.conflicts) = (conflicts.saturating_sub(1), self.conflicts + u64::from(!is_dive));
                self.work += WORK_OF_A_CONFLICT;
                likely.clear();
                continue;
            }
            if self.work > most_work || self.deadline.passed() {
                return Some(LearnerVerdict::OutOfTime);
            } else if conflicts == 0 {
                return None;
            }
            let next = match assumed.iter().find(|&&choice| self.board.state(choice) != MADE) {
                Some(&choice) if self.board.state(choice) == STRUCK => return Some(LearnerVerdict::None),
                Some(&choice) => Some(choice),
                None if is_dive => {
                    likely.retain(|&choice| self.board.state(choice) == OPEN);
                    if likely.is_empty() {
                        self.work += WORK_OF_A_PASS * passes as u64;
                        likely = self.odds.likeliest(
                            &self.board,
                            std::mem::replace(&mut passes, PASSES),
                            GUESSES_PER_ESTIMATE,
                        );
                    }
                    likely.pop()
                }
                None => self.most_contested(),
            };
            let Some(next) = next else { return Some(LearnerVerdict::Solution(self.board.states.clone())) };
            self.guesses += 1;
            self.board.guess(next);
        }
    }

    /// The open choice with the most activity for the fourth power of its smallest group's size.
    fn most_contested(&self) -> Option<Choice> {
        const RUN: usize = 32;
        // Positive numbers are in the order of their bits, which the compiler can compare a run at a time.
        let if_open =
            |(activity, &state): (&f32, &u8)| if state == OPEN { activity.to_bits().cast_signed() } else { 0 };
        let (mut best, mut bar) = (None, 0);
        for (run, (activities, states)) in
            self.analysis.activity.chunks(RUN).zip(self.board.states.chunks(RUN)).enumerate()
        {
            let activities = || activities.iter().zip(states).map(if_open);
            if !activities().fold(false, |is_any, activity| is_any | (activity > bar)) {
                continue;
            }
            for (choice, activity) in ((run * RUN) as Choice..).zip(activities()) {
                if activity > bar {
                    let room = self
                        .board
                        .net
                        .groups(choice)
                        .into_iter()
                        .map(|group| self.board.room(group))
                        .fold(u32::MAX, u32::min);
                    let score =
                        (f32::from_bits(activity.cast_unsigned()) * 16.0 / room.pow(4) as f32).to_bits().cast_signed();
                    (best, bar) = if score > bar { (Some(choice), score) } else { (best, bar) };
                }
            }
        }
        best
    }
}
