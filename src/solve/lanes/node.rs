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
//!           +---+---+---+     0                      486     496           512
//!                             | box 0 | ... | box 8 | depth | split, flags |
//! ```
//!
//! A *block* is many nodes turned sideways: plane `n` is a vector that holds bit `n` of each.

use super::vector::Vector;

pub const NODE_BYTES: usize = 64;
pub type Node = [u8; NODE_BYTES];
pub const BLANK_NODE: Node = [0; NODE_BYTES];

/// The two directions of a triad.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// One digit's triads in one box, by direction and line.
pub type Triads<V> = [[V; 3]; 2];

/// The planes that describe the grid, by box and digit.
pub type Boxes<V> = [[Triads<V>; 9]; 9];

const DEPTH_BIT: usize = 486;
const DEPTH_BITS: usize = 10;
const REPORT_BIT: usize = DEPTH_BIT + DEPTH_BITS;

/// Bits in the code of a split: chute 3, digit 4, box in the chute 2, line 2.
pub const SPLIT_BITS: usize = 11;

/// The box at `position` along a chute. Chutes 0 to 2 are the bands, and 3 to 5 the stacks.
#[inline(always)]
pub const fn box_in_chute(chute: usize, position: usize) -> usize {
    if chute < 3 { chute * 3 + position } else { position * 3 + chute - 3 }
}

pub struct Block<V> {
    pub planes: [V; NODE_BYTES * 8],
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
        self.planes[DEPTH_BIT..].fill(V::zeros());
    }

    #[inline(always)]
    pub fn record(&mut self, findings: &Findings<V>) {
        let (split, flags) = self.planes[REPORT_BIT..].split_at_mut(SPLIT_BITS);
        split.copy_from_slice(&findings.split);
        flags[..4].copy_from_slice(&[findings.splits, findings.alive, findings.solved, findings.clash]);
    }
}

/// One lane of [`Findings`], with the node's depth.
#[derive(Clone, Copy)]
pub struct Report(u32);

impl Report {
    const FIRST_BYTE: usize = NODE_BYTES - 4;
    const DEPTH_SHIFT: usize = DEPTH_BIT - Self::FIRST_BYTE * 8;
    const SPLIT_SHIFT: usize = REPORT_BIT - Self::FIRST_BYTE * 8;

    #[inline(always)]
    pub fn of(node: &Node) -> Self {
        let [.., a, b, c, d] = *node;
        Self(u32::from_le_bytes([a, b, c, d]))
    }

    #[inline(always)]
    fn flag(self, index: usize) -> bool {
        self.0 >> (Self::SPLIT_SHIFT + SPLIT_BITS + index) & 1 != 0
    }

    /// The node is to be replaced by two children.
    #[inline(always)]
    pub fn splits(self) -> bool {
        self.flag(0)
    }

    /// The node is neither solved nor contradicted.
    #[inline(always)]
    pub fn alive(self) -> bool {
        self.flag(1)
    }

    #[inline(always)]
    pub fn solved(self) -> bool {
        self.flag(2)
    }

    /// Two givens of this root share a digit and a house.
    #[inline(always)]
    pub fn clash(self) -> bool {
        self.flag(3)
    }

    /// The node's level in the tree; the root's is 1.
    #[inline(always)]
    pub fn depth(self) -> u32 {
        (self.0 >> Self::DEPTH_SHIFT & ((1 << DEPTH_BITS) - 1)) + 1
    }

    /// Writes the two halves of `parent`: the digit outside the chosen triad, then inside it.
    /// If the node does not split, both are copies. There is no branch, as none could be predicted.
    #[inline(always)]
    pub fn write_children(self, parent: &Node, children: &mut [Node; 2]) {
        let splits = u16::from(self.splits());
        let split = SPLITS[(self.0 >> Self::SPLIT_SHIFT) as usize % SPLITS.len()];
        let byte = usize::from(split.byte) % (NODE_BYTES - 2);
        let report = self.0 + (u32::from(splits) << Self::DEPTH_SHIFT);
        for (child, lines) in children.iter_mut().zip([split.line, split.line ^ 0b111]) {
            let removed = (u16::from(lines) * splits) << split.shift;
            *child = *parent;
            child[Self::FIRST_BYTE..].copy_from_slice(&report.to_le_bytes());
            child[byte] &= !removed as u8;
            child[byte + 1] &= !(removed >> 8) as u8;
        }
    }
}

/// Where the three parallel triads of a split lie in a node, and which of them is chosen.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Split {
    byte: u8,
    shift: u8,
    line: u8,
}

static SPLITS: [Split; 1 << SPLIT_BITS] = {
    let mut splits = [Split { byte: 0, shift: 0, line: 0 }; 1 << SPLIT_BITS];
    let mut code = 0;
    while code < splits.len() {
        let (chute, digit, position, line) = (code & 7, code >> 3 & 15, code >> 7 & 3, code >> 9);
        if chute < 6 && digit < 9 && position < 3 {
            let bit = ((box_in_chute(chute, position) * 9 + digit) * 2 + chute / 3) * 3;
            splits[code] = Split { byte: (bit / 8) as u8, shift: (bit % 8) as u8, line: 1 << line };
        }
        code += 1;
    }
    splits
};
