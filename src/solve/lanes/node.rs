//! A node of the search tree, on its own and as one lane of a block.
//!
//! A *triad* is the three cells that a row or a column shares with a box. A node says, for each
//! box and digit, which of the box's six triads the digit is *barred* from. It is *confined* to a
//! triad if barred from the two beside it, and *pinned* to a cell if confined to both of its triads.
//!
//! ```text
//!              columns
//!             0   1   2
//!           +---+---+---+     one triad:  9 bits, one for each digit
//!         0 |   |   |   |     one box:    6 triads and 2 spare bits, in 7 bytes
//!    rows 1 |   | x |   |     one node:   a cache line
//!         2 |   |   |   |
//!           +---+---+---+     0                     503     512
//!                             | box 0 | ... | box 8 | depth |
//! ```
//!
//! A *block* is many nodes turned sideways: plane `n` is a vector that holds bit `n` of each.

use super::transpose::{LaneRow, Planes, ROW_BYTES};
use super::vector::Vector;

/// The two directions of a triad.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

pub const BOX_BITS: usize = 56;

/// One digit's triads in one box, by direction and line.
pub type Triads<V> = [[V; 3]; 2];

pub type BoxPlanes<V> = [V; BOX_BITS];
pub type Boxes<V> = [BoxPlanes<V>; 9];

/// The flags have the spare bits of boxes. A packed grid leaves those of the last three free too.
#[derive(Clone, Copy)]
pub enum Flag {
    /// A child that has not been swept. In its round it is, and stands for its own outside child.
    Unswept = 6 * BOX_BITS as isize - 1,
    /// Two givens of this root share a digit and a house.
    Clash = DOUBLINGS as isize,
    /// This root may still change if it is swept again.
    Unsettled,
    Solved = 8 * BOX_BITS as isize - 2,
    /// The solution stands in place of the triads.
    Packed,
    /// Neither solved nor contradicted.
    Alive = 9 * BOX_BITS as isize - 2,
}

/// Two bits that say how many times a solved child's one solution is to be doubled.
pub const DOUBLINGS: usize = 7 * BOX_BITS - 2;

/// Splits above the node. Each bars one more of 486 triads, so they never overflow.
pub const DEPTH_BITS: usize = 9;
pub const DEPTH: usize = ROW_BYTES * 8 - DEPTH_BITS;

/// The box at `position` along a chute. Chutes 0 to 2 are the bands, and 3 to 5 the stacks.
#[inline(always)]
pub const fn box_in_chute(chute: usize, position: usize) -> usize {
    if chute < 3 { chute * 3 + position } else { position * 3 + chute - 3 }
}

/// The bit of a box that bars a digit from a triad.
#[inline(always)]
pub const fn triad(direction: usize, line: usize, digit: usize) -> usize {
    (direction * 3 + line) * 9 + digit
}

#[inline(always)]
pub fn boxes<V>(planes: &mut Planes<V>) -> &mut Boxes<V> {
    planes.as_chunks_mut().0.first_chunk_mut().expect("a block has room for nine boxes")
}

#[inline(always)]
pub fn lines<V: Vector>(own: &BoxPlanes<V>, direction: usize, digit: usize) -> [V; 3] {
    [own[triad(direction, 0, digit)], own[triad(direction, 1, digit)], own[triad(direction, 2, digit)]]
}

/// For each line, the lanes in which a digit is barred from the other two.
#[inline(always)]
pub fn confined<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    [b & c, a & c, a & b]
}

impl LaneRow {
    #[inline(always)]
    pub fn has(&self, flag: Flag) -> bool {
        self.0[flag as usize / 8] >> (flag as usize % 8) & 1 != 0
    }

    #[inline(always)]
    pub fn flag_if(&mut self, flag: Flag, is_set: bool) {
        self.0[flag as usize / 8] |= u8::from(is_set) << (flag as usize % 8);
    }

    /// Of a child.
    #[inline(always)]
    pub fn solutions(&self) -> u64 {
        u64::from(self.has(Flag::Solved)) << (self.0[DOUBLINGS / 8] >> (DOUBLINGS % 8))
    }

    #[inline(always)]
    pub fn splits_above(&self) -> u16 {
        u16::from_le_bytes([self.0[ROW_BYTES - 2], self.0[ROW_BYTES - 1]]) >> (16 - DEPTH_BITS)
    }

    /// The bits of a box are the lowest.
    #[inline(always)]
    pub fn bits_from(&self, index: usize) -> u64 {
        u64::from_le_bytes(*self.0[index * BOX_BITS / 8..].first_chunk().expect("a byte follows the last box"))
    }

    /// A node with no flags.
    #[inline(always)]
    pub fn from_boxes(mut boxes: [u64; 9], splits_above: u16) -> Self {
        let mut row = Self::BLANK;
        boxes[8] |= u64::from(splits_above) << (64 - DEPTH_BITS);
        for (index, bits) in boxes.into_iter().enumerate() {
            row.0[index * BOX_BITS / 8..][..8].copy_from_slice(&bits.to_le_bytes());
        }
        row
    }
}
