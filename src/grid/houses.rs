//! A shape's houses as tables, for code that looks them up millions of times.

use super::{Digits, House, HouseKind, Shape};

pub struct Houses {
    pub shape: Shape,
    pub digits: Digits,
    /// By cell, the numbers of its row, column and box.
    pub of_cell: Vec<[u8; 3]>,
    /// By house number.
    pub cells: Vec<Vec<u16>>,
}

impl Houses {
    pub fn new(shape: Shape) -> Self {
        let number = |house: House| (house.index * 3 + house.kind as usize) as u8;
        let kinds = [HouseKind::Box, HouseKind::Row, HouseKind::Column];
        let house = |number: usize| House { kind: kinds[number % 3], index: number / 3 };
        let cells_of = |number: usize| shape.cells_of(house(number)).map(|cell| cell as u16).collect();
        Self {
            shape,
            digits: Digits::up_to(shape.size()),
            of_cell: (0..shape.cell_count()).map(|cell| shape.houses_of(cell).map(number)).collect(),
            cells: (0..3 * shape.size()).map(cells_of).collect(),
        }
    }
}
