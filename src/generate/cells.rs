//! Sets of cells as bits, in as few words as the grid needs.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use crate::grid::Houses;
use crate::lean::LeanIterator;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    fn of(cells: &[u16]) -> Self {
        let mut set = Self::NONE;
        cells.iter().for_each(|&cell| set.insert(cell.into()));
        set
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.into_iter().map(u64::count_ones).sum::<u32>() as usize
    }

    /// Takes out the first.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let index = (0..WORDS - 1).rfold(WORDS - 1, |later, index| if self.0[index] == 0 { later } else { index });
        let word = self.0[index];
        self.0[index] = word & word.wrapping_sub(1);
        (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $operator for Cells<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|index| {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    $word
                }))
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(Sub, sub, |a, b| a & !b);

/// What a cell shares with others.
pub struct Around<const WORDS: usize> {
    /// Its houses, without itself.
    pub houses: [Cells<WORDS>; Houses::PER_CELL],
    pub peers: Cells<WORDS>,
    pub own: Cells<WORDS>,
}

impl<const WORDS: usize> Around<WORDS> {
    /// By cell.
    pub fn all(houses: &Houses) -> Vec<Self> {
        let sets: Vec<Cells<WORDS>> = houses.cells.iter().map(|cells| Cells::of(cells)).collect_vec();
        let around = |(cell, numbers): (u16, &[u8; Houses::PER_CELL])| {
            let own = Cells::of(&[cell]);
            let houses = numbers.map(|house| sets[usize::from(house)] - own);
            Self { houses, peers: houses.into_iter().fold(Cells::NONE, BitOr::bitor), own }
        };
        (0..).zip(&houses.of_cell).map(around).collect_vec()
    }
}
