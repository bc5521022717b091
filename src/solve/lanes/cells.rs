//! Conversion between cell values and triads, a block at a time.

use super::node::{Boxes, COLUMNS, ROWS, box_in_chute};
use super::number::add_label;
use super::transpose::{Planes, ROW_BYTES, Row};
use super::vector::Vector;
use crate::grid::Grid;

/// The cells of a grid that do not have a byte of a row to themselves.
const SHARING: usize = 81 - ROW_BYTES;

/// Cell `n` goes in the low half of byte `n`, and the last 17 in the high halves of the last bytes.
#[inline(always)]
pub fn pack(cells: &[u8; 81], row: &mut Row) {
    for byte in 0..ROW_BYTES {
        row.0[byte] = cells[byte] | cells[byte + SHARING] << 4;
    }
}

#[inline(always)]
pub fn unpack(row: &Row, cells: &mut [u8; 81]) {
    for byte in 0..ROW_BYTES {
        cells[byte + SHARING] = row.0[byte] >> 4;
    }
    for byte in 0..ROW_BYTES {
        cells[byte] = row.0[byte] & 15;
    }
}

/// A puzzle's pencil marks: one bit for each box, digit and cell of the box, in that order.
pub type MarkBits = [Row; 2];

pub fn mark_bits(puzzle: &Grid) -> MarkBits {
    let mut rows = [Row::BLANK; 2];
    for cell in 0..81 {
        let (index, position) = (cell / 27 * 3 + cell % 9 / 3, cell / 9 % 3 * 3 + cell % 3);
        for digit in puzzle.allowed(cell) {
            let bit = (index * 9 + usize::from(digit) - 1) * 9 + position;
            rows[bit / 8 / ROW_BYTES].0[bit / 8 % ROW_BYTES] |= 1 << (bit % 8);
        }
    }
    rows
}

/// The first of the four planes that hold the value of a cell of a box.
#[inline(always)]
fn first_plane(index: usize, row: usize, column: usize) -> usize {
    let cell = (index / 3 * 3 + row) * 9 + index % 3 * 3 + column;
    if cell < ROW_BYTES { cell * 8 } else { (cell - SHARING) * 8 + 4 }
}

/// Pins each given to its two triads. Returns the lanes in which givens clash.
#[inline(always)]
pub fn read_givens<V: Vector>(values: &Planes<V>, boxes: &mut Boxes<V>) -> V {
    let mut clash = V::zeros();
    for (index, digits) in boxes.iter_mut().enumerate() {
        let mut holds = [[[V::zeros(); 9]; 3]; 3];
        for cell in 0..9 {
            let plane = first_plane(index, cell / 3, cell % 3);
            holds[cell / 3][cell % 3] =
                digit_planes(values[plane], values[plane + 1], values[plane + 2], values[plane + 3]);
        }
        for (digit, triads) in digits.iter_mut().enumerate() {
            for line in 0..3 {
                triads[ROWS][line] = V::any(holds[line][0][digit], holds[line][1][digit], holds[line][2][digit]);
                triads[COLUMNS][line] = V::any(holds[0][line][digit], holds[1][line][digit], holds[2][line][digit]);
            }
            for [a, b, c] in *triads {
                clash = clash | V::majority(a, b, c);
            }
        }
    }
    for chute in 0..6 {
        let [first, middle, last] = [0, 1, 2].map(|position| &boxes[box_in_chute(chute, position)]);
        for digit in 0..9 {
            let (a, b, c) = (&first[digit][chute / 3], &middle[digit][chute / 3], &last[digit][chute / 3]);
            for line in 0..3 {
                clash = clash | V::majority(a[line], b[line], c[line]);
            }
        }
    }
    for lines in boxes.as_flattened_mut().as_flattened_mut() {
        let [a, b, c] = *lines;
        let all = V::ones();
        *lines = [all.without_either(b, c), all.without_either(a, c), all.without_either(a, b)];
    }
    clash
}

/// For each digit, the lanes whose value is that digit.
#[inline(always)]
fn digit_planes<V: Vector>(one: V, two: V, four: V, eight: V) -> [V; 9] {
    let (low, high) = (one.without(two), two.without(one));
    [
        low.without_either(four, eight),
        high.without(four),
        (one & two).without(four),
        four.without_either(one, two),
        low & four,
        high & four,
        V::all(one, two, four),
        eight.without(one),
        eight & one,
    ]
}

/// Reads the value of each cell off solved nodes.
#[inline(always)]
pub fn write_solutions<V: Vector>(boxes: &Boxes<V>, values: &mut Planes<V>) {
    for (index, digits) in boxes.iter().enumerate() {
        for cell in 0..9 {
            let (row, column) = (cell / 3, cell % 3);
            let mut bits = [V::zeros(); 4];
            for (digit, triads) in digits.iter().enumerate() {
                add_label(&mut bits, digit + 1, triads[ROWS][row] & triads[COLUMNS][column]);
            }
            values[first_plane(index, row, column)..][..4].copy_from_slice(&bits);
        }
    }
}
