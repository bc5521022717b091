//! Turns rows of bytes sideways into planes, and back.
//!
//! Bit `b` of row `r` becomes one lane of plane `b`. Each direction is a byte transposition
//! of 16 by 16 tiles and a bit transposition of 8 by 8.

use super::vector::{PIECE, Vector};

/// Fills `planes` from the first `used` rows. Other lanes are left holding junk.
#[inline(always)]
pub fn to_planes<V: Vector, const WIDTH: usize>(rows: &[[u8; WIDTH]], used: usize, planes: &mut [V]) {
    let (bytes, _) = planes[..WIDTH * 8].as_chunks_mut::<8>();
    let height = V::PIECES * PIECE;
    for group in 0..used.div_ceil(height).min(8) {
        let rows = &rows[group * height..][..height];
        for offset in (0..WIDTH).step_by(PIECE) {
            let mut tile = [V::zeros(); PIECE];
            for (row, vector) in tile.iter_mut().enumerate() {
                *vector = V::gather(&rows[row..], offset);
            }
            for (byte, vector) in bytes[offset..][..PIECE].iter_mut().zip(&transpose_bytes(tile)) {
                byte[group] = *vector;
            }
        }
    }
    for byte in bytes {
        transpose_bits(byte);
    }
}

/// Writes at least the first `used` rows from `planes`, which are left holding junk.
#[inline(always)]
pub fn to_rows<V: Vector, const WIDTH: usize>(planes: &mut [V], used: usize, rows: &mut [[u8; WIDTH]]) {
    let (bytes, _) = planes[..WIDTH * 8].as_chunks_mut::<8>();
    for byte in bytes.iter_mut() {
        transpose_bits(byte);
    }
    let height = V::PIECES * PIECE;
    for group in 0..used.div_ceil(height).min(8) {
        let rows = &mut rows[group * height..][..height];
        for offset in (0..WIDTH).step_by(PIECE) {
            let mut tile = [V::zeros(); PIECE];
            for (vector, byte) in tile.iter_mut().zip(&bytes[offset..][..PIECE]) {
                *vector = byte[group];
            }
            for (row, vector) in transpose_bytes(tile).iter().enumerate() {
                vector.scatter(&mut rows[row..], offset);
            }
        }
    }
}

/// Four perfect shuffles transpose a 16 by 16 matrix.
#[inline(always)]
fn transpose_bytes<V: Vector>(tile: [V; PIECE]) -> [V; PIECE] {
    shuffle(shuffle(shuffle(shuffle(tile))))
}

#[inline(always)]
fn shuffle<V: Vector>(tile: [V; PIECE]) -> [V; PIECE] {
    let mut shuffled = tile;
    for row in 0..PIECE / 2 {
        (shuffled[2 * row], shuffled[2 * row + 1]) = tile[row].zip(tile[row + PIECE / 2]);
    }
    shuffled
}

#[inline(always)]
fn transpose_bits<V: Vector>(matrix: &mut [V; 8]) {
    swap_blocks::<V, 4>(matrix, 0x0f);
    swap_blocks::<V, 2>(matrix, 0x33);
    swap_blocks::<V, 1>(matrix, 0x55);
}

/// Swaps the off-diagonal blocks of side `SIDE`; `low_bits` marks the left block's columns.
#[inline(always)]
fn swap_blocks<V: Vector, const SIDE: i32>(matrix: &mut [V; 8], low_bits: u8) {
    let (low_bits, side) = (V::splat(low_bits), SIDE as usize);
    for pair in 0..4 {
        let top = pair / side * 2 * side + pair % side;
        (matrix[top], matrix[top + side]) = V::exchange::<SIDE>(low_bits, matrix[top], matrix[top + side]);
    }
}
