//! A grid that is being filled or dug, and always knows which digits each house has.

use crate::grid::{Digits, Grid, House, HouseKind, Shape};

/// A shape's houses as tables, since the generator looks them up millions of times.
pub struct Houses {
    pub shape: Shape,
    digits: Digits,
    pub of_cell: Vec<[u8; 3]>,
    pub cells: Vec<Vec<u16>>,
}

impl Houses {
    pub fn new(shape: Shape) -> Self {
        let number = |house: House| (house.index * 3 + house.kind as usize) as u8;
        let kinds = [HouseKind::Box, HouseKind::Row, HouseKind::Column];
        let house = |number: usize| House { kind: kinds[number % 3], index: number / 3 };
        Self {
            shape,
            digits: Digits::up_to(shape.size()),
            of_cell: (0..shape.cell_count()).map(|cell| shape.houses_of(cell).map(number)).collect(),
            cells: (0..3 * shape.size())
                .map(|number| shape.cells_of(house(number)).map(|cell| cell as u16).collect())
                .collect(),
        }
    }
}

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
