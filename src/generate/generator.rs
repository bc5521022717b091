//! Numbered attempts at each puzzle, until one meets the recipe.
//!
//! Each attempt has its own random stream and uses only verdicts and counts from the solver, so
//! neither threads nor batches nor the CPU can change it.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::climb::climb;
use super::dig::{DigSite, Digger};
use super::full;
use super::guided::Guide;
use super::misses::{Miss, Misses};
use super::obstacles::Impossible;
use super::recipe::Recipe;
use super::variant::Setter;
use crate::grid::{Deadline, Grid, Houses, Random, Status};
use crate::logic::{Grade, Path, Position, Technique};
use crate::solve::Solver;

/// Attempts that are dug together. Fewer would leave lanes idle, so rare puzzles get several at once;
/// more would not stay in cache.
const FEWEST_DIGS: usize = 256;
const MOST_DIGS: usize = 2048;

/// Puzzles that are worked on at once, so that an endless range streams.
const MOST_SLOTS: usize = 8192;

/// A small grid has too few cells for some levels and techniques, and no proof says which. By size, the attempts that
/// the first puzzle gets to show that there are any.
const TRIAL_ATTEMPTS: [(usize, u64); 3] = [(4, 5_000), (5, 20_000), (6, 50_000)];

/// The attempts that the first puzzle of a pattern gets, since a pattern may have no puzzle at all.
const TRIAL_CLIMBS: u64 = 64;

/// Makes the puzzles of one recipe and seed. They are the same in every release and on every CPU.
pub struct Generator {
    /// The targets take turns, by the number of the puzzle.
    aims: Vec<Target>,
    seed: u64,
    attempts: u64,
    misses: Misses,
    solver: Solver,
    maker: Maker,
}

/// What some of the puzzles are to be.
struct Target {
    recipe: Recipe,
    guide: Option<Guide>,
    /// For a recipe that may be out of reach: the attempts after which that is looked into, and what was found.
    trial: Option<(u64, OnceLock<bool>)>,
}

impl Target {
    fn new(recipe: Recipe, solver: Solver) -> Result<Self, Impossible> {
        recipe.check()?;
        let is_graded = recipe.ceiling().is_some() || recipe.ratings().is_some();
        let by_size =
            TRIAL_ATTEMPTS.iter().find(|&&(size, _)| size == recipe.shape.size() && recipe.ceiling().is_some());
        let attempts =
            if recipe.pattern.is_some() && !is_graded { Some(TRIAL_CLIMBS) } else { by_size.map(|trial| trial.1) };
        Ok(Self {
            guide: Guide::new(&recipe, solver),
            trial: attempts.map(|attempts| (attempts, OnceLock::new())),
            recipe,
        })
    }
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
    /// The puzzle's solution.
    pub solution: Grid,
    /// If the recipe called for grading it: of the rated path if it asks anything of that, else of the player's.
    pub grade: Option<Grade>,
}

/// Why a puzzle, whose number comes first, was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// None of this many attempts met the recipe.
    #[error("gave up on puzzle {0} after {1} attempts; raise `attempts=…`, or ask for something less rare")]
    Attempts(u64, u64),
    /// None of this many attempts at the seed's first puzzle met the recipe, which its size or pattern may rule out.
    #[error(
        "gave up on puzzle {0}: no such puzzle was found in {1} attempts, and there may be none; ask for another \
         size, level or pattern, or for more with `attempts=…`"
    )]
    Hopeless(u64, u64),
    /// The solver's time limit came first.
    #[error("gave up on puzzle {0} at the time limit")]
    Timeout(u64),
}

/// The search for one puzzle.
struct PuzzleSearch {
    index: u64,
    tried: u64,
    found: Option<Generated>,
}

impl PuzzleSearch {
    /// Digging or grading that was cut short says nothing, so after the deadline the attempt has not been made.
    fn close_attempt(&mut self, found: Result<Generated, Miss>, misses: &Misses, deadline: Deadline) -> bool {
        let is_in_time = !deadline.passed();
        if is_in_time {
            (self.found, self.tried) = (found.inspect_err(|&miss| misses.add(miss)).ok(), self.tried + 1);
        }
        is_in_time
    }
}

impl Generator {
    /// The solver's time limit holds for each puzzle.
    pub fn new(recipe: Recipe, seed: u64, solver: Solver) -> Result<Self, Impossible> {
        let aims: Vec<Target> =
            recipe.turns().into_iter().map(|own| Target::new(own, solver)).collect::<Result<_, _>>()?;
        let Target { recipe, guide, .. } = &aims[0];
        let is_dug = !recipe.solved && guide.is_none() && recipe.pattern.is_none();
        let orbits = if is_dug { recipe.symmetry.orbits(recipe.shape) } else { Vec::new() };
        let maker = if recipe.is_variant() {
            Maker::Variant(Box::new(Setter::new(recipe, orbits, solver)?))
        } else {
            let (houses, fewest_clues) = (Houses::of(recipe.shape), recipe.fewest_clues());
            Maker::Classic(Digger { houses, orbits, fewest_clues, solver })
        };
        Ok(Self { aims, seed, attempts: 1_000_000, misses: Misses::default(), solver, maker })
    }

    /// Gives up on a puzzle after this many grids; the default is a million. By default, a pattern, or a level or
    /// technique on a grid of up to 6x6, is given up sooner, unless the seed's first puzzle shows that it can be had.
    #[must_use]
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.aims.iter_mut().for_each(|aim| aim.trial = None);
        Self { attempts, ..self }
    }

    /// The number of the first puzzle with the aim of this one, and that aim.
    fn aim_of(&self, index: u64) -> (u64, &Target) {
        let turn = index.saturating_sub(1) % self.aims.len() as u64;
        (turn + 1, &self.aims[turn as usize])
    }

    /// Why most of the attempts so far have failed.
    pub fn commonest_miss(&self) -> Option<Miss> {
        self.misses.commonest()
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
        let mut side_by_side = if matches!(self.maker, Maker::Classic(_)) && self.aims[0].recipe.pattern.is_none() {
            MOST_DIGS
        } else {
            1
        };
        loop {
            if slots.is_empty() {
                slots.extend(indices.by_ref().take(MOST_SLOTS).map(|index| PuzzleSearch {
                    index,
                    tried: 0,
                    found: None,
                }));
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
            } else if let Some(attempts) = self.failed_trial(front, &mut on_attempts) {
                return Err(GaveUp::Hopeless(front.index, attempts));
            } else {
                on_attempts(self.attempt(&mut slots, side_by_side, deadline));
            }
        }
    }

    /// The attempts of the trial, if the slot has used them up and so does the seed's first puzzle. That one decides
    /// for all, so that neither threads nor the range that is asked for make a difference.
    fn failed_trial(&self, slot: &PuzzleSearch, on_attempts: &mut dyn FnMut(u64)) -> Option<u64> {
        let (first, aim) = self.aim_of(slot.index);
        let (attempts, is_possible) = aim.trial.as_ref().filter(|(attempts, _)| slot.tried >= *attempts)?;
        let try_first = || {
            let mut slots = VecDeque::from([PuzzleSearch { index: first, tried: 0, found: None }]);
            while slots[0].found.is_none() && slots[0].tried < *attempts {
                on_attempts(self.attempt(&mut slots, 1, Deadline::NEVER));
            }
            slots[0].found.is_some() && slots[0].tried <= *attempts
        };
        (slot.index == first || !is_possible.get_or_init(try_first)).then_some(*attempts)
    }

    /// Goes on with the first slots. Returns how many attempts were finished.
    fn attempt(&self, slots: &mut VecDeque<PuzzleSearch>, side_by_side: usize, deadline: Deadline) -> u64 {
        match &self.maker {
            Maker::Classic(digger) => self.dig(digger, slots, side_by_side, deadline),
            Maker::Variant(setter) => self.attempt_variant(setter, &mut slots[0], deadline),
        }
    }

    fn attempt_variant(&self, setter: &Setter, slot: &mut PuzzleSearch, deadline: Deadline) -> u64 {
        let made = setter.attempt(slot.tried, &mut Random::new(self.seed, slot.index, slot.tried), deadline);
        let made = made.filter(|_| !deadline.passed()).ok_or(Miss::NoGrid);
        let found = made.and_then(|(puzzle, solution)| self.judge(puzzle, solution, slot, deadline));
        slot.close_attempt(found, &self.misses, deadline).into()
    }

    /// One batch of attempts, shared among the first puzzles not yet found. Returns how many.
    fn dig(&self, digger: &Digger, slots: &mut VecDeque<PuzzleSearch>, side_by_side: usize, deadline: Deadline) -> u64 {
        let open = || slots.iter().enumerate().filter(|(_, slot)| slot.found.is_none()).take(side_by_side);
        // A climb takes long, and keeps the lanes busy by itself.
        let most = if self.aims[0].recipe.pattern.is_some() { 1 } else { FEWEST_DIGS.div_ceil(open().count()) as u64 };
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
            if slot.found.is_none()
                && !slot.close_attempt(self.judge(puzzle, site.solution, slot, deadline), &self.misses, deadline)
            {
                break;
            }
        }
        attempts
    }

    fn site(&self, digger: &Digger, index: u64, attempt: u64) -> DigSite {
        let random = &mut Random::new(self.seed, index, attempt);
        DigSite::new(full::full_grid(digger.houses, random), digger.orbits.len(), random)
    }

    fn judge(&self, puzzle: Grid, solution: Grid, slot: &PuzzleSearch, deadline: Deadline) -> Result<Generated, Miss> {
        let (_, Target { recipe, guide, .. }) = self.aim_of(slot.index);
        // The maker has used the seed's own stream.
        let random = || Random::new(!self.seed, slot.index, slot.tried);
        let (puzzle, solution) = match (guide, &recipe.pattern) {
            (Some(guide), _) => (guide.dig(puzzle, &mut random(), deadline), solution),
            (_, Some(pattern)) => {
                climb(&puzzle, &pattern.cells(), self.solver.until(deadline), &mut random()).ok_or(Miss::Pattern)?
            }
            (None, None) => (puzzle, solution),
        };
        if recipe.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.clues())) {
            return Err(Miss::Clues);
        }
        let spell = |grid: Grid| if let Some(symbols) = recipe.symbols { grid.with_symbols(symbols) } else { grid };
        let (puzzle, mut grade) = (spell(puzzle), None);
        if let Some(wanted) = recipe.ratings() {
            let path = Path::new(&puzzle).ok_or(Miss::NoGrid)?.until(deadline).up_to_rating(*wanted.end()).grade();
            if path.rating > *wanted.end() {
                return Err(Miss::TooHard);
            }
            check(&path, path.rating < *wanted.start(), recipe.rated_needs())?;
            grade = Some(path);
        }
        if let Some(ceiling) = recipe.ceiling() {
            let mut path = Path::player(Position::new(&puzzle)).solution(&solution).until(deadline).up_to_rank(ceiling);
            let steps = path.walk_to_end();
            let is_too_easy = recipe.player_level().is_some_and(|level| level != steps.level())
                || recipe.hardest.is_some_and(|hardest| steps.hardest != Some(hardest));
            check(steps, is_too_easy, recipe.player_needs())?;
            grade = grade.or_else(|| Some(path.grade()));
        }
        Ok(Generated { index: slot.index, puzzle, solution: spell(solution), grade })
    }
}

/// For a path that stops before any step that is too hard.
fn check(path: &Grade, is_too_easy: bool, mut needs: impl Iterator<Item = Technique>) -> Result<(), Miss> {
    match () {
        _ if path.status != Status::Unique => Err(Miss::TooHard),
        _ if is_too_easy => Err(Miss::TooEasy),
        _ if !needs.all(|needed| path.uses(needed)) => Err(Miss::Technique),
        _ => Ok(()),
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Generator")
            .field("recipes", &Vec::from_iter(self.aims.iter().map(|aim| &aim.recipe)))
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
