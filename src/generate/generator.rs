//! Numbered attempts at each puzzle, until one meets the recipe.
//!
//! Each attempt has its own random stream and uses only yes-or-no answers from the solver, so
//! neither threads nor batches nor the CPU can change it.

use std::collections::VecDeque;
use std::ops::Range;

use super::dig::{Dig, dig_all};
use super::full;
use super::random::Random;
use super::recipe::{Impossible, Recipe};
use crate::grid::{Deadline, Grid, Houses, Status};
use crate::logic::{Grade, Path};
use crate::solve::Solver;

/// 9x9 attempts that are dug together, when there is enough to do.
const BATCH: usize = 2048;

/// Puzzles that are worked on at once, so that an endless range streams.
const MOST_SLOTS: usize = 8192;

/// Makes the puzzles of one recipe and seed. They are the same in every release and on every CPU.
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    solver: Solver,
    attempts: u64,
    houses: &'static Houses,
    orbits: Vec<Vec<usize>>,
}

/// A puzzle that meets its recipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its number among the seed's puzzles.
    pub index: u64,
    /// It has exactly one solution.
    pub puzzle: Grid,
    /// That solution.
    pub solution: Grid,
    /// If the recipe called for rating it.
    pub grade: Option<Grade>,
}

/// Why a puzzle, whose number comes first, was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// None of this many attempts met the recipe.
    #[error("gave up on puzzle {0} after {1} attempts; raise --attempts, or ask for something less rare")]
    Attempts(u64, u64),
    /// The solver's time limit came first.
    #[error("gave up on puzzle {0} at the time limit")]
    Timeout(u64),
}

/// The search for one puzzle.
struct Slot {
    index: u64,
    tried: u64,
    found: Option<Generated>,
}

impl Generator {
    /// The solver's time limit holds for each puzzle.
    pub fn new(recipe: Recipe, seed: u64, solver: Solver) -> Result<Self, Impossible> {
        recipe.check()?;
        let (houses, orbits) = (Houses::of(recipe.shape), recipe.symmetry.orbits(recipe.shape));
        Ok(Self { recipe, seed, solver, attempts: 1_000_000, houses, orbits })
    }

    /// Gives up on a puzzle after this many grids; the default is a million.
    #[must_use]
    pub fn attempts(self, attempts: u64) -> Self {
        Self { attempts, ..self }
    }

    /// The puzzles with these numbers. The command line counts from 1.
    pub fn puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated>, GaveUp> {
        let mut puzzles = Vec::new();
        self.generate(indices, |generated| puzzles.push(generated), |_| {})?;
        Ok(puzzles)
    }

    /// Calls `on_puzzle` for each of `indices` in order, and `on_attempts` as the work goes on.
    pub fn generate(
        &self,
        mut indices: Range<u64>,
        mut on_puzzle: impl FnMut(Generated),
        mut on_attempts: impl FnMut(u64),
    ) -> Result<(), GaveUp> {
        let (mut slots, mut deadline) = (VecDeque::new(), self.solver.deadline());
        loop {
            if slots.is_empty() {
                slots.extend(indices.by_ref().take(MOST_SLOTS).map(|index| Slot { index, tried: 0, found: None }));
            }
            let Some(front) = slots.front_mut() else { return Ok(()) };
            if let Some(found) = front.found.take() {
                on_puzzle(found);
                slots.pop_front();
                deadline = self.solver.deadline();
            } else if deadline.passed() {
                return Err(GaveUp::Timeout(front.index));
            } else if front.tried == self.attempts {
                return Err(GaveUp::Attempts(front.index, self.attempts));
            } else {
                on_attempts(self.attempt(&mut slots, deadline));
            }
        }
    }

    /// One batch of attempts, shared among the puzzles not yet found. Returns how many.
    fn attempt(&self, slots: &mut VecDeque<Slot>, deadline: Deadline) -> u64 {
        let open = slots.iter().filter(|slot| slot.found.is_none()).count();
        let (mut digs, mut owners) = (Vec::new(), Vec::new());
        for (position, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.found.is_none()) {
            // Doubling wastes at most as many attempts as the puzzle needed.
            let share = slot.tried.clamp(1, BATCH.div_ceil(open) as u64).min(self.attempts - slot.tried);
            digs.extend((slot.tried..slot.tried + share).map(|attempt| self.start_dig(slot.index, attempt)));
            owners.resize(digs.len(), position);
        }
        if dig_all(&self.solver, self.houses, &mut digs, deadline).is_none() {
            return 0;
        }
        let attempts = digs.len() as u64;
        for (dig, owner) in digs.into_iter().zip(owners) {
            let slot = &mut slots[owner];
            if slot.found.is_none() {
                slot.found = self.judge(dig, slot.index, deadline);
                // A rating that was cut short says nothing, so that attempt has not been made.
                if slot.found.is_none() && deadline.passed() {
                    break;
                }
                slot.tried += 1;
            }
        }
        attempts
    }

    fn start_dig(&self, index: u64, attempt: u64) -> Dig<'_> {
        let random = &mut Random::new(self.seed, index, attempt);
        let canvas = full::full_grid(self.houses, random);
        Dig::new(canvas, if self.recipe.solved { &[] } else { &self.orbits }, self.recipe.fewest_clues(), random)
    }

    fn judge(&self, dig: Dig<'_>, index: u64, deadline: Deadline) -> Option<Generated> {
        if self.recipe.clues.as_ref().is_some_and(|clues| !clues.contains(&dig.clues)) {
            return None;
        }
        let spell =
            |grid: Grid| if let Some(symbols) = self.recipe.symbols { grid.with_symbols(symbols) } else { grid };
        let (puzzle, mut grade) = (spell(dig.canvas.grid), None);
        if let Some(wanted) = self.recipe.ratings() {
            let path = Path::new(&puzzle)?.within(*wanted.end(), deadline).grade();
            let has_needed = self.recipe.needs.iter().all(|&needed| path.techniques().any(|(used, _)| used == needed));
            if path.status != Status::Unique || !wanted.contains(&path.rating) || !has_needed {
                return None;
            }
            grade = Some(path);
        }
        Some(Generated { index, puzzle, solution: spell(dig.solution), grade })
    }
}
