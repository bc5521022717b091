//! A puzzle in progress, and the steps that a player could take there.

use std::fmt;

use super::deduction::Deduction;
use super::player::{FruitlessSearches, PlayerBoard, Rank};
use super::scene::Scene;
use super::step::Step;
use super::technique::Technique;
use crate::grid::{Deadline, Grid};

/// A puzzle of any size and rules, with the digits and candidates that a player has so far.
///
/// Some techniques take for granted that the puzzle has exactly one solution, and that the player's digits and
/// marks agree with it. That is not checked.
///
/// ```
/// use ninefold::Grid;
/// use ninefold::logic::{Position, Technique};
///
/// let puzzle: Grid = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..".parse()?;
/// let mut position = Position::new(&puzzle);
///
/// let steps = position.steps(Technique::HiddenSingle);
/// assert_eq!(steps[0].nudge(), "Look for a hidden single in box 1.");
/// position.apply(&steps[0]);
/// assert_eq!(position.grid().clues(), puzzle.clues() + 1);
/// # Ok::<(), ninefold::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Position(Width);

/// Small grids need fewer words for a set of cells, which makes them several times faster.
#[derive(Clone)]
enum Width {
    Small(Box<PlayerBoard<2>>),
    Medium(Box<PlayerBoard<4>>),
    Large(Box<PlayerBoard<10>>),
}

macro_rules! on_board {
    ($position:expr, $board:ident => $body:expr) => {
        match $position {
            Position(Width::Small($board)) => $body,
            Position(Width::Medium($board)) => $body,
            Position(Width::Large($board)) => $body,
        }
    };
}

impl Position {
    /// The start of a puzzle. Its pencil marks, if it has any, are part of it.
    pub fn new(puzzle: &Grid) -> Self {
        Self::of(puzzle, puzzle)
    }

    /// `progress` has the player's digits and pencil marks, with or without the givens. Nothing if it is of
    /// another size.
    pub fn in_progress(puzzle: &Grid, progress: &Grid) -> Option<Self> {
        (puzzle.shape().size() == progress.shape().size()).then(|| Self::of(puzzle, progress))
    }

    fn of(puzzle: &Grid, progress: &Grid) -> Self {
        Self(match puzzle.shape().cell_count() {
            ..=128 => Width::Small(Box::new(PlayerBoard::new(puzzle, progress))),
            129..=256 => Width::Medium(Box::new(PlayerBoard::new(puzzle, progress))),
            _ => Width::Large(Box::new(PlayerBoard::new(puzzle, progress))),
        })
    }

    /// Every step of a technique that can be taken here, whether or not an easier one can. Of the chains and
    /// sets that remove the same candidates, only the simplest is listed. There are none for a technique that
    /// the player's order lacks.
    pub fn steps(&self, technique: Technique) -> Vec<Step> {
        let (deductions, scene) = (on_board!(self, board => board.all_steps(technique)), self.scene());
        deductions.into_iter().map(|deduction| Step { deduction, scene: scene.clone() }).collect()
    }

    /// Takes a step that was found here. One that was found on a grid of another size is left out.
    pub fn apply(&mut self, step: &Step) {
        if step.scene.values.len() == self.values().len() {
            self.take(&step.deduction);
        }
    }

    /// The digits so far, with the candidates as pencil marks.
    pub fn grid(&self) -> Grid {
        self.scene().to_grid().with_rule_set(self.puzzle().rule_set().cloned())
    }

    pub(super) fn next_step(
        &self,
        ceiling: Rank,
        deadline: Deadline,
        memory: &mut FruitlessSearches,
    ) -> Option<(Deduction, Rank)> {
        on_board!(self, board => board.next_step(ceiling, deadline, memory))
    }

    pub(super) fn is_filled_by(&self, forcing: Technique, deadline: Deadline) -> bool {
        on_board!(self, board => board.is_filled_by(forcing, deadline))
    }

    pub(super) fn take(&mut self, step: &Deduction) {
        on_board!(self, board => board.apply(step));
    }

    pub(super) fn scene(&self) -> Scene {
        on_board!(self, board => board.scene())
    }

    pub(super) fn puzzle(&self) -> &Grid {
        on_board!(self, board => &board.puzzle)
    }

    pub(super) fn values(&self) -> &[u8] {
        on_board!(self, board => &board.values)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Position").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
