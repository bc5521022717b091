//! The givens and rules that an unsolvable puzzle's fault lies among.

use super::inquiry::Inquiry;
use crate::grid::{Grid, Status};

/// A variant with few rules left can be far harder to refute than the whole. So parts go first if a short search shows
/// that they can, which also leaves a conflict that is easy to see.
const CALLS_TO_REFUTE: [u64; 4] = [16, 2_000, 200_000, u64::MAX];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suspect {
    Given(usize),
    Rule(usize),
}

impl Suspect {
    pub fn all(puzzle: &Grid) -> impl Iterator<Item = Self> {
        puzzle.givens().map(Self::Given).chain((0..puzzle.rules().len()).map(Self::Rule))
    }

    pub fn given(&self) -> Option<usize> {
        if let Self::Given(cell) = *self { Some(cell) } else { None }
    }

    pub fn rule(&self) -> Option<usize> {
        if let Self::Rule(rule) = *self { Some(rule) } else { None }
    }

    fn taken_from(self, puzzle: &Grid) -> Grid {
        match self {
            Self::Given(cell) => puzzle.with_cell(cell, 0),
            Self::Rule(rule) => puzzle.with_rule(rule, Some(puzzle.rules()[rule].waived())),
        }
    }

    /// A whole-grid rule has them all.
    fn cells(self, puzzle: &Grid) -> Vec<usize> {
        match self {
            Self::Given(cell) => vec![cell],
            Self::Rule(rule) if puzzle.cells_of_rule(rule).is_empty() => (0..puzzle.values().len()).collect(),
            Self::Rule(rule) => puzzle.cells_of_rule(rule).to_vec(),
        }
    }
}

/// The parts without any one of which there is a solution, and then those of which that is not known.
pub fn suspects(inquiry: &mut Inquiry, puzzle: &Grid) -> [Vec<Suspect>; 2] {
    let parts: Vec<Suspect> = Suspect::all(puzzle).collect();
    let statuses = inquiry.statuses(&parts, 1, |part| part.taken_from(puzzle));
    [Status::Solved, Status::Timeout]
        .map(|wanted| parts.iter().zip(&statuses).filter(|&(_, &own)| own == wanted).map(|(&part, _)| part).collect())
}

/// Drops parts one by one while the rest stay unsolvable. Those that have least to do with the
/// suspects go first, which tends to leave a small core.
pub fn minimal_core(inquiry: &mut Inquiry, puzzle: &Grid, suspects: &[Suspect]) -> Vec<Suspect> {
    let (size, values) = (puzzle.shape().size(), puzzle.values());
    let is_related = |cell: usize, other: usize| {
        (values[cell] != 0 && values[cell] == values[other])
            || (cell / size == other / size
                || cell % size == other % size
                || puzzle.region(cell) == puzzle.region(other))
    };
    let suspected: Vec<usize> = suspects.iter().flat_map(|suspect| suspect.cells(puzzle)).collect();
    let ties = |&cell: &usize| suspected.iter().filter(|&&other| is_related(cell, other)).count();
    let mut doubtful: Vec<Suspect> = Suspect::all(puzzle).filter(|part| !suspects.contains(part)).collect();
    doubtful.sort_by_cached_key(|part| part.cells(puzzle).iter().map(ties).max());
    let (mut core, mut dropped) = (puzzle.clone(), Vec::new());
    for calls in CALLS_TO_REFUTE {
        for part in std::mem::take(&mut doubtful) {
            let rest = part.taken_from(&core);
            match inquiry.search(&[&rest], 1, calls, None).map_or(Status::Timeout, |counts| counts[0].status) {
                Status::Timeout => doubtful.push(part),
                Status::Unsolvable => {
                    core = rest;
                    dropped.push(part);
                }
                _ => {}
            }
        }
    }
    inquiry.is_partial |= !doubtful.is_empty();
    Suspect::all(puzzle).filter(|part| !dropped.contains(part)).collect()
}
