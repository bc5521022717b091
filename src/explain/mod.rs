//! The path that a person would take through a puzzle, and its rating.

mod level;

pub use level::Level;

use crate::grid::Deadline;
use crate::techniques::{Board, Rating, Step, Technique, next_step};

/// How far to follow a path.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// Stop before a step that is harder than this.
    pub ceiling: Rating,
    /// Stop after the first placement.
    pub hint: bool,
    pub deadline: Deadline,
}

impl Reach {
    pub const WHOLE: Self = Self { ceiling: Rating(u8::MAX), hint: false, deadline: Deadline::NEVER };
}

/// The figures of a path. If it is not `complete`, they are lower bounds.
#[derive(Clone, Debug)]
pub struct Grade {
    /// ER: the hardest step.
    pub rating: Rating,
    /// EP: the hardest step up to the first placement.
    pub pearl: Rating,
    /// ED: the first step.
    pub diamond: Rating,
    pub hardest: Option<Technique>,
    uses: [u16; Technique::ALL.len()],
    pub complete: bool,
}

impl Grade {
    pub fn level(&self) -> Level {
        Level::of(self.rating)
    }

    /// Each technique on the path, with how often it is used.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, u16)> {
        Technique::ALL.iter().copied().zip(self.uses).filter(|&(_, uses)| uses > 0)
    }
}

/// Solves a unique puzzle step by step, showing `on_step` each one and the board before it.
pub fn follow(mut board: Board, reach: Reach, mut on_step: impl FnMut(&Board, &Step)) -> Grade {
    let zero = Rating::default();
    let mut grade = Grade { rating: zero, pearl: zero, diamond: zero, hardest: None, uses: [0; _], complete: false };
    let mut has_placed = false;
    while !(board.is_full() || (reach.hint && has_placed)) {
        let Some(step) = next_step(&board, reach.ceiling, reach.deadline) else { return grade };
        if grade.hardest.is_none() {
            grade.diamond = step.rating;
        }
        if step.rating > grade.rating {
            (grade.rating, grade.hardest) = (step.rating, Some(step.technique));
        }
        if !has_placed {
            grade.pearl = grade.rating;
        }
        has_placed |= step.placement.is_some();
        grade.uses[step.technique as usize] += 1;
        on_step(&board, &step);
        board.apply(&step);
    }
    Grade { complete: true, ..grade }
}
