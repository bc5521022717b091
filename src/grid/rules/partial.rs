//! A grid that is partly filled, and the plain questions that rules ask of it.

use std::ops::RangeInclusive;

use super::layout::RuleLayout;
use crate::grid::digits::Digits;

pub struct Partial<'a> {
    pub layout: &'a RuleLayout,
    /// In reading order, with 0 for an empty cell.
    pub values: &'a [u8],
}

impl Partial<'_> {
    pub fn value(&self, cell: usize) -> Option<u32> {
        Some(self.values[cell].into()).filter(|&value| value != 0)
    }

    pub fn filled(&self, cells: &[usize]) -> impl Iterator<Item = u32> {
        cells.iter().filter_map(|&cell| self.value(cell))
    }

    /// The values, unless one of the cells is empty.
    pub fn all(&self, cells: &[usize]) -> Option<Vec<u32>> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// How often the cells may hold a digit.
    pub fn counts(&self, cells: &[usize], digit: u32) -> RangeInclusive<usize> {
        let held = self.filled(cells).filter(|&value| value == digit).count();
        held..=held + cells.len() - self.filled(cells).count()
    }

    pub fn are_distinct(&self, cells: &[usize]) -> bool {
        cells.iter().map(|&cell| self.values[cell]).collect::<Digits>().len() == self.filled(cells).count()
    }

    /// The pairs that are filled and do not fit.
    pub fn misfits(
        &self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        fits: impl Fn(u32, u32) -> bool,
    ) -> impl Iterator<Item = [usize; 2]> {
        pairs.into_iter().filter(move |&[first, second]| {
            self.value(first).zip(self.value(second)).is_some_and(|(first, second)| !fits(first, second))
        })
    }

    pub fn pairs_fit(&self, pairs: impl IntoIterator<Item = [usize; 2]>, fits: impl Fn(u32, u32) -> bool) -> bool {
        self.misfits(pairs, fits).next().is_none()
    }

    /// What the cells may add up to, if an empty one takes any digit.
    pub fn totals(&self, cells: &[usize]) -> RangeInclusive<u32> {
        let total = |empty: u32| cells.iter().map(|&cell| self.value(cell).unwrap_or(empty)).sum();
        total(1)..=total(self.layout.size() as u32)
    }

    /// Whether the groups may all have one sum.
    pub fn may_balance<'c>(&self, groups: impl IntoIterator<Item = &'c [usize]>) -> bool {
        let shared =
            |(low, high): (u32, u32), totals: RangeInclusive<u32>| (low.max(*totals.start()), high.min(*totals.end()));
        let (low, high) = groups.into_iter().map(|cells| self.totals(cells)).fold((0, u32::MAX), shared);
        low <= high
    }
}
