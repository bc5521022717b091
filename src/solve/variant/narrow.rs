//! The search with one node at a time, for any size.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::{Conflict, VariantBoard};
use super::progress::SearchProgress;
use super::sets::Sets;
use super::state::{Stack, digits_in};
use super::weights::ConflictWeights;
use crate::grid::{CellSet, Digits, Grid};

const CALLS_PER_CLOCK_CHECK: u64 = 16;

/// What each conflict takes from the weight of those before it.
const FADING: f32 = 0.02;

/// A node that is yet to be visited: a state, once one cell is left only some digits.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Where the state lies in the stack. The root's is lowest, and stays.
    height: usize,
    pub cell: usize,
    pub kept: Digits,
    pub depth: u16,
}

impl Branch {
    const ROOT: Self = Self { height: 0, cell: 0, kept: Digits(u32::MAX), depth: 1 };
}

pub struct Narrow<'a, S, const WORDS: usize> {
    pub board: &'a mut VariantBoard<S, WORDS>,
    stack: &'a mut Stack<S>,
    /// The next one last.
    pub waiting: Vec<Branch>,
    /// The board has the state of the next one.
    is_at_hand: bool,
    pub weights: ConflictWeights,
    /// By cell, the digit to try first. It may be empty.
    pub guide: Vec<Digits>,
}

impl<'a, S: Sets, const WORDS: usize> Narrow<'a, S, WORDS> {
    /// Nothing if the puzzle is refuted without a guess.
    pub fn start(board: &'a mut VariantBoard<S, WORDS>, stack: &'a mut Stack<S>, puzzle: &Grid) -> Option<Self> {
        board.start(|cell| puzzle.allowed(cell)).ok()?;
        stack.put(0, &board.state);
        let weights = ConflictWeights::new(board.net.size, &board.net.tightness, &board.net.favourites);
        Some(Self { board, stack, waiting: vec![Branch::ROOT], is_at_hand: true, weights, guide: Vec::new() })
    }

    /// By cell, the candidates of a branch before it is narrowed.
    pub fn digits(&self, branch: Option<&Branch>) -> impl Iterator<Item = Digits> {
        let state = self.stack.at(branch.map_or(0, |branch| branch.height));
        (0..self.board.net.sees.len()).map(|cell| digits_in(state, cell))
    }

    /// Keeps only the weights, unless that would find a solution twice.
    pub fn start_over(&mut self, progress: &SearchProgress<'_>) {
        if progress.tally.solutions == 0 {
            (self.waiting, self.is_at_hand) = (vec![Branch::ROOT], false);
        }
    }

    /// Breaks when the search is over, and pauses at `most_calls`.
    pub fn run(&mut self, most_calls: u64, progress: &mut SearchProgress<'_>) -> ControlFlow<()> {
        while progress.tally.calls < most_calls {
            let Some(branch) = self.waiting.pop() else { return Break(()) };
            progress.count_call(branch.depth);
            if progress.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) {
                progress.check_clock()?;
            }
            if !std::mem::take(&mut self.is_at_hand) {
                self.stack.copy_to(branch.height, &mut self.board.state);
            }
            let followed =
                if branch.kept == Branch::ROOT.kept { Ok(()) } else { self.board.assume(branch.cell, branch.kept) };
            if let Err(conflict) = followed {
                self.blame(branch, conflict);
            } else if let Some((cell, kept)) = choose(self.board, &self.weights) {
                let guided = self.guide.get(cell).and_then(|&digit| (digit & self.board.state.digits(cell)).some());
                let kept = guided.unwrap_or(kept);
                let (height, depth) = (self.waiting.last().map_or(0, |below| below.height) + 1, branch.depth);
                self.stack.put(height, &self.board.state);
                self.waiting.push(Branch { height, cell, kept: self.board.state.digits(cell) - kept, depth });
                self.waiting.push(Branch { height, cell, kept, depth: depth + 1 });
                self.is_at_hand = true;
            } else {
                progress.record((0..self.board.net.sees.len()).map(|cell| self.board.state.digits(cell)))?;
            }
        }
        if self.waiting.is_empty() { Break(()) } else { Continue(()) }
    }

    fn blame(&mut self, branch: Branch, Conflict { site, cells, digits }: Conflict<WORDS>) {
        let state = self.stack.at(branch.height);
        let suspects = |cell: usize| {
            let own = Some(digits_in(state, cell)).filter(|own| !own.is_single()).unwrap_or_default();
            (own & digits).map(move |digit| (cell, digit, 1))
        };
        self.weights.blame_guess(branch.cell, branch.kept);
        self.weights.blame(site, 1, cells.flat_map(suspects));
        self.weights.age(1.0 + FADING);
    }
}

/// The heaviest candidate of the best cell, or of the best digit with two places in a house. Nothing if all is filled.
fn choose<S: Sets, const WORDS: usize>(
    board: &mut VariantBoard<S, WORDS>,
    weights: &ConflictWeights,
) -> Option<(usize, Digits)> {
    let VariantBoard { state, sight, slots, net, .. } = board;
    let has_two = |sets: S| sets.without_lowest().without_lowest().empties();
    let with_two: CellSet<WORDS> = state.cells_where(|_, block| has_two(block));
    // Where cells only have to differ, the cells with two digits are as good as any choice, and far fewer.
    let (cells, slots) = match net.has_only_groups() && !with_two.is_none() {
        true => (with_two, &[][..]),
        false => (state.open_cells(), state.slots_where(slots, |_, places| has_two(places))),
    };
    // Positive numbers are in the order of their bits, so the greatest key has the best score, with no branch.
    let key = |score: f32, choice: usize| u64::from(score.to_bits()) << 32 | choice as u64;
    let mut best = 0;
    for cell in cells {
        let (sum, count) = weights.of_all(cell, state.digits(cell));
        best = best.max(key(sum / (count * count), net.sees.len() - cell));
    }
    let first_slot = net.sees.len() + 1;
    let places_of = |index: usize| {
        let (house, places) = (slots[index].house::<S>(), state.places(slots[index]));
        let cells = [places.trailing_zeros(), (places | 1).ilog2()].map(|position| sight.cell_at(house, position));
        (cells, slots[index].digit::<S>() as u8 + 1)
    };
    for index in 0..slots.len() {
        let ([first, second], digit) = places_of(index);
        best = best.max(key((weights.of(first, digit) + weights.of(second, digit)) / 2.0, first_slot + index));
    }
    let heavier = |&(cell, digit): &(usize, u8), &(other, other_digit): &(usize, u8)| {
        weights.of(cell, digit).total_cmp(&weights.of(other, other_digit))
    };
    let (cell, digit) = match best as u32 as usize {
        0 => None,
        choice if choice >= first_slot => {
            let (cells, digit) = places_of(choice - first_slot);
            cells.into_iter().map(|cell| (cell, digit)).max_by(heavier)
        }
        choice => {
            let cell = net.sees.len() - choice;
            state.digits(cell).map(|digit| (cell, digit)).max_by(heavier)
        }
    }?;
    Some((cell, Digits::of(digit)))
}
