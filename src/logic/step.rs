//! A step as callers see it: a deduction, with the board that it was made on.

use std::fmt;

use super::deduction::{Candidate, Deduction, Pattern};
use super::grounds::{pattern_candidates, pattern_cells};
use super::scene::Scene;
use super::technique::{Rating, Technique};
use super::wording::{self, Paragraph, hints};
use crate::grid::Grid;
use crate::write::{Highlight, Style, push_candidates};

/// One deduction on a [`Path`](super::Path).
#[derive(Clone)]
pub struct Step {
    pub(super) deduction: Deduction,
    /// As it stands before the step.
    pub(super) scene: Scene,
}

impl Step {
    /// How it was found.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// How hard it is. That means something only on the rated path.
    pub fn rating(&self) -> Rating {
        self.deduction.rating
    }

    /// The digit that it places, if any.
    pub fn placement(&self) -> Option<Candidate> {
        self.deduction.placement
    }

    /// The candidates that it removes.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.deduction.eliminations
    }

    /// The candidates that make up its pattern, in reading order.
    pub fn pattern(&self) -> Vec<Candidate> {
        pattern_candidates(&self.scene, &self.deduction)
    }

    /// The cells of its pattern, in reading order.
    pub fn cells(&self) -> Vec<usize> {
        pattern_cells(&self.scene, &self.deduction)
    }

    /// The grid as it stands before the step, with its candidates as pencil marks.
    pub fn before(&self) -> Grid {
        self.scene.to_grid()
    }

    /// Why it holds and what follows, in plain English.
    pub fn reasoning(&self) -> Vec<Paragraph> {
        wording::describe(&self.scene, &self.deduction)
    }

    /// What follows, with no reasons: `So remove 3 from r1c4.`
    pub fn conclusion(&self) -> String {
        self.scene.conclusion(&self.deduction)
    }

    /// For a chain of alternating links, the same in Eureka notation.
    pub fn eureka(&self) -> Option<String> {
        wording::eureka(&self.scene, &self.deduction)
    }

    /// Its technique, and a house or a digit to look at. It never names a cell.
    pub fn nudge(&self) -> String {
        hints::nudge(&self.scene, &self.deduction)
    }

    /// The cells of its pattern and how its technique works, but not what follows.
    pub fn outline(&self) -> String {
        hints::outline(&self.scene, &self.deduction)
    }

    /// For a single, its reason in a few words, such as `only 5 in box 1`.
    pub fn brief_reason(&self) -> Option<String> {
        let (Pattern::Single { house }, scene) = (&self.deduction.pattern, &self.scene) else { return None };
        Some(match *house {
            Some(house) if self.technique() == Technique::LastCell => format!("last in {}", scene.house(house)),
            Some(house) => format!("only {} in {}", scene.digit(self.placement()?.digit()), scene.house(house)),
            None => "only candidate".to_owned(),
        })
    }

    /// Appends a drawing of the candidates before the step, with its pattern and conclusion marked.
    pub fn write_marks(&self, out: &mut Vec<u8>, style: Style) {
        self.write_marks_with(out, &self.pattern(), true, style);
    }

    pub(crate) fn write_marks_with(&self, out: &mut Vec<u8>, pattern: &[Candidate], concludes: bool, style: Style) {
        let highlight = |cell: usize, value: u8| match Candidate::new(cell, usize::from(value) - 1) {
            candidate if concludes && self.placement() == Some(candidate) => Highlight::Placed,
            candidate if concludes && self.eliminations().contains(&candidate) => Highlight::Removed,
            candidate if pattern.contains(&candidate) => Highlight::Pattern,
            _ => Highlight::Plain,
        };
        push_candidates(out, [&self.scene.puzzle, &self.before()], highlight, style);
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deduction.fmt(formatter)
    }
}
