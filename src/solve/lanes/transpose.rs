//! Turns rows of 512 bits sideways into planes, and back.
//!
//! Bit `b` of a row becomes one lane of plane `b`. Each direction transposes bytes in tiles of
//! 16 by 16, the pieces of a vector, and bits in tiles of 8 by 8.

use super::vector::{PIECE, Vector};

pub const ROW_BYTES: usize = 64;

/// One lane's bits, in a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct LaneRow(pub [u8; ROW_BYTES]);

impl LaneRow {
    pub const BLANK: Self = Self([0; ROW_BYTES]);
}

pub type Planes<V> = [V; ROW_BYTES * 8];

/// The place of a row in a pool.
pub type PoolSlot = u32;

/// The slots of one tile's rows.
pub type TileSlots = [PoolSlot; PIECE];

/// An array with an item for each row of a tile. A loop would leave the tile in memory.
macro_rules! tile {
    (|$row:ident| $item:expr) => {
        tile!(|$row| $item, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (|$row:ident| $item:expr, $($number:literal)*) => {
        [$({
            let $row: usize = $number;
            $item
        }),*]
    };
}

/// Fills `planes` from the rows that `groups` name. Other lanes are left holding junk.
#[inline(always)]
pub fn to_planes<V: Vector>(rows: &[LaneRow], groups: &[TileSlots], planes: &mut Planes<V>) {
    V::apart(
        #[inline(always)]
        || {
            for (group, slots) in groups.iter().enumerate().take(V::LANES / PIECE) {
                for offset in (0..ROW_BYTES).step_by(size_of::<V>()) {
                    let bytes = transpose_bytes(tile!(|row| V::load(&rows[slots[row] as usize].0[offset..])));
                    tile!(|byte| planes[halfway::<V>(group, offset + byte)] = bytes[byte]);
                }
            }
            transpose_groups(planes);
        },
    )
}

/// Writes the rows that `groups` name from `planes`, which are left holding junk.
#[inline(always)]
pub fn to_rows<V: Vector>(planes: &mut Planes<V>, groups: &[TileSlots], rows: &mut [LaneRow]) {
    V::apart(
        #[inline(always)]
        || {
            transpose_groups(planes);
            for (group, slots) in groups.iter().enumerate().take(V::LANES / PIECE) {
                for offset in (0..ROW_BYTES).step_by(size_of::<V>()) {
                    let parts = transpose_bytes(tile!(|byte| planes[halfway::<V>(group, offset + byte)]));
                    tile!(|row| parts[row].store(&mut rows[slots[row] as usize].0[offset..]));
                }
            }
        },
    )
}

/// The lanes of every second group: a group's number gives its bit in each byte of a plane.
#[inline(always)]
pub fn odd_groups<V: Vector>() -> V {
    V::splat(0b1010_1010)
}

/// Where a vector of a group's tile waits for [`transpose_groups`].
#[inline(always)]
fn halfway<V: Vector>(group: usize, byte: usize) -> usize {
    (byte + group / 8 % V::PIECES * PIECE) * 8 + group % 8
}

/// Trades a group's number for the piece and the bit that it is to have in a plane, or back.
#[inline(always)]
fn transpose_groups<V: Vector>(planes: &mut Planes<V>) {
    let (bytes, _) = planes.as_chunks_mut::<8>();
    for column in bytes.chunks_exact_mut(size_of::<V>()) {
        for byte in 0..PIECE {
            for bit in 0..8 {
                let mut square = [V::zeros(); ROW_BYTES / PIECE];
                for piece in 0..V::PIECES {
                    square[piece] = column[piece * PIECE + byte][bit];
                }
                V::transpose_pieces(&mut square);
                for piece in 0..V::PIECES {
                    column[piece * PIECE + byte][bit] = square[piece];
                }
            }
            for piece in 0..V::PIECES {
                transpose_bits(&mut column[piece * PIECE + byte]);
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
    tile!(|row| {
        let (low, high) = tile[row / 2].zip(tile[row / 2 + PIECE / 2]);
        if row.is_multiple_of(2) { low } else { high }
    })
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
