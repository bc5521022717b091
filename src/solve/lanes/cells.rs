//! Conversion between cell values and triads, a block at a time.

use super::node::{Boxes, COLUMNS, Flag, ROWS, box_in_chute, boxes, lines, triad};
use super::number::add_label;
use super::transpose::{LaneRow, Planes};
use super::vector::{PIECE, Vector};
use crate::grid::{Digits, Grid};

const PACKED_BYTES: usize = 48;

/// Cell `n` goes in the low half of byte `n`, and the last 33 in the high halves of the first bytes.
#[inline(always)]
pub fn pack(cells: &[u8; 81], row: &mut LaneRow) {
    let (pieces, mut last) = (cells.as_chunks::<PIECE>().0, [0; PIECE]);
    last[0] = cells[80];
    for (index, high) in [pieces[3], pieces[4], last].into_iter().enumerate() {
        let mut bytes = pieces[index];
        for byte in 0..PIECE {
            bytes[byte] |= high[byte] << 4;
        }
        row.0.as_chunks_mut().0[index] = bytes;
    }
}

/// The values of a solved node.
#[inline(always)]
pub fn solution(row: &LaneRow) -> [u8; 81] {
    if !row.has(Flag::Packed) {
        return values_of_triads(row);
    }
    let (pieces, mut cells) = (row.0.as_chunks::<PIECE>().0, [row.0[32] >> 4; 81]);
    let (low, high) =
        (|piece: usize| pieces[piece].map(|byte| byte & 15), |piece: usize| pieces[piece].map(|byte| byte >> 4));
    cells.as_chunks_mut().0.copy_from_slice(&[low(0), low(1), low(2), high(0), high(1)]);
    cells
}

fn values_of_triads(row: &LaneRow) -> [u8; 81] {
    let mut cells = [0; 81];
    for index in 0..9 {
        let open = !row.bits_from(index);
        for cell in 0..9 {
            let digits = open >> triad(ROWS, cell / 3, 0) & open >> triad(COLUMNS, cell % 3, 0);
            cells[cell_of(index, cell / 3, cell % 3)] = digits.trailing_zeros() as u8 + 1;
        }
    }
    cells
}

#[inline(always)]
pub const fn cell_of(index: usize, row: usize, column: usize) -> usize {
    (index / 3 * 3 + row) * 9 + index % 3 * 3 + column
}

/// What a puzzle's pencil marks rule out: a word for each row of each box, with a bit for each of its cells and digits.
pub type MarkBits = [LaneRow; 2];

pub fn mark_bits(puzzle: &Grid) -> MarkBits {
    let mut rows = [LaneRow::BLANK; 2];
    for triad in 0..27 {
        let first = cell_of(triad / 3, triad % 3, 0);
        let barred = |column: usize| (Digits::up_to(9) - puzzle.allowed(first + column)).0 << (9 * column);
        rows[triad / 16].0.as_chunks_mut().0[triad % 16] = (barred(0) | barred(1) | barred(2)).to_le_bytes();
    }
    rows
}

/// The first of the four planes that hold the value of a cell of a box.
#[inline(always)]
fn first_plane(index: usize, row: usize, column: usize) -> usize {
    let cell = cell_of(index, row, column);
    cell % PACKED_BYTES * 8 + cell / PACKED_BYTES * 4
}

/// Pins each given to its two triads. Returns the lanes in which givens clash.
#[inline(always)]
pub fn read_givens<V: Vector>(values: &Planes<V>, boxes: &mut Boxes<V>) -> V {
    let (mut clash, mut holds) = (V::zeros(), [[[V::zeros(); 9]; 3]; 3]);
    for (index, own) in boxes.iter_mut().enumerate() {
        for cell in 0..9 {
            let plane = first_plane(index, cell / 3, cell % 3);
            holds[cell / 3][cell % 3] =
                digit_planes(values[plane], values[plane + 1], values[plane + 2], values[plane + 3]);
        }
        for line in 0..3 {
            for digit in 0..9 {
                let (row, [top, middle, bottom]) = (&holds[line], &holds);
                own[triad(ROWS, line, digit)] = V::any(row[0][digit], row[1][digit], row[2][digit]);
                own[triad(COLUMNS, line, digit)] = V::any(top[line][digit], middle[line][digit], bottom[line][digit]);
            }
        }
    }
    for chute in 0..6 {
        let direction = chute / 3;
        for digit in 0..9 {
            let mut given = [[V::zeros(); 3]; 3];
            for position in 0..3 {
                let own = &mut boxes[box_in_chute(chute, position)];
                given[position] = lines(own, direction, digit);
                for line in 0..3 {
                    own[triad(direction, line, digit)] =
                        given[position][(line + 1) % 3] | given[position][(line + 2) % 3];
                }
            }
            for each in 0..3 {
                let [a, b, c] = given[each];
                clash =
                    V::any(clash, V::majority(a, b, c), V::majority(given[0][each], given[1][each], given[2][each]));
            }
        }
    }
    clash
}

/// For each digit, the lanes whose value is that digit.
#[inline(always)]
pub fn digit_planes<V: Vector>(one: V, two: V, four: V, eight: V) -> [V; 9] {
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

/// Puts packed grids in place of the `solved` nodes of a block. `spare` is left holding junk.
#[inline(always)]
pub fn pack_solutions<V: Vector>(block: &mut Planes<V>, solved: V, spare: &mut [V; 4 * 81]) {
    let (values, _) = spare.as_chunks_mut::<4>();
    for (index, own) in boxes(block).iter().enumerate() {
        for cell in 0..9 {
            let (rows, columns) = (&own[triad(ROWS, cell / 3, 0)..], &own[triad(COLUMNS, cell % 3, 0)..]);
            let mut bits = [V::zeros(); 4];
            for digit in 0..9 {
                add_label(&mut bits, digit + 1, solved.without_either(rows[digit], columns[digit]));
            }
            values[index * 9 + cell] = bits;
        }
    }
    for index in 0..9 {
        for cell in 0..9 {
            let planes = &mut block[first_plane(index, cell / 3, cell % 3)..][..4];
            for (plane, &bit) in planes.iter_mut().zip(&values[index * 9 + cell]) {
                *plane = plane.without(solved) | bit;
            }
        }
    }
}
