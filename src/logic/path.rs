//! The path that a person would take through a puzzle, and its rating.

use std::time::Duration;

use super::board::Board;
use super::deduction::Deduction;
use super::level::Level;
use super::scale::next_step;
use super::step::Step;
use super::technique::{Rating, Technique};
use crate::grid::{Deadline, Grid, Shape, Status};

/// The steps through a puzzle, in the order of the rating scale.
///
/// Some techniques take for granted that there is exactly one solution, and the path does not check
/// that: ask [`Solver::check_all`](crate::Solver::check_all) first.
#[derive(Clone)]
pub struct Path {
    board: Board,
    /// Stop before a step that is harder than this.
    ceiling: Rating,
    is_hint: bool,
    has_placed: bool,
    deadline: Deadline,
    grade: Grade,
}

/// The figures of a path. If it was cut short, they are lower bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// [`Status::Unique`] if the path went to its end, else [`Status::Timeout`] or [`Status::Stuck`].
    pub status: Status,
    /// ER: the hardest step.
    pub rating: Rating,
    /// EP: the hardest step up to the first placement.
    pub pearl: Rating,
    /// ED: the first step.
    pub diamond: Rating,
    /// The technique of the hardest step; nothing if the grid was full.
    pub hardest: Option<Technique>,
    uses: [u16; Technique::ALL.len()],
}

impl Grade {
    /// The rating in a word.
    pub fn level(&self) -> Level {
        Level::of(self.rating)
    }

    /// Each technique on the path, with how often it is used.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, usize)> {
        Technique::ALL.iter().copied().zip(self.uses.map(usize::from)).filter(|&(_, uses)| uses > 0)
    }
}

impl Path {
    /// Nothing for a puzzle that the techniques cannot work on: any but a 9x9 one with no rules of its own.
    /// Givens that clash have no steps, and the status `Unsolvable`.
    pub fn new(puzzle: &Grid) -> Option<Self> {
        let zero = Rating::default();
        Some(Self {
            board: Board::new(puzzle)?,
            ceiling: Rating(u8::MAX),
            is_hint: false,
            has_placed: false,
            deadline: Deadline::NEVER,
            grade: Grade {
                status: if puzzle.shape().has_clash(puzzle.values()) { Status::Unsolvable } else { Status::Unique },
                rating: zero,
                pearl: zero,
                diamond: zero,
                hardest: None,
                uses: [0; _],
            },
        })
    }

    /// Gives up this long from now.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { deadline: Deadline::after(timeout), ..self }
    }

    /// Whether to end with the first digit that is placed.
    #[must_use]
    pub fn hint(self, is_hint: bool) -> Self {
        Self { is_hint, ..self }
    }

    pub(crate) fn within(self, ceiling: Rating, deadline: Deadline) -> Self {
        Self { ceiling, deadline, ..self }
    }

    /// The digits that are given or have been placed so far.
    pub fn grid(&self) -> Grid {
        Grid::from_checked(Shape::CLASSIC, &self.board.values)
    }

    /// Takes the steps that are left, and rates the whole path.
    pub fn grade(mut self) -> Grade {
        while let Some(deduction) = self.find() {
            self.board.apply(&deduction);
        }
        self.grade
    }

    /// The level alone, which never needs the slow chains. A path that stops short, or out of time, is `Extreme`.
    pub fn level(self) -> Level {
        let grade = Self { ceiling: *Level::Expert.ratings().end(), ..self }.grade();
        if grade.status == Status::Unique { grade.level() } else { Level::Extreme }
    }

    /// The next deduction, already counted in the grade.
    #[inline]
    fn find(&mut self) -> Option<Deduction> {
        let grade = &mut self.grade;
        if self.board.is_full() || (self.is_hint && self.has_placed) || grade.status != Status::Unique {
            return None;
        }
        let Some(deduction) = next_step(&self.board, self.ceiling, self.deadline) else {
            grade.status = if self.deadline.passed() { Status::Timeout } else { Status::Stuck };
            return None;
        };
        if grade.hardest.is_none() {
            grade.diamond = deduction.rating;
        }
        if deduction.rating > grade.rating {
            (grade.rating, grade.hardest) = (deduction.rating, Some(deduction.technique));
        }
        if !self.has_placed {
            grade.pearl = grade.rating;
        }
        self.has_placed |= deduction.placement.is_some();
        grade.uses[deduction.technique as usize] += 1;
        Some(deduction)
    }
}

impl Iterator for Path {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = Step { deduction: self.find()?, board: self.board.clone() };
        self.board.apply(&step.deduction);
        Some(step)
    }
}
