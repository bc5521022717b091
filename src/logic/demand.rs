//! What a rule asks of some cells, beyond that they differ.

use std::sync::Arc;

use crate::grid::Digits;
use crate::grid::rules::balance::Balance;
use crate::grid::rules::distinct;
use crate::grid::rules::plan::{Pairs, Pruner, Side};

pub struct Demand {
    pub source: DemandSource,
    pub cells: Vec<usize>,
    /// Each with its cells, by their places in `cells`.
    parts: Vec<(Vec<usize>, Pruner)>,
}

pub enum DemandSource {
    /// By its place among the puzzle's.
    Rule(usize),
    /// A rule that only asks for different digits with this sum.
    Cage(i32),
    /// What is left of some houses, which have this name, when the sums in them are taken away.
    InniesOuties { name: String, area: Vec<usize>, sides: Vec<Side> },
}

/// Some cells, and how to narrow their candidates.
pub type PrunedCells = (Vec<usize>, Pruner);

pub fn allowing(cell: usize, allowed: Digits) -> PrunedCells {
    let prune = move |cells: &mut [Digits]| {
        cells[0] = (cells[0] & allowed).some()?;
        Some(Digits::NONE)
    };
    (vec![cell], Box::new(prune))
}

pub fn relating(pair: [usize; 2], relation: Arc<Pairs>) -> PrunedCells {
    let prune = move |cells: &mut [Digits]| {
        let partners = |digit: u8| relation.partners[usize::from(digit) - 1] & cells[1];
        let first: Digits = cells[0].filter(|&digit| !partners(digit).is_empty()).collect();
        let second = first.fold(Digits::NONE, |all, digit| all | partners(digit));
        cells.copy_from_slice(&[first.some()?, second]);
        Some(Digits::NONE)
    };
    (pair.to_vec(), Box::new(prune))
}

pub fn balancing(sides: &[Side], differ: impl Fn(usize, usize) -> bool) -> PrunedCells {
    let balance = Balance::new(sides, differ);
    (balance.cells.to_vec(), Box::new(move |cells| balance.prune(cells, &mut Vec::new())))
}

pub fn holding((cells, sets): (Vec<usize>, Vec<Digits>)) -> PrunedCells {
    (cells, Box::new(move |cells| distinct::prune_to_sets(cells, &sets)))
}

/// What a demand makes of a board.
pub struct Narrowed {
    /// For each of its cells.
    pub left: Vec<Digits>,
    /// The cells of the parts that removed something.
    pub involved: Vec<usize>,
    /// Digits that must be among its cells.
    pub needed: Digits,
}

impl Demand {
    pub fn new(source: DemandSource, mut parts: Vec<PrunedCells>) -> Self {
        let mut cells: Vec<usize> = parts.iter().flat_map(|(cells, _)| cells).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        for cell in parts.iter_mut().flat_map(|(cells, _)| cells) {
            *cell = cells.partition_point(|other| other < cell);
        }
        Self { source, cells, parts }
    }

    /// `allowed` gives a cell's value or its candidates. Nothing if the demand cannot be met.
    pub fn narrow(&self, allowed: impl Fn(usize) -> Digits) -> Option<Narrowed> {
        let mut left: Vec<Digits> = self.cells.iter().map(|&cell| allowed(cell)).collect();
        let (mut involved, mut needed, mut own) = (Vec::new(), Digits::NONE, Vec::new());
        loop {
            let before = involved.len();
            for (places, prune) in &self.parts {
                own.clear();
                own.extend(places.iter().map(|&place| left[place]));
                needed = needed | prune(&mut own).filter(|_| !own.contains(&Digits::NONE))?;
                if places.iter().zip(&own).any(|(&place, &digits)| !(left[place] - digits).is_empty()) {
                    involved.extend(places.iter().map(|&place| self.cells[place]));
                    for (&place, &digits) in places.iter().zip(&own) {
                        left[place] = (left[place] & digits).some()?;
                    }
                }
            }
            if involved.len() == before || self.parts.len() == 1 {
                involved.sort_unstable();
                involved.dedup();
                return Some(Narrowed { left, involved, needed });
            }
        }
    }
}
