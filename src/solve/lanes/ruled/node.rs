//! A search node of a variant, with a bit for each candidate and for what a round has found.

use crate::grid::Digits;

/// Candidates are numbered `cell * DIGITS + digit - 1`, in smaller grids too.
pub const DIGITS: usize = 9;

pub const CELLS: usize = DIGITS * DIGITS;

pub const BYTES: usize = 96;

/// The bits of the candidate to guess start here, and the flags follow them.
pub const GUESS: usize = 8 * (BYTES - 4);
pub const GUESS_BITS: usize = 10;
pub const IS_ALIVE: usize = GUESS + GUESS_BITS;
pub const IS_SOLVED: usize = IS_ALIVE + 1;
pub const HAS_GUESS: usize = IS_ALIVE + 2;

/// For each digit, the lanes in which a cell may take it.
pub type CellLanes<V> = [V; DIGITS];

#[derive(Clone, Copy)]
pub struct RuledNode {
    pub(super) bits: [u8; BYTES],
    /// The cell that was last narrowed by a guess, and what it was left.
    pub guess: (u8, Digits),
    pub depth: u16,
}

pub enum Finding {
    Dead,
    Solved,
    /// Another round will find more without a guess.
    Unsettled,
    Guess(usize, Digits),
}

impl RuledNode {
    pub fn new(cells: impl Iterator<Item = Digits>, depth: u16) -> Self {
        let mut node = Self { bits: [0; BYTES], guess: (0, Digits::NONE), depth };
        cells.enumerate().for_each(|(cell, digits)| node.flip(cell * DIGITS, digits.0));
        node.flip(IS_ALIVE, 1);
        node
    }

    #[inline]
    fn bits_from(&self, bit: usize) -> u32 {
        u32::from(u16::from_le_bytes([self.bits[bit / 8], self.bits[bit / 8 + 1]])) >> (bit % 8)
    }

    #[inline]
    fn flip(&mut self, bit: usize, bits: u32) {
        self.bits[bit / 8] ^= (bits << (bit % 8)) as u8;
        self.bits[bit / 8 + 1] ^= (bits << (bit % 8) >> 8) as u8;
    }

    #[inline]
    pub fn digits(&self, cell: usize) -> Digits {
        Digits(self.bits_from(cell * DIGITS)) & Digits::up_to(DIGITS)
    }

    #[inline]
    pub fn restrict(&mut self, cell: usize, kept: Digits) {
        self.flip(cell * DIGITS, (self.digits(cell) - kept).0);
    }

    /// What the last round made of it.
    #[inline]
    pub fn finding(&self) -> Finding {
        let (has, guess) =
            (|flag: usize| self.bits_from(flag) & 1 != 0, self.bits_from(GUESS) as usize % (1 << GUESS_BITS));
        match (has(IS_ALIVE), has(IS_SOLVED), has(HAS_GUESS)) {
            (false, ..) => Finding::Dead,
            (_, true, _) => Finding::Solved,
            (.., true) => Finding::Guess(guess / DIGITS, Digits(1 << (guess % DIGITS))),
            _ => Finding::Unsettled,
        }
    }
}
