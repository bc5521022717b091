//! A board as the techniques that both orders share see it.

use super::bits::{Bits, each};
use super::deduction::Candidate;

/// Cells, digits, houses and positions count from 0, and a filled cell has no candidates.
pub trait View {
    fn size(&self) -> usize;

    /// A cell's candidates.
    fn digits(&self, cell: usize) -> Bits;

    /// The positions in a house that have a candidate.
    fn places(&self, house: usize, digit: usize) -> Bits;

    fn cell_at(&self, house: usize, position: usize) -> usize;

    fn is_in(&self, cell: usize, house: usize) -> bool;

    /// The candidates of a digit that see all of `cells`.
    fn seeing(&self, cells: &[usize], digit: usize) -> Vec<Candidate>;

    /// The candidates for `digits` at some positions of a house.
    fn candidates_at(&self, house: usize, positions: Bits, digits: Bits) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for cell in each(positions & ((1 << self.size()) - 1)).map(|position| self.cell_at(house, position)) {
            each(self.digits(cell) & digits).for_each(|digit| candidates.push(Candidate::new(cell, digit)));
        }
        candidates
    }
}
