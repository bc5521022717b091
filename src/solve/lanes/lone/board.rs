//! A lone node as plain words, between its row and the registers.

use super::strips::{DIGITS, FULL_STRIP, turn};
use crate::solve::lanes::cells::cell_of;
use crate::solve::lanes::node::{COLUMNS, ROWS, box_in_chute, triad};
use crate::solve::lanes::transpose::Row;

/// By box and direction, a strip of the digits that each triad may still hold.
#[derive(Clone, Copy)]
pub struct Board(pub [[u64; 2]; 9]);

impl Board {
    /// Nothing if the givens clash.
    #[inline(always)]
    pub fn of_givens(values: &[u8; 81]) -> Option<Self> {
        let (mut given, mut distinct) = ([[0; 2]; 9], 0);
        for (index, strips) in given.iter_mut().enumerate() {
            for cell in 0..9 {
                let digit = 1 << (values[cell_of(index, cell / 3, cell % 3)] & 15) >> 1;
                strips[ROWS] |= digit << (16 * (cell / 3));
                strips[COLUMNS] |= digit << (16 * (cell % 3));
            }
            distinct += ((strips[ROWS] | strips[ROWS] >> 16 | strips[ROWS] >> 32) & DIGITS).count_ones();
        }
        for chute in 0..6 {
            let strip = |position: usize| given[box_in_chute(chute, position)][chute / 3];
            distinct += (strip(0) | strip(1) | strip(2)).count_ones();
        }
        // Each given counts in its box, its row and its column.
        let givens: u8 = values.iter().map(|&value| u8::from(value != 0)).sum();
        given.as_flattened_mut().iter_mut().for_each(|strip| *strip = FULL_STRIP ^ (turn(*strip, 1) | turn(*strip, 2)));
        (distinct == 3 * u32::from(givens)).then_some(Self(given))
    }

    #[inline(always)]
    pub fn of_row(row: &Row) -> Self {
        let mut board = Self([[0; 2]; 9]);
        for (index, strips) in board.0.iter_mut().enumerate() {
            let open = !row.bits_from(index);
            for (direction, strip) in strips.iter_mut().enumerate() {
                *strip = (0..3).map(|line| (open >> triad(direction, line, 0) & DIGITS) << (16 * line)).sum();
            }
        }
        board
    }

    #[inline(always)]
    pub fn to_row(self, splits_above: u16) -> Row {
        let mut boxes = [0; 9];
        for (bits, strips) in boxes.iter_mut().zip(self.0) {
            for (direction, strip) in strips.into_iter().enumerate() {
                *bits |= (0..3).map(|line| (!strip >> (16 * line) & DIGITS) << triad(direction, line, 0)).sum::<u64>();
            }
        }
        Row::from_boxes(boxes, splits_above)
    }
}
