//! How much each candidate has had to do with recent conflicts.

use crate::grid::Digits;

/// Where a conflict came to light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConflictSite {
    Cell,
    House,
    Sum,
    OtherTask,
}

/// A candidate that no conflict has touched for long still has this much, so that few rivals count for something.
const LIGHTEST: f32 = 1e-6;

pub struct ConflictWeights {
    size: usize,
    /// The weight of each digit in each cell.
    weights: Vec<f32>,
    /// What a conflict adds. It grows, which is cheaper than making all else fade.
    unit: f32,
    in_sums: f32,
    in_all: f32,
}

impl ConflictWeights {
    /// `starts` has a weight for each cell, and `favourites` more for some of their digits.
    pub fn new(size: usize, starts: &[f32], favourites: &[(usize, Digits, f32)]) -> Self {
        let mut weights = vec![0.0; starts.len() * size];
        weights.chunks_exact_mut(size).zip(starts).for_each(|(own, &start)| own.fill(start));
        for &(cell, digits, weight) in favourites {
            digits.for_each(|digit| weights[cell * size + usize::from(digit) - 1] += weight);
        }
        Self { size, weights, unit: 1.0, in_sums: 0.0, in_all: LIGHTEST }
    }

    pub fn of_cell(&self, cell: usize) -> &[f32] {
        &self.weights[cell * self.size..][..self.size]
    }

    pub fn of(&self, cell: usize, digit: u8) -> f32 {
        self.weights[cell * self.size + usize::from(digit) - 1]
    }

    /// The sum over some digits of a cell, and their number.
    pub fn of_all(&self, cell: usize, digits: Digits) -> (f32, f32) {
        digits.fold((0.0, 0.0), |(sum, count), digit| (sum + self.of(cell, digit), count + 1.0))
    }

    /// The share of recent conflicts that were found by sums.
    pub fn share_of_sums(&self) -> f32 {
        self.in_sums / self.in_all
    }

    /// A guess that left a cell these digits has failed.
    pub fn blame_guess(&mut self, cell: usize, kept: Digits) {
        let share = self.unit / kept.len() as f32;
        kept.for_each(|digit| self.weights[cell * self.size + usize::from(digit) - 1] += share);
    }

    /// Shares out so many conflicts among cells and digits, each by its count.
    pub fn blame(
        &mut self,
        site: ConflictSite,
        conflicts: u32,
        suspects: impl Iterator<Item = (usize, u8, u32)> + Clone,
    ) {
        let conflicts = self.unit * conflicts as f32;
        let worth = match site {
            ConflictSite::Cell => 0.5,
            ConflictSite::House => 2.0,
            ConflictSite::Sum | ConflictSite::OtherTask => 1.0,
        };
        let share = conflicts * worth / suspects.clone().map(|(.., count)| count).sum::<u32>().max(1) as f32;
        for (cell, digit, count) in suspects {
            self.weights[cell * self.size + usize::from(digit) - 1] += share * count as f32;
        }
        self.in_all += conflicts;
        self.in_sums += if site == ConflictSite::Sum { conflicts } else { 0.0 };
    }

    /// Makes later conflicts count for `factor` times as much.
    pub fn age(&mut self, factor: f32) {
        self.unit *= factor;
        if self.unit > 1e3 {
            for weight in self.weights.iter_mut().chain([&mut self.in_sums, &mut self.in_all]) {
                *weight = (*weight / self.unit).max(LIGHTEST);
            }
            self.unit = 1.0;
        }
    }
}
