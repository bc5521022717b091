//! A step as callers see it: a deduction, with the board that it was made on.

use std::fmt;

use super::board::Board;
use super::deduction::{Candidate, Deduction, Escape, Pattern};
use super::sets::{ALL, HOUSES, each};
use super::technique::{Rating, Technique};
use super::wording::notation::house;
use super::wording::{Paragraph, chains, patterns};
use crate::write::{Highlight, Style, push_candidates};

/// One deduction on a [`Path`](super::Path).
#[derive(Clone)]
pub struct Step {
    pub(super) deduction: Deduction,
    /// As it stands before the step.
    pub(super) board: Board,
}

impl Step {
    /// How it was found.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// How hard it is.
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

    /// Why it holds and what follows, in plain English.
    pub fn reasoning(&self) -> Vec<Paragraph> {
        match &self.deduction.pattern {
            Pattern::Chain(chain) => chains::describe(&self.deduction, chain),
            _ => patterns::describe(&self.board, &self.deduction),
        }
    }

    /// For a single, its reason in a few words, such as `only 5 in box 1`.
    pub fn brief_reason(&self) -> Option<String> {
        let Pattern::Single { house: within } = self.deduction.pattern else { return None };
        Some(match within {
            Some(within) if self.technique() == Technique::LastCell => format!("last in {}", house(within)),
            Some(within) => format!("only {} in {}", self.placement()?.value(), house(within)),
            None => "only candidate".to_owned(),
        })
    }

    /// Appends a drawing of the candidates before the step, with its pattern and conclusion marked.
    pub fn write_marks(&self, out: &mut Vec<u8>, style: Style) {
        let pattern = pattern_candidates(&self.board, &self.deduction);
        let highlight = |cell: usize, value: u8| match Candidate::new(cell, usize::from(value) - 1) {
            candidate if self.placement() == Some(candidate) => Highlight::Placed,
            candidate if self.eliminations().contains(&candidate) => Highlight::Removed,
            candidate if pattern.contains(&candidate) => Highlight::Pattern,
            _ => Highlight::Plain,
        };
        push_candidates(out, &self.board.to_grid(), highlight, style);
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deduction.fmt(formatter)
    }
}

/// The candidates that make up a step's pattern.
fn pattern_candidates(board: &Board, step: &Deduction) -> Vec<Candidate> {
    let whole = |cells: &[usize]| board.candidates(cells.iter().fold(0, |all, cell| all | 1 << cell), ALL);
    let helpers = |escape: &Escape| match escape {
        Escape::Naked(set) | Escape::Hidden(set) => board.candidates(set.cells, set.digits),
        _ => Vec::new(),
    };
    match &step.pattern {
        Pattern::Single { .. } => Vec::new(),
        &Pattern::Locked { digit, base, .. } => board.candidates(HOUSES[base], 1 << digit),
        Pattern::NakedSet(set) | Pattern::HiddenSet(set) => board.candidates(set.cells, set.digits),
        &Pattern::Fish { digit, base_kind, bases, .. } => {
            each(bases).flat_map(|line| board.candidates(HOUSES[base_kind + line], 1 << digit)).collect()
        }
        &Pattern::Wing { pivot, pincers: [one, other] } => whole(&[pivot, one, other]),
        Pattern::Loop { cells, escape, .. } => [whole(cells), helpers(escape)].concat(),
        Pattern::Bug { extras, escape } => [extras.clone(), helpers(escape)].concat(),
        Pattern::Exclusion { cells, excluders } => [whole(cells), board.candidates(*excluders, ALL)].concat(),
        Pattern::Chain(chain) => chain.links().map(|link| link.candidate).collect(),
    }
}
