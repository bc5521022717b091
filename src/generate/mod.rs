//! Makes full grids and puzzles.
//!
//! Puzzle number `K` of a seed is the first of its numbered attempts that meets the recipe. Each
//! attempt has its own random stream and uses only yes-or-no answers from the solver, so neither
//! threads nor batches nor the CPU can change it.

mod canvas;
mod dig;
mod full;
mod random;
mod recipe;
mod stir;
mod swaps;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

pub use recipe::{FEWEST_CLUES, Impossible, Recipe};
pub use symmetry::Symmetry;

use crate::explain::{Grade, Reach, follow};
use crate::grid::{Deadline, Grid, Houses};
use crate::solve::Solver;
use crate::techniques::Board;

use dig::{Dig, dig_all};
use random::Random;

/// 9x9 attempts that are dug together, when there is enough to do.
const BATCH: usize = 2048;

pub struct Generator {
    recipe: Recipe,
    seed: u64,
    solver: Solver,
    houses: Houses,
    orbits: Vec<Vec<usize>>,
}

/// What may be spent on each puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub attempts: u64,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Generated {
    pub index: u64,
    pub puzzle: Grid,
    pub solution: Grid,
    /// If the recipe called for rating it.
    pub grade: Option<Grade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    #[error("gave up on puzzle {0} after {1} attempts; raise --attempts, or ask for something less rare")]
    Attempts(u64, u64),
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
    pub fn new(recipe: Recipe, seed: u64, solver: Solver) -> Result<Self, Impossible> {
        recipe.check()?;
        let (houses, orbits) = (Houses::new(recipe.shape), recipe.symmetry.orbits(recipe.shape));
        Ok(Self { recipe, seed, solver, houses, orbits })
    }

    /// Calls `on_puzzle` for each of `indices` in order, and `on_attempts` as the work goes on.
    pub fn generate(
        &self,
        indices: Range<u64>,
        budget: Budget,
        mut on_puzzle: impl FnMut(Generated),
        mut on_attempts: impl FnMut(u64),
    ) -> Result<(), GaveUp> {
        let mut slots: VecDeque<Slot> = indices.map(|index| Slot { index, tried: 0, found: None }).collect();
        let mut deadline = Deadline::after(budget.timeout);
        while let Some(front) = slots.front_mut() {
            if let Some(found) = front.found.take() {
                on_puzzle(found);
                slots.pop_front();
                deadline = Deadline::after(budget.timeout);
            } else if deadline.passed() {
                return Err(GaveUp::Timeout(front.index));
            } else if front.tried == budget.attempts {
                return Err(GaveUp::Attempts(front.index, budget.attempts));
            } else {
                on_attempts(self.attempt(&mut slots, budget.attempts, deadline));
            }
        }
        Ok(())
    }

    /// One batch of attempts, shared among the puzzles not yet found. Returns how many.
    fn attempt(&self, slots: &mut VecDeque<Slot>, most: u64, deadline: Deadline) -> u64 {
        let open = slots.iter().filter(|slot| slot.found.is_none()).count();
        let (mut digs, mut owners) = (Vec::new(), Vec::new());
        for (position, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.found.is_none()) {
            // Doubling wastes at most as many attempts as the puzzle needed.
            let share = slot.tried.clamp(1, BATCH.div_ceil(open) as u64).min(most - slot.tried);
            digs.extend((slot.tried..slot.tried + share).map(|attempt| self.start_dig(slot.index, attempt)));
            owners.resize(digs.len(), position);
        }
        if dig_all(&self.solver, &self.houses, &mut digs, deadline).is_none() {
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
        let canvas = full::full_grid(&self.houses, random);
        Dig::new(canvas, if self.recipe.solved { &[] } else { &self.orbits }, self.recipe.fewest_clues(), random)
    }

    fn judge(&self, dig: Dig<'_>, index: u64, deadline: Deadline) -> Option<Generated> {
        self.recipe.clues.as_ref().is_none_or(|clues| clues.contains(&dig.clues)).then_some(())?;
        let spell =
            |grid: Grid| if let Some(symbols) = &self.recipe.symbols { grid.with_symbols(symbols) } else { grid };
        let (puzzle, mut grade) = (spell(dig.canvas.grid), None);
        if let Some(wanted) = self.recipe.ratings() {
            let path =
                follow(Board::new(&puzzle)?, Reach { ceiling: *wanted.end(), deadline, ..Reach::WHOLE }, |_, _| {});
            let has_needed = self.recipe.needs.iter().all(|&needed| path.techniques().any(|(used, _)| used == needed));
            (path.complete && wanted.contains(&path.rating) && has_needed).then_some(())?;
            grade = Some(path);
        }
        Some(Generated { index, puzzle, solution: spell(dig.solution), grade })
    }
}
