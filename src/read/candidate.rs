//! What in a record may be its puzzle, and the choice among several.

use super::record::Record;
use crate::grid::Grid;

/// Something in a record that is a grid, or was meant to be one.
pub struct Candidate {
    pub record: Record,
    /// It might have been something else all along.
    pub is_doubtful: bool,
}

impl Candidate {
    pub fn sure(record: Record) -> Self {
        Self { record, is_doubtful: false }
    }

    pub fn is_full(&self) -> bool {
        self.record.puzzle().is_some_and(Grid::is_full)
    }

    /// More 1s than a grid can hold, and no other digit: they mark places.
    pub fn is_mask(&self) -> bool {
        let is_mask = |grid: &Grid| grid.values().iter().all(|&value| value <= 1) && grid.clues() > grid.shape().size();
        self.record.puzzle().is_some_and(is_mask)
    }

    /// Whether both have blanks, and neither is the other further on.
    pub fn is_other_than(&self, other: &Self) -> bool {
        let lacks_given = |a: &Grid, b: &Grid| a.givens().any(|cell| b.values().get(cell) != Some(&a.values()[cell]));
        let grids = self.record.puzzle().zip(other.record.puzzle());
        !self.is_full() && !other.is_full() && grids.is_some_and(|(a, b)| lacks_given(a, b) && lacks_given(b, a))
    }
}

/// Which candidate is the puzzle: the first with blanks, and never a solution in place of a
/// damaged puzzle.
pub fn choose<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> Option<usize> {
    let rank = |candidate: &Candidate| (candidate.is_full(), candidate.is_doubtful);
    candidates.enumerate().min_by_key(|(_, candidate)| rank(candidate)).map(|(index, _)| index)
}
