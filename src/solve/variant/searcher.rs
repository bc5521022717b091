//! The stages of a search, each of which costs more to set up than the last and pays only in a longer one.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::board::VariantBoard;
use super::narrow::Narrow;
use super::network::Network;
use super::progress::SearchProgress;
use super::sets::{LongSets, Sets, ShortSets};
use super::state::Stack;
use super::wide::WideSearch;
use crate::grid::rules::set::RuleSet;
use crate::grid::{Digits, Grid, Shape};
use crate::solve::lanes::Kernel;
use crate::solve::lanes::ruled::DIGITS;
use crate::solve::tally::{Goal, SearchEnd, Tally};

const SMALL: usize = (DIGITS * DIGITS).div_ceil(64);
const LARGE: usize = (Shape::MAX_SIZE * Shape::MAX_SIZE).div_ceil(64);

/// The calls after which the lanes take over.
const PATIENCE: u64 = 200;

/// With no sums a node is so cheap alone that the lanes wait this many times as long.
const PATIENCE_WITHOUT_SUMS: u64 = 4;

/// The first guesses decide the size of the tree and are made knowing least, so the search starts over at these
/// multiples of its patience. After the early ones it takes up longer implied sums.
const EARLY_RESTARTS: [u64; 4] = [5, 10, 20, 40];
const LATE_RESTARTS: [u64; 2] = [80, 160];

/// The most cells in an implied sum.
const SHORT_SUMS: usize = 4;
const LONG_SUMS: usize = 7;

enum AnyBoard {
    Small(Box<(VariantBoard<ShortSets, SMALL>, Stack<ShortSets>)>),
    Large(Box<(VariantBoard<LongSets, LARGE>, Stack<LongSets>)>),
}

fn board_and_stack<S: Sets, const WORDS: usize>(rules: &RuleSet) -> Box<(VariantBoard<S, WORDS>, Stack<S>)> {
    let board = VariantBoard::new(Network::new(rules.plan(), SHORT_SUMS));
    let stack = Stack::new(&board.state);
    Box::new((board, stack))
}

/// Searches puzzles that have one set of rules. No search depends on those before it.
pub struct Searcher {
    board: AnyBoard,
    pub(super) stages: Stages,
}

pub struct Stages {
    rules: Arc<RuleSet>,
    kernel: Kernel,
    pub patience: u64,
}

impl Searcher {
    pub fn new(rules: &Arc<RuleSet>, kernel: Kernel) -> Self {
        let board = if rules.layout.size() <= DIGITS {
            AnyBoard::Small(board_and_stack(rules))
        } else {
            AnyBoard::Large(board_and_stack(rules))
        };
        Self { board, stages: Stages { rules: Arc::clone(rules), kernel, patience: PATIENCE } }
    }

    pub fn is_for(&self, rules: &Arc<RuleSet>) -> bool {
        self.stages.rules == *rules
    }

    pub fn search(&mut self, puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
        if goal.deadline.passed() {
            return Tally { end: SearchEnd::TimedOut, ..Tally::default() };
        }
        let progress = &mut SearchProgress::new(goal, on_solution);
        let searched = match &mut self.board {
            AnyBoard::Small(own) => {
                Narrow::start(&mut own.0, &mut own.1, puzzle).map(|narrow| self.stages.run(narrow, progress))
            }
            AnyBoard::Large(own) => {
                Narrow::start(&mut own.0, &mut own.1, puzzle).map(|narrow| self.stages.run_large(narrow, progress))
            }
        };
        match searched {
            Some(_) => progress.tally,
            // Only those who ask for a solution are told the calls.
            None if goal.keep > 0 && puzzle.is_broken() => Tally::default(),
            None => Tally { calls: 1, max_depth: 1, ..Tally::default() },
        }
    }
}

impl Stages {
    /// Starts over whenever the calls have doubled. The second try keeps close to a regular grid: with many houses, a
    /// large grid has so few solutions of any other kind that guessing finds none.
    fn run_large(&self, mut narrow: Narrow<'_, LongSets, LARGE>, progress: &mut SearchProgress<'_>) -> ControlFlow<()> {
        let (shape, mut most_calls) = (self.rules.layout.shape, EARLY_RESTARTS[0] * self.patience.max(1));
        let mut regular = (0..shape.cell_count()).map(|cell| Digits(1 << shape.regular_digit(cell))).collect();
        loop {
            narrow.run(most_calls, progress)?;
            narrow.start_over(progress);
            (narrow.guide, most_calls) = (std::mem::take(&mut regular), 2 * most_calls);
        }
    }

    fn run(&self, mut narrow: Narrow<'_, ShortSets, SMALL>, progress: &mut SearchProgress<'_>) -> ControlFlow<()> {
        let has_sums = !narrow.board.net.tasks.is_empty();
        narrow.run(if has_sums { self.patience } else { PATIENCE_WITHOUT_SUMS * self.patience }, progress)?;
        let (mut wide, board) = WideSearch::take_over(narrow, self.kernel);
        for multiple in EARLY_RESTARTS {
            wide.run(board, multiple * self.patience, progress)?;
            wide.start_over(progress);
        }
        let board = &mut VariantBoard::<ShortSets, SMALL>::new(Network::new(self.rules.plan(), LONG_SUMS));
        wide.rewire(&board.net, self.kernel);
        for multiple in LATE_RESTARTS {
            wide.run(board, multiple * self.patience, progress)?;
            wide.start_over(progress);
        }
        wide.run(board, u64::MAX, progress)
    }
}
