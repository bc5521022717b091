//! A set of digits.

use std::ops::{BitAnd, BitOr, Sub};

/// Digit `d` is bit `d - 1`. Iterating yields the digits upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub u32);

impl Digits {
    pub const NONE: Self = Self(0);

    pub const fn up_to(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    /// The set of one digit; empty for 0, the value of an empty cell.
    pub const fn of(value: u8) -> Self {
        Self(1 << value >> 1)
    }

    pub const fn has(self, digit: u8) -> bool {
        self.0 & Self::of(digit).0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Nothing if there are none.
    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }

    pub const fn is_single(self) -> bool {
        self.0 ^ self.0.wrapping_sub(1) > self.0.wrapping_sub(1)
    }

    /// The digit if there is just one, else 0: the inverse of `of`.
    pub const fn value(self) -> u8 {
        if self.is_single() { self.0.trailing_zeros() as u8 + 1 } else { 0 }
    }

    pub const fn total(self) -> u32 {
        let (mut total, mut bits) = (0, self.0);
        while bits != 0 {
            total += bits.trailing_zeros() + 1;
            bits &= bits - 1;
        }
        total
    }

    /// Every digit that is above one of these, with no upper end.
    pub const fn above_lowest(self) -> Self {
        Self(self.0 ^ self.0.wrapping_neg())
    }

    /// Every digit that is below one of these.
    pub const fn below_highest(self) -> Self {
        Self(u32::MAX.unbounded_shr(self.0.leading_zeros() + 1))
    }
}

impl Iterator for Digits {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8 + 1)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Digits {}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values.into_iter().fold(Self::NONE, |digits, value| digits | Self::of(value))
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
