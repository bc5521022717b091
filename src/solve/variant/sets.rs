//! Many small sets side by side: the candidates of cells, or the places of a digit in houses.

use std::ops::{BitAnd, BitOr, BitXor};

use wide::{u16x16, u32x16};

/// A lane for each set, of which there are at least as many as the grid has rows.
pub trait Sets: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const LANES: usize;
    /// Three bits that stand for nothing. A set that has them is settled, and no test takes it for a small one.
    const SETTLED: u32;

    /// The size that blocks are laid out for, in a grid of this size. Loops unroll where it is constant.
    fn room(size: usize) -> usize;

    fn splat(bits: u32) -> Self;
    fn get(&self, lane: usize) -> u32;
    /// Changes one lane in memory. For a block that is soon loaded whole, [`Sets::only`] is quicker.
    fn add(&mut self, lane: usize, bits: u32);
    /// These bits in one lane, and none in the others.
    fn only(lane: usize, bits: u32) -> Self;
    /// Every bit in the lanes that `lanes` has a bit for.
    fn filling(lanes: u32) -> Self;
    fn without(self, other: Self) -> Self;
    fn without_lowest(self) -> Self;
    /// Every bit in the lanes that are empty, and none in the others.
    fn where_empty(self) -> Self;
    /// A bit for each lane that is empty.
    fn empties(self) -> u32;

    /// The blocks that the cells of a grid take.
    #[inline(always)]
    fn cell_blocks(size: usize) -> usize {
        Self::room(size).pow(2).div_ceil(Self::LANES)
    }

    /// A bit for each lane that is not empty.
    #[inline(always)]
    fn others(self) -> u32 {
        !self.empties() & u32::MAX >> (32 - Self::LANES)
    }
}

/// For grids up to 9x9.
pub type ShortSets = u16x16;

impl Sets for ShortSets {
    const LANES: usize = 16;
    const SETTLED: u32 = 7 << 13;

    #[inline(always)]
    fn room(_: usize) -> usize {
        9
    }

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        u16x16::splat(bits as u16)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u32 {
        self.as_array()[lane % 16].into()
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, bits: u32) {
        self.as_mut_array()[lane % 16] |= bits as u16;
    }

    #[inline(always)]
    fn only(lane: usize, bits: u32) -> Self {
        let numbers = u16x16::from_array(std::array::from_fn(|lane| lane as u16));
        numbers.simd_eq(u16x16::splat(lane as u16)) & u16x16::splat(bits as u16)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - u16x16::splat(1))
    }

    #[inline(always)]
    fn empties(self) -> u32 {
        self.where_empty().to_bitmask()
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        self.simd_eq(u16x16::splat(0))
    }

    #[inline(always)]
    fn filling(lanes: u32) -> Self {
        u16x16::from_array(std::array::from_fn(|lane| 1 << lane)).without(u16x16::splat(lanes as u16)).where_empty()
    }
}

/// For any grid.
#[derive(Clone, Copy)]
pub struct LongSets([u32x16; 2]);

macro_rules! on_both_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for LongSets {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}

on_both_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Sets for LongSets {
    const LANES: usize = 32;
    const SETTLED: u32 = 7 << 29;

    #[inline(always)]
    fn room(size: usize) -> usize {
        size
    }

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        Self([u32x16::splat(bits); 2])
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u32 {
        self.0[lane / 16 % 2].as_array()[lane % 16]
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, bits: u32) {
        self.0[lane / 16 % 2].as_mut_array()[lane % 16] |= bits;
    }

    #[inline(always)]
    fn only(lane: usize, bits: u32) -> Self {
        let mut sets = Self::splat(0);
        sets.add(lane, bits);
        sets
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & Self([!other.0[0], !other.0[1]])
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & Self([self.0[0] - u32x16::splat(1), self.0[1] - u32x16::splat(1)])
    }

    #[inline(always)]
    fn empties(self) -> u32 {
        let [low, high] = self.where_empty().0;
        low.to_bitmask() | high.to_bitmask() << 16
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        Self([self.0[0].simd_eq(u32x16::splat(0)), self.0[1].simd_eq(u32x16::splat(0))])
    }

    #[inline(always)]
    fn filling(lanes: u32) -> Self {
        let bits = u32x16::from_array(std::array::from_fn(|lane| 1 << lane));
        Self([bits, bits << 16]).without(Self::splat(lanes)).where_empty()
    }
}
