//! The search with one node at a time, for any size.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::{Board, Conflict, State};
use super::progress::Progress;
use super::weights::Weights;
use crate::grid::{Digits, Grid};

const CALLS_PER_CLOCK_CHECK: u64 = 16;

/// What each conflict takes from the weight of those before it.
const FADING: f32 = 0.02;

/// A node that is yet to be visited: a state, once one cell is left only some digits.
pub struct Branch<const WORDS: usize> {
    pub state: State<WORDS>,
    pub cell: usize,
    pub kept: Digits,
    pub depth: u16,
}

impl<const WORDS: usize> Branch<WORDS> {
    fn whole(state: State<WORDS>) -> Self {
        Self { state, cell: 0, kept: state.digits(0), depth: 1 }
    }
}

pub struct Narrow<'a, const WORDS: usize> {
    pub board: &'a mut Board<WORDS>,
    pub root: State<WORDS>,
    /// The next one last.
    pub waiting: Vec<Branch<WORDS>>,
    pub weights: Weights,
}

impl<'a, const WORDS: usize> Narrow<'a, WORDS> {
    /// Nothing if the puzzle is refuted without a guess.
    pub fn start(board: &'a mut Board<WORDS>, puzzle: &Grid) -> Option<Self> {
        board.start(|cell| puzzle.allowed(cell)).ok()?;
        let (root, weights) = (board.state, Weights::new(board.net.size, board.net.tightness.iter().copied()));
        Some(Self { board, root, waiting: vec![Branch::whole(root)], weights })
    }

    /// Keeps only the weights, unless that would find a solution twice.
    pub fn start_over(&mut self, progress: &Progress<'_>) {
        if progress.tally.solutions == 0 {
            self.waiting = vec![Branch::whole(self.root)];
        }
    }

    /// Breaks when the search is over, and pauses at `most_calls`.
    pub fn run(&mut self, most_calls: u64, progress: &mut Progress<'_>) -> ControlFlow<()> {
        while let Some(branch) = self.waiting.last_mut() {
            if progress.tally.calls >= most_calls {
                return Continue(());
            }
            progress.count_call(branch.depth);
            if progress.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) {
                progress.check_clock()?;
            }
            self.board.state = branch.state;
            if let Err(conflict) = self.board.assume(branch.cell, branch.kept) {
                blame(&mut self.weights, branch, conflict);
            } else if let Some((cell, kept)) = choose(self.board, &self.weights) {
                let (state, depth) = (self.board.state, branch.depth);
                *branch = Branch { state, cell, kept: state.digits(cell) - kept, depth };
                self.waiting.push(Branch { state, cell, kept, depth: depth + 1 });
                continue;
            } else {
                progress.record((0..self.board.net.sees.len()).map(|cell| self.board.state.digits(cell)))?;
            }
            self.waiting.truncate(self.waiting.len() - 1);
        }
        Break(())
    }
}

fn blame<const WORDS: usize>(weights: &mut Weights, branch: &Branch<WORDS>, conflict: Conflict<WORDS>) {
    let Conflict { site, cells, digits } = conflict;
    let suspects = |cell: usize| (branch.state.digits(cell) & digits).map(move |digit| (cell, digit, 1));
    weights.blame_guess(branch.cell, branch.kept);
    weights.blame(site, 1, (cells & branch.state.open).flat_map(suspects));
    weights.age(1.0 + FADING);
}

/// The heaviest candidate of the best cell, or of the best digit with two places in a house. Nothing if all is filled.
fn choose<const WORDS: usize>(board: &Board<WORDS>, weights: &Weights) -> Option<(usize, Digits)> {
    let state = &board.state;
    let (mut best, mut top) = (None, 0.0);
    for cell in state.open {
        let (digits, count) = (state.digits(cell), state.digits(cell).len() as f32);
        let score = digits.map(|digit| weights.of(cell, digit)).sum::<f32>() / (count * count);
        if score > top {
            (best, top) = (Some(cell), score);
        }
    }
    let cell = best?;
    let heavier = |&one: &u8, &other: &u8| weights.of(cell, one).total_cmp(&weights.of(cell, other));
    let mut best = (cell, state.digits(cell).max_by(heavier)?);
    for (&places, digit) in state.places.iter().zip(Digits::up_to(board.net.size)) {
        for &house in &board.net.houses {
            let mut places = places & house;
            if let (Some(first), Some(second), true) = (places.next(), places.next(), places.is_none()) {
                let (one, other) = (weights.of(first, digit), weights.of(second, digit));
                if (one + other) / 2.0 > top {
                    (best, top) = ((if one < other { second } else { first }, digit), (one + other) / 2.0);
                }
            }
        }
    }
    Some((best.0, Digits::of(best.1)))
}
