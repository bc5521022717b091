//! Sets of cells, in as many words as the grid needs.

use std::ops::{BitAnd, BitOr, Sub};

/// Iterating yields the cells in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(cells: &[usize]) -> Self {
        cells.iter().copied().collect()
    }

    /// Cell `n` is bit `n % 64` of word `n / 64`.
    pub fn from_words(words: [u64; WORDS]) -> Self {
        Self(words)
    }

    /// The rest of the word that has this cell, from that cell on.
    pub fn bits_from(&self, cell: usize) -> u64 {
        self.0[cell / 64 % WORDS] >> (cell % 64)
    }

    pub fn insert(&mut self, cell: usize) {
        *self = *self | Self::just(cell);
    }

    pub fn remove(&mut self, cell: usize) {
        *self = *self - Self::just(cell);
    }

    /// With no store at a computed place, which would stall the next load of the whole set.
    pub fn just(cell: usize) -> Self {
        let mut set = Self::NONE;
        for word in 0..WORDS {
            set.0[word] = u64::from(word == cell / 64) << (cell % 64);
        }
        set
    }

    pub fn has(&self, cell: usize) -> bool {
        self.bits_from(cell) & 1 != 0
    }

    pub fn is_none(self) -> bool {
        self.0.into_iter().fold(0, |any, word| any | word) == 0
    }

    pub fn lies_in(self, other: Self) -> bool {
        (self - other).is_none()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_none()
    }

    #[inline(always)]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| words(self.0[word], other.0[word])))
    }

    pub fn size(self) -> usize {
        self.0.into_iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl<const WORDS: usize> Iterator for CellSet<WORDS> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if let [low, high] = &mut self.0[..] {
            let both = u128::from(*high) << 64 | u128::from(*low);
            let rest = both & both.checked_sub(1)?;
            (*low, *high) = (rest as u64, (rest >> 64) as u64);
            return Some(both.trailing_zeros() as usize);
        }
        take_first(&mut self.0)
    }
}

/// Out of line, or each loop over a large set would hold a test for every word.
#[inline(never)]
fn take_first(words: &mut [u64]) -> Option<usize> {
    let (index, word) = words.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let cell = index * 64 + word.trailing_zeros() as usize;
    *word &= *word - 1;
    Some(cell)
}

impl<const WORDS: usize> FromIterator<usize> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::just(cell))
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |one, other| one & other)
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |one, other| one | other)
    }
}

impl<const WORDS: usize> Sub for CellSet<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }
}
