//! Numbered attempts at each puzzle, until one meets the recipe.
//!
//! Each attempt has its own random stream and uses only yes-or-no answers from the solver, so
//! neither threads nor batches nor the CPU can change it.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use super::dig::{Digger, Site};
use super::full;
use super::guided::Guide;
use super::obstacles::Impossible;
use super::recipe::Recipe;
use super::variant::Setter;
use crate::grid::{Deadline, Grid, Houses, Random, Status};
use crate::logic::{Grade, Path, Position};
use crate::solve::Solver;

/// Attempts that are dug together. Fewer would leave lanes idle, so rare puzzles get several at once;
/// more would not stay in cache.
const FEWEST_DIGS: usize = 256;
const MOST_DIGS: usize = 2048;

/// Puzzles that are worked on at once, so that an endless range streams.
const MOST_SLOTS: usize = 8192;

/// Makes the puzzles of one recipe and seed. They are the same in every release and on every CPU.
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    attempts: u64,
    solver: Solver,
    maker: Maker,
    guide: Option<Guide>,
}

enum Maker {
    Classic(Digger),
    Variant(Box<Setter>),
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
    /// If the recipe called for grading it: of the rated path if it asks anything of that, else of the player's.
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

impl Slot {
    /// Digging or grading that was cut short says nothing, so after the deadline the attempt has not been made.
    fn close_attempt(&mut self, found: Option<Generated>, deadline: Deadline) -> bool {
        let is_in_time = !deadline.passed();
        if is_in_time {
            (self.found, self.tried) = (found, self.tried + 1);
        }
        is_in_time
    }
}

impl Generator {
    /// The solver's time limit holds for each puzzle.
    pub fn new(recipe: Recipe, seed: u64, solver: Solver) -> Result<Self, Impossible> {
        recipe.check()?;
        let guide = Guide::new(&recipe, solver);
        let orbits = if recipe.solved || guide.is_some() { Vec::new() } else { recipe.symmetry.orbits(recipe.shape) };
        let maker = if recipe.is_variant() {
            Maker::Variant(Box::new(Setter::new(&recipe, orbits, solver)?))
        } else {
            let (houses, fewest_clues) = (Houses::of(recipe.shape), recipe.fewest_clues());
            Maker::Classic(Digger { houses, orbits, fewest_clues, solver })
        };
        Ok(Self { recipe, seed, attempts: 1_000_000, solver, maker, guide })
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
        let mut side_by_side = if matches!(self.maker, Maker::Classic(_)) { MOST_DIGS } else { 1 };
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
                let index = front.index;
                if side_by_side.min(slots.len()) == 1 {
                    return Err(GaveUp::Timeout(index));
                }
                // Later puzzles had a share of that time, so from now on each has its own.
                (side_by_side, deadline) = (1, self.solver.deadline());
            } else if front.tried == self.attempts {
                return Err(GaveUp::Attempts(front.index, self.attempts));
            } else {
                on_attempts(match &self.maker {
                    Maker::Classic(digger) => self.dig(digger, &mut slots, side_by_side, deadline),
                    Maker::Variant(setter) => self.attempt_variant(setter, front, deadline),
                });
            }
        }
    }

    /// Returns how many attempts were finished.
    fn attempt_variant(&self, setter: &Setter, slot: &mut Slot, deadline: Deadline) -> u64 {
        let made = setter.attempt(slot.tried, &mut Random::new(self.seed, slot.index, slot.tried), deadline);
        let found = made
            .filter(|_| !deadline.passed())
            .and_then(|(puzzle, solution)| self.judge(puzzle, solution, slot, deadline));
        slot.close_attempt(found, deadline).into()
    }

    /// One batch of attempts, shared among the first puzzles not yet found. Returns how many.
    fn dig(&self, digger: &Digger, slots: &mut VecDeque<Slot>, side_by_side: usize, deadline: Deadline) -> u64 {
        let open = || slots.iter().enumerate().filter(|(_, slot)| slot.found.is_none()).take(side_by_side);
        let most = FEWEST_DIGS.div_ceil(open().count()) as u64;
        let (mut sites, mut owners) = (Vec::new(), Vec::new());
        for (position, slot) in open() {
            // Doubling wastes at most as many attempts as the puzzle needed.
            let share = slot.tried.clamp(1, most).min(self.attempts - slot.tried);
            sites.extend((slot.tried..slot.tried + share).map(|attempt| self.site(digger, slot.index, attempt)));
            owners.resize(sites.len(), position);
        }
        let Some(puzzles) = digger.dig(&sites, deadline) else { return 0 };
        let attempts = sites.len() as u64;
        for ((puzzle, site), owner) in puzzles.into_iter().zip(sites).zip(owners) {
            let slot = &mut slots[owner];
            if slot.found.is_none() && !slot.close_attempt(self.judge(puzzle, site.solution, slot, deadline), deadline)
            {
                break;
            }
        }
        attempts
    }

    fn site(&self, digger: &Digger, index: u64, attempt: u64) -> Site {
        let random = &mut Random::new(self.seed, index, attempt);
        Site::new(full::full_grid(digger.houses, random), digger.orbits.len(), random)
    }

    fn judge(&self, puzzle: Grid, solution: Grid, slot: &Slot, deadline: Deadline) -> Option<Generated> {
        let puzzle = match &self.guide {
            // The maker has used the seed's own stream.
            Some(guide) => guide.dig(puzzle, &mut Random::new(!self.seed, slot.index, slot.tried), deadline),
            None => puzzle,
        };
        if self.recipe.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.clues())) {
            return None;
        }
        let spell =
            |grid: Grid| if let Some(symbols) = self.recipe.symbols { grid.with_symbols(symbols) } else { grid };
        let (puzzle, mut grade) = (spell(puzzle), None);
        if let Some(wanted) = self.recipe.ratings() {
            let path = Path::new(&puzzle)?.until(deadline).up_to_rating(*wanted.end()).grade();
            let has_needed = self.recipe.rated_needs().all(|needed| path.uses(needed));
            if path.status != Status::Unique || !wanted.contains(&path.rating) || !has_needed {
                return None;
            }
            grade = Some(path);
        }
        if let Some(ceiling) = self.recipe.ceiling() {
            let path =
                Path::player(Position::new(&puzzle)).solution(&solution).until(deadline).up_to_rank(ceiling).grade();
            let is_wanted = self.recipe.player_needs().all(|needed| path.uses(needed))
                && self.recipe.player_level().is_none_or(|level| level == path.level())
                && self.recipe.hardest.is_none_or(|hardest| path.hardest == Some(hardest));
            if path.status != Status::Unique || !is_wanted {
                return None;
            }
            grade = grade.or(Some(path));
        }
        Some(Generated { index: slot.index, puzzle, solution: spell(solution), grade })
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Generator")
            .field("recipe", &self.recipe)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
