//! A grid that is being filled or dug, and always knows which digits each house has.

use crate::grid::{Digits, Grid, Houses};

pub struct Canvas<'a> {
    pub houses: &'a Houses,
    pub grid: Grid,
    used: Vec<Digits>,
}

impl<'a> Canvas<'a> {
    pub fn empty(houses: &'a Houses) -> Self {
        Self { houses, grid: Grid::empty(houses.shape), used: vec![Digits::NONE; houses.cells.len()] }
    }

    /// The digits that no house of an empty cell has.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Digits {
        let [a, b, c] = self.houses.of_cell[cell];
        self.houses.digits - (self.used[usize::from(a)] | self.used[usize::from(b)] | self.used[usize::from(c)])
    }

    /// Puts a value, or 0, in place of what the cell has.
    #[inline]
    pub fn set(&mut self, cell: usize, value: u8) {
        let old = Digits::of(self.grid.values()[cell]);
        for house in self.houses.of_cell[cell] {
            let used = &mut self.used[usize::from(house)];
            *used = (*used - old) | Digits::of(value);
        }
        self.grid.set(cell, value);
    }
}
