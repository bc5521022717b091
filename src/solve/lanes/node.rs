//! A node of the search tree, on its own and as one lane of a block.
//!
//! A *triad* is the three cells that a row or a column shares with a box. A node says, for each
//! box and digit, which of the box's six triads may still hold the digit. A cell has a candidate
//! if both of its triads do, and no other digit is pinned to it.
//!
//! ```text
//!              columns
//!             0   1   2
//!           +---+---+---+     one digit in one box: 6 bits
//!         0 |   |   |   |     one box:             54 bits
//!    rows 1 |   | x |   |     one node:           486 bits, in a cache line:
//!         2 |   |   |   |
//!           +---+---+---+     0                      486            502     512
//!                             | box 0 | ... | box 8 | split, flags | depth |
//! ```
//!
//! A *block* is many nodes turned sideways: plane `n` is a vector that holds bit `n` of each.

use super::number::{add, decode};
use super::transpose::{Planes, ROW_BYTES, Row};
use super::vector::Vector;

/// The two directions of a triad.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// One digit's triads in one box, by direction and line.
pub type Triads<V> = [[V; 3]; 2];

/// The planes that describe the grid, by box and digit.
pub type Boxes<V> = [[Triads<V>; 9]; 9];

/// The triad to split on: its chute (3 bits), digit (4), box in the chute (2) and line (1).
const SPLIT: usize = 486;
pub const SPLIT_BITS: usize = 10;

/// Neither solved nor contradicted.
const ALIVE: usize = 496;
/// Stands for a child on one side of the split, which is made when the node next runs.
const SPLITS: usize = 497;
const SOLVED: usize = 498;
/// Two givens of this root share a digit and a house.
const CLASH: usize = 499;
/// The side of the split: the digit is inside the triad, or else outside.
const INSIDE: usize = 500;

/// Splits above the node. Each takes away one of the 486 bits, so they never overflow.
const DEPTH: usize = 502;
const DEPTH_BITS: usize = 10;

/// The box at `position` along a chute. Chutes 0 to 2 are the bands, and 3 to 5 the stacks.
#[inline(always)]
pub const fn box_in_chute(chute: usize, position: usize) -> usize {
    if chute < 3 { chute * 3 + position } else { position * 3 + chute - 3 }
}

pub struct Block<V> {
    pub planes: Planes<V>,
}

/// What a round found out about each lane.
pub struct Findings<V> {
    pub split: [V; SPLIT_BITS],
    pub splits: V,
    pub solved: V,
    pub alive: V,
    pub clash: V,
}

impl<V: Vector> Block<V> {
    #[inline(always)]
    pub fn boxes(&mut self) -> &mut Boxes<V> {
        let boxes = self.planes.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
        boxes.first_chunk_mut().expect("a block has room for nine boxes")
    }

    #[inline(always)]
    pub fn make_roots(&mut self) {
        self.planes[DEPTH..].fill(V::zeros());
    }

    #[inline(always)]
    pub fn record(&mut self, findings: &Findings<V>) {
        self.planes[SPLIT..][..SPLIT_BITS].copy_from_slice(&findings.split);
        self.planes[ALIVE] = findings.alive;
        self.planes[SPLITS] = findings.splits;
        self.planes[SOLVED] = findings.solved;
        self.planes[CLASH] = findings.clash;
        self.planes[INSIDE] = V::zeros();
    }

    /// Turns each node that splits into its child.
    #[inline(always)]
    pub fn descend(&mut self) {
        let (splits, inside, code) = (self.planes[SPLITS], self.planes[INSIDE], &self.planes[SPLIT..]);
        let (chutes, digits): ([V; 6], [V; 9]) = (decode(&code[..3]), decode(&code[3..7]));
        let (positions, [first, second]): ([V; 3], [V; 2]) = (decode(&code[7..9]), decode(&code[9..10]));
        let lost = [splits & (first ^ inside), splits & (second ^ inside), splits & inside];
        for chute in 0..6 {
            for position in 0..3 {
                let here = chutes[chute] & positions[position];
                let lost = [here & lost[0], here & lost[1], here & lost[2]];
                for (triads, &digit) in self.boxes()[box_in_chute(chute, position)].iter_mut().zip(&digits) {
                    for (triad, &lost) in triads[chute / 3].iter_mut().zip(&lost) {
                        *triad = triad.without_both(digit, lost);
                    }
                }
            }
        }
        add::<V, DEPTH_BITS, 1>(self.planes.last_chunk_mut().expect("a block has a depth"), [splits]);
    }
}

/// The flags and the depth of one node. Of two reports, the deeper is the greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Report(u16);

impl Report {
    #[inline(always)]
    pub fn of(node: &Row) -> Self {
        Self(u16::from_le_bytes([node.0[ROW_BYTES - 2], node.0[ROW_BYTES - 1]]))
    }

    #[inline(always)]
    fn flag(self, plane: usize) -> bool {
        self.0 >> (plane - ALIVE) & 1 != 0
    }

    #[inline(always)]
    pub fn alive(self) -> bool {
        self.flag(ALIVE)
    }

    #[inline(always)]
    pub fn splits(self) -> bool {
        self.flag(SPLITS)
    }

    #[inline(always)]
    pub fn solved(self) -> bool {
        self.flag(SOLVED)
    }

    #[inline(always)]
    pub fn clash(self) -> bool {
        self.flag(CLASH)
    }

    /// The node's level in the tree; the root's is 1.
    #[inline(always)]
    pub fn depth(self) -> u32 {
        u32::from(self.0 >> (DEPTH - ALIVE)) + 1
    }

    /// Makes a copy of this report's node stand for the other side of its split.
    #[inline(always)]
    pub fn make_sibling(self, copy: &mut Row) {
        copy.0[ALIVE / 8] = self.0 as u8 | 1 << (INSIDE - ALIVE);
    }
}
