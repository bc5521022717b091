//! A board as it stood before a step, whichever order found it.

use std::sync::Arc;

use super::bits::{Bits, each};
use super::deduction::{Candidate, Subset};
use super::terrain::Terrain;
use crate::grid::{Digits, Grid};

#[derive(Clone)]
pub struct Scene {
    /// The puzzle as it was set, without the steps since.
    pub puzzle: Grid,
    pub terrain: Arc<Terrain>,
    /// From 1, with 0 for an empty cell.
    pub values: Vec<u8>,
    /// By cell; none once it is filled.
    pub marks: Vec<Bits>,
}

impl Scene {
    /// The values, with the candidates as pencil marks while there are any.
    pub fn to_grid(&self) -> Grid {
        self.puzzle.with_values(&self.values).with_marks(self.marks.iter().copied().map(Digits).collect())
    }

    /// The candidates for `digits` in `cells`, in reading order.
    pub fn candidates(&self, cells: &[usize], digits: Bits) -> Vec<Candidate> {
        let of = |&cell: &usize| each(self.marks[cell] & digits).map(move |digit| Candidate::new(cell, digit));
        let mut candidates: Vec<Candidate> = cells.iter().flat_map(of).collect();
        candidates.sort_unstable();
        candidates
    }

    /// The candidates that some cells have between them.
    pub fn digits_of(&self, cells: &[usize]) -> Bits {
        cells.iter().fold(0, |digits, &cell| digits | self.marks[cell])
    }

    pub fn cells_of(&self, set: Subset) -> Vec<usize> {
        each(set.positions).map(|position| self.terrain.houses[set.house].cells[position]).collect()
    }
}
