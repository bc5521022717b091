//! Second solutions that can be seen without a search: two digits that trade places.

use super::canvas::Canvas;
use crate::grid::Digits;

/// Where a full grid has each digit, by rows.
pub struct Swaps {
    size: usize,
    /// By house and digit.
    rows: Vec<u8>,
    /// By row and digit, its column and its box.
    houses: Vec<[u8; 2]>,
    /// By digit, the rows that still have it as a clue.
    clued: Vec<u32>,
}

impl Swaps {
    pub fn new(full: &Canvas<'_>) -> Self {
        let size = full.houses.shape.size();
        let (mut rows, mut houses) = (vec![0; 3 * size * size], vec![[0; 2]; size * size]);
        for (row, values) in full.grid.values().chunks(size).enumerate() {
            for (&value, &[_, column, in_box]) in values.iter().zip(&full.houses.of_cell[row * size..]) {
                let digit = usize::from(value) - 1;
                houses[row * size + digit] = [column, in_box];
                [column, in_box].into_iter().for_each(|house| rows[usize::from(house) * size + digit] = row as u8);
            }
        }
        Self { size, rows, houses, clued: vec![u32::MAX; size] }
    }

    /// Notes whether `cell`, whose solution is `value`, is a clue.
    pub fn set_clue(&mut self, cell: usize, value: u8, is_clue: bool) {
        let (row, rows) = (self.row(cell), &mut self.clued[usize::from(value) - 1]);
        *rows = *rows & !(1 << row) | u32::from(is_clue) << row;
    }

    /// Whether the `value` of `cell` could trade places with one of `others` in blank cells only.
    pub fn has_open_swap(&self, cell: usize, value: u8, mut others: Digits) -> bool {
        others.any(|other| self.is_open(self.row(cell), usize::from(value) - 1, usize::from(other) - 1))
    }

    fn row(&self, cell: usize) -> u32 {
        cell as u32 / self.size as u32
    }

    /// A trade in one row forces one in the rows that have `other` in the same column or box.
    fn is_open(&self, start: u32, digit: usize, other: usize) -> bool {
        let blocked = self.clued[digit] | self.clued[other];
        let (mut reached, mut followed) = (1_u32 << start, 0);
        while (reached != followed) & (reached & blocked == 0) {
            let row = (reached & !followed).trailing_zeros() as usize;
            followed |= 1 << row;
            for house in self.houses[row * self.size + digit] {
                reached |= 1 << self.rows[usize::from(house) * self.size + other];
            }
        }
        reached & blocked == 0
    }
}
