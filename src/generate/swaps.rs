//! Second solutions that can be seen without a search: two digits that trade places.

use super::canvas::Canvas;
use crate::grid::{Digits, Grid, Shape};

/// Where a full grid has each digit in each house.
pub struct Swaps {
    size: usize,
    cells: Vec<u16>,
}

impl Swaps {
    pub fn new(full: &Canvas<'_>) -> Self {
        let size = full.houses.shape.size();
        let mut cells = vec![0; 3 * size * size];
        for (cell, (houses, &value)) in full.houses.of_cell.iter().zip(full.grid.values()).enumerate() {
            houses.iter().for_each(|&house| cells[usize::from(house) * size + usize::from(value) - 1] = cell as u16);
        }
        Self { size, cells }
    }

    /// Whether the digit of `cell` could trade places with one of `others` in blank cells only.
    pub fn has_open_swap(&self, canvas: &Canvas<'_>, solution: &Grid, cell: usize, mut others: Digits) -> bool {
        others.any(|other| self.is_open(canvas, solution.values(), cell, other))
    }

    /// A cell that takes the other digit forces the same on that digit's cell in each house.
    fn is_open(&self, canvas: &Canvas<'_>, solution: &[u8], start: usize, other: u8) -> bool {
        let (mut ring, mut length, mut next) = ([start as u16; 2 * Shape::MAX_SIZE], 1, 0);
        while next < length {
            let cell = usize::from(ring[next]);
            let partner = usize::from(solution[cell] ^ solution[start] ^ other);
            for house in canvas.houses.of_cell[cell] {
                let forced = self.cells[usize::from(house) * self.size + partner - 1];
                if canvas.grid.values()[usize::from(forced)] != 0 {
                    return false;
                }
                if !ring[..length].contains(&forced) {
                    ring[length] = forced;
                    length += 1;
                }
            }
            next += 1;
        }
        true
    }
}
