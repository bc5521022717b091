//! Houses as data, so that code which keeps the rules needs no coordinates.

use std::sync::OnceLock;

use super::digits::Digits;
use super::shape::{House, HouseKind, Shape};

/// A box is at least 2 wide, which bounds its height.
const TALLEST: usize = Shape::MAX_SIZE / 2;

pub struct Houses {
    pub shape: Shape,
    pub digits: Digits,
    /// By cell, the numbers of its row, column and box.
    pub of_cell: Vec<[u8; Self::PER_CELL]>,
    /// The cells of each house.
    pub cells: Vec<Vec<u16>>,
}

impl Houses {
    pub const PER_CELL: usize = 3;

    /// The tables are made when they are first asked for.
    pub fn of(shape: Shape) -> &'static Self {
        static BY_BOX: [[OnceLock<Houses>; Shape::MAX_SIZE]; TALLEST] =
            [const { [const { OnceLock::new() }; Shape::MAX_SIZE] }; TALLEST];
        BY_BOX[shape.box_height() - 1][shape.box_width() - 1].get_or_init(|| Self::new(shape))
    }

    fn new(shape: Shape) -> Self {
        let number = |house: House| (house.index * 3 + house.kind as usize) as u8;
        let kinds = [HouseKind::Box, HouseKind::Row, HouseKind::Column];
        let house = |number: usize| House { kind: kinds[number % 3], index: number / 3 };
        let cells_of = |number: usize| shape.cells_of(house(number)).map(|cell| cell as u16).collect();
        let of_cell: Vec<[u8; 3]> = (0..shape.cell_count()).map(|cell| shape.houses_of(cell).map(number)).collect();
        let cells: Vec<Vec<u16>> = (0..3 * shape.size()).map(cells_of).collect();
        Self { shape, digits: Digits::up_to(shape.size()), of_cell, cells }
    }
}
