//! A lone node in registers, and its way there from givens or a row, and back.

use super::strips::Strips;
use crate::solve::lanes::cells::cell_of;
use crate::solve::lanes::node::{COLUMNS, ROWS};
use crate::solve::lanes::transpose::LaneRow;

/// By diagonal and direction, the digits that each triad may still hold. Strip `n` is the box in band `n`.
#[derive(Clone, Copy)]
pub struct Diagonals<S>(pub [[S; 2]; 3]);

#[inline(always)]
fn box_on(diagonal: usize, band: usize) -> usize {
    band * 3 + (band + diagonal) % 3
}

/// By value, its digit; none for an empty cell.
static DIGIT_OF: [u16; 256] = {
    let (mut digits, mut value) = ([0; 256], 1);
    while value <= 9 {
        digits[value] = 1 << (value - 1);
        value += 1;
    }
    digits
};

impl<S: Strips> Diagonals<S> {
    /// Nothing if the givens clash.
    #[inline(always)]
    pub fn of_givens(values: &[u8; 81]) -> Option<Self> {
        let (mut node, mut clashes) = (Self([[S::all_digits(); 2]; 3]), S::new([0; 3]));
        for (diagonal, own) in node.0.iter_mut().enumerate() {
            let strip = |band: usize, row: usize| -> u64 {
                let first = cell_of(box_on(diagonal, band), row, 0);
                (0..3).map(|column| u64::from(DIGIT_OF[usize::from(values[first + column])]) << (16 * column)).sum()
            };
            // The givens of each row of the boxes, with a line for each column.
            let mut rows = [clashes; 3];
            for (row, cells) in rows.iter_mut().enumerate() {
                *cells = S::new([strip(0, row), strip(1, row), strip(2, row)]);
            }
            *own = [S::new([0; 3]), S::any(rows[0], rows[1], rows[2])];
            for (row, cells) in rows.into_iter().enumerate() {
                own[ROWS] = own[ROWS].or_both(cells | cells.beside(), S::line(row));
            }
            clashes = clashes | (own[ROWS] & own[ROWS].beside()) | (own[COLUMNS] & own[COLUMNS].beside());
        }
        let [first, second, third] = node.0;
        let in_columns =
            S::majority(first[COLUMNS], second[COLUMNS].turn_boxes::<2>(), third[COLUMNS].turn_boxes::<1>());
        clashes = S::any(clashes, S::majority(first[ROWS], second[ROWS], third[ROWS]), in_columns);
        for given in node.0.as_flattened_mut() {
            *given = given.beside().others();
        }
        (!clashes.has_digit()).then_some(node)
    }

    #[inline(always)]
    pub fn of_row(row: &LaneRow) -> Self {
        let mut node = Self([[S::all_digits(); 2]; 3]);
        for (diagonal, own) in node.0.iter_mut().enumerate() {
            let bits = |band: usize| row.bits_from(box_on(diagonal, band));
            let barred = S::new([bits(0), bits(1), bits(2)]);
            *own = [spread(barred).others(), spread(barred.shift_down::<27>()).others()];
        }
        node
    }

    #[inline(always)]
    pub fn to_row(self, splits_above: u16) -> LaneRow {
        let mut boxes = [0; 9];
        for (diagonal, [rows, columns]) in self.0.into_iter().enumerate() {
            let barred = packed(rows.others()) | packed(columns.others()).shift_up::<27>();
            for (band, bits) in barred.strips().into_iter().enumerate() {
                boxes[box_on(diagonal, band)] = bits;
            }
        }
        LaneRow::from_boxes(boxes, splits_above)
    }
}

/// From three lines that stand nine bits apart.
#[inline(always)]
fn spread<S: Strips>(lines: S) -> S {
    (lines & S::line(0)).or_both(lines.shift_up::<7>(), S::line(1)).or_both(lines.shift_up::<14>(), S::line(2))
}

#[inline(always)]
fn packed<S: Strips>(lines: S) -> S {
    S::any(lines & S::line(0), (lines & S::line(1)).shift_down::<7>(), (lines & S::line(2)).shift_down::<14>())
}
