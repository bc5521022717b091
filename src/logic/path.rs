//! The path that a person would take through a puzzle.

use std::fmt;
use std::time::Duration;

use super::board::RatingBoard;
use super::deduction::{Candidate, Deduction, Pattern};
use super::grade::Grade;
use super::grounds::rests_on_loss;
use super::level::Level;
use super::player::{FruitlessSearches, HIGHEST_RANK, Rank};
use super::position::Position;
use super::scale::next_step;
use super::scene::Scene;
use super::step::Step;
use super::technique::{Rating, Technique};
use super::terrain::Terrain;
use crate::grid::{Deadline, Grid, Status};

/// How often it is tried whether the hardest technique so far would do for all that is left.
const FORCINGS_PER_TRY: usize = 16;

/// The steps through a puzzle, in the order of the rating scale or in the player's.
///
/// Some techniques take for granted that there is exactly one solution, and the path does not check
/// that: ask [`Solver::check`](crate::Solver::check) first, or use [`rate`](crate::rate).
#[derive(Clone)]
pub struct Path {
    walk: PathState,
    is_hint: bool,
    has_placed: bool,
    deadline: Deadline,
    grade: Grade,
    /// Where the player's path started, if the scale is for that puzzle. Its level is then the scale's.
    rated_start: Option<Grid>,
}

/// Each stops before a step that is harder than its ceiling.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "an easy puzzle is rated in a few microseconds")]
enum PathState {
    Rated { board: RatingBoard, puzzle: Grid, ceiling: Rating },
    Player { position: Position, solution: Option<Grid>, ceiling: Rank, memory: FruitlessSearches },
}

impl Path {
    /// The rated path. Nothing for a puzzle that the scale is not made for: any but a 9x9 one with no rules of
    /// its own. Givens that clash have no steps, and the status `Unsolvable`.
    pub fn new(puzzle: &Grid) -> Option<Self> {
        let walk =
            PathState::Rated { board: RatingBoard::new(puzzle)?, puzzle: puzzle.clone(), ceiling: Rating(u8::MAX) };
        Some(Self::of(walk, puzzle.shape().has_clash(puzzle.values())))
    }

    /// The player's path. Digits that break a rule have no steps, and the status `Unsolvable`.
    pub fn player(position: Position) -> Self {
        let puzzle = position.puzzle();
        let is_broken = puzzle.with_values(position.values()).with_rule_set(puzzle.rule_set().cloned()).is_broken();
        let rated_start = puzzle.classic_values().map(|_| position.grid());
        Self {
            rated_start,
            ..Self::of(
                PathState::Player {
                    position,
                    solution: None,
                    ceiling: HIGHEST_RANK,
                    memory: FruitlessSearches::default(),
                },
                is_broken,
            )
        }
    }

    fn of(walk: PathState, is_broken: bool) -> Self {
        let status = if is_broken { Status::Unsolvable } else { Status::Unique };
        let grade = Grade::new(status, matches!(walk, PathState::Rated { .. }));
        Self { walk, is_hint: false, has_placed: false, deadline: Deadline::NEVER, grade, rated_start: None }
    }

    /// Gives up this long from now.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        self.until(Deadline::after(timeout))
    }

    /// Whether to end with the first digit that is placed.
    #[must_use]
    pub fn hint(self, is_hint: bool) -> Self {
        Self { is_hint, ..self }
    }

    /// Where no technique applies, the player's path takes a digit from this solution and goes on.
    #[must_use]
    pub fn solution(mut self, known: &Grid) -> Self {
        if let PathState::Player { solution, position, .. } = &mut self.walk {
            *solution = (known.is_full() && known.values().len() == position.values().len()).then(|| known.clone());
        }
        self
    }

    pub(crate) fn until(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    /// The rated path stops, as [`Status::Stuck`], before any step with a higher rating.
    #[must_use]
    pub fn up_to_rating(mut self, highest: Rating) -> Self {
        if let PathState::Rated { ceiling, .. } = &mut self.walk {
            *ceiling = highest.min(*ceiling);
        }
        self
    }

    /// The path stops, as [`Status::Stuck`], before any step of a higher level. That spares the search for those.
    #[must_use]
    pub fn up_to_level(self, highest: Level) -> Self {
        self.up_to_rating(*highest.ratings().end()).up_to_rank((highest, usize::MAX))
    }

    pub(crate) fn up_to_rank(mut self, highest: Rank) -> Self {
        if let PathState::Player { ceiling, .. } = &mut self.walk {
            *ceiling = highest.min(*ceiling);
        }
        self
    }

    /// The digits that are given or have been placed so far.
    pub fn grid(&self) -> Grid {
        match &self.walk {
            PathState::Rated { board, puzzle, .. } => puzzle.with_values(&board.values),
            PathState::Player { position, .. } => position.puzzle().with_values(position.values()),
        }
    }

    /// [`Status::Unique`] unless it has stopped short.
    pub fn status(&self) -> Status {
        self.grade.status
    }

    /// Takes the steps that are left, and grades the whole path.
    pub fn grade(mut self) -> Grade {
        self.walk_to_end();
        if let Some(rated) = self.rated().filter(|_| self.grade.status == Status::Unique && !self.is_hint) {
            self.grade.set_level(rated.level());
        }
        self.grade
    }

    /// Grades the path only until no later step can be harder, so [`Grade::techniques`] may lack the last ones.
    /// For an extreme variant or large grid, that is several times as fast.
    pub fn grade_by_hardest(mut self) -> Grade {
        let (mut forcings, mut counted) = (0, None);
        while self.rated_start.is_none()
            && let Some(step) = self.find()
        {
            let is_hardest = self.grade.hardest == Some(step.technique);
            self.walk.take(&step);
            let is_settled = match (&self.walk, step.technique) {
                (PathState::Player { .. }, Technique::BruteForce) => true,
                (PathState::Player { position, .. }, Technique::ForcingChain | Technique::ForcingNet) if is_hardest => {
                    forcings = if counted.replace(step.technique) == Some(step.technique) { forcings + 1 } else { 1 };
                    forcings % FORCINGS_PER_TRY == 1 && position.is_filled_by(step.technique, self.deadline)
                }
                _ => false,
            };
            if is_settled {
                return self.grade;
            }
        }
        self.grade()
    }

    /// Takes the steps that are left. The grade has the level of those steps, which may not be the puzzle's.
    pub(crate) fn walk_to_end(&mut self) -> &Grade {
        while let Some(deduction) = self.find() {
            self.walk.take(&deduction);
        }
        &self.grade
    }

    /// For the player's path through a classic puzzle, the rated one. A level takes too little time to need a limit.
    fn rated(&self) -> Option<Self> {
        Self::new(self.rated_start.as_ref()?)
    }

    /// The level alone, which never needs the slow chains. A path that stops short, or out of time, is `Extreme`.
    pub fn level(self) -> Level {
        if let Some(rated) = self.rated() {
            return rated.level();
        }
        let grade = self.up_to_level(Level::Expert).grade();
        if grade.status == Status::Unique { grade.level() } else { Level::Extreme }
    }

    /// Goes on to the next digit, and gives only the steps that it needs. If no digit is reached, it gives all.
    pub fn to_next_digit(&mut self) -> Vec<Step> {
        let (mut replay, mut steps) = (self.walk.clone(), Vec::<Step>::new());
        while steps.last().is_none_or(|step| step.placement().is_none()) {
            let Some(step) = self.next() else { return steps };
            steps.push(step);
        }
        let mut needed = Vec::from_iter(steps.pop());
        for step in steps.into_iter().rev() {
            if needed.iter().any(|later| rests_on_loss(&later.scene, &later.deduction, step.eliminations())) {
                needed.push(step);
            }
        }
        needed.reverse();
        for step in &mut needed {
            step.scene = replay.scene();
            replay.take(&step.deduction);
        }
        needed
    }

    /// The next deduction, already counted in the grade.
    fn find(&mut self) -> Option<Deduction> {
        if (self.is_hint && self.has_placed) || self.grade.status != Status::Unique {
            return None;
        }
        let found = match &mut self.walk {
            PathState::Rated { board, .. } if board.is_full() => return None,
            PathState::Rated { board, ceiling, .. } => {
                next_step(board, *ceiling, self.deadline).inspect(|step| self.grade.add_rated(step, self.has_placed))
            }
            PathState::Player { position, .. } if !position.values().contains(&0) => return None,
            PathState::Player { position, solution, ceiling, memory } => {
                let solution = || solution.as_ref().filter(|_| *ceiling == HIGHEST_RANK && !self.deadline.passed());
                let revealed = || Some((reveal(&position.scene(), solution()?)?, HIGHEST_RANK));
                let found = position.next_step(*ceiling, self.deadline, memory).or_else(revealed);
                found.inspect(|(step, rank)| self.grade.add_ranked(step, *rank)).map(|(step, _)| step)
            }
        };
        match &found {
            Some(step) => self.has_placed |= step.placement.is_some(),
            None => self.grade.status = if self.deadline.passed() { Status::Timeout } else { Status::Stuck },
        }
        found
    }
}

/// A cell with few candidates is the one that a player would guess at.
fn reveal(scene: &Scene, solution: &Grid) -> Option<Deduction> {
    let empty = (0..scene.values.len()).filter(|&cell| scene.values[cell] == 0);
    let cell = empty.min_by_key(|&cell| scene.marks[cell].count_ones())?;
    let placement = Candidate::new(cell, usize::from(solution.values()[cell]) - 1);
    Some(Deduction::placing(Technique::BruteForce, placement, Pattern::Revealed))
}

impl PathState {
    fn take(&mut self, step: &Deduction) {
        match self {
            Self::Rated { board, .. } => board.apply(step),
            Self::Player { position, .. } => position.take(step),
        }
    }

    fn scene(&self) -> Scene {
        match self {
            Self::Rated { board, puzzle, .. } => Scene {
                puzzle: puzzle.clone(),
                terrain: Terrain::of(puzzle),
                values: board.values.into(),
                marks: board.marks.digits.map(u32::from).into(),
            },
            Self::Player { position, .. } => position.scene(),
        }
    }
}

impl Iterator for Path {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = Step { deduction: self.find()?, scene: self.walk.scene() };
        self.walk.take(&step.deduction);
        Some(step)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Path").field("grid", &self.grid()).field("grade", &self.grade).finish_non_exhaustive()
    }
}
