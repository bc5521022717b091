//! Sets of the totals that some cells can make.

use crate::grid::digits::Digits;

/// Exact while its ends are less than 128 apart. Beyond that it holds everything between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sums {
    pub low: i32,
    pub high: i32,
    /// Bit `n` stands for `low + n`.
    bits: u128,
}

const WIDTH: i32 = u128::BITS as i32;

impl Sums {
    pub const ZERO: Self = Self::just(0);

    pub const fn just(total: i32) -> Self {
        Self { low: total, high: total, bits: 1 }
    }

    pub fn between(low: i32, high: i32) -> Self {
        Self { low, high, bits: u128::MAX >> (WIDTH - 1 - (high - low).clamp(0, WIDTH - 1)) }
    }

    /// Bit `n` stands for `start + n`. Nothing if there is none.
    pub fn from_bits(start: i32, bits: u128) -> Option<Self> {
        let (first, last) = (bits.trailing_zeros(), bits.checked_ilog2()?);
        Some(Self { low: start + first as i32, high: start + last as i32, bits: bits >> first })
    }

    /// Each digit times `weight`.
    pub fn of(digits: Digits, weight: i32) -> Option<Self> {
        let plain = Self::from_bits(1, digits.0.into())?;
        let (low, high) = (plain.low * weight, plain.high * weight);
        Some(match weight {
            1 => plain,
            _ if high - low >= WIDTH => Self::between(low, high),
            _ => Self { low, high, bits: digits.fold(0, |bits, digit| bits | 1 << (i32::from(digit) * weight - low)) },
        })
    }

    fn is_wide(self) -> bool {
        self.high - self.low >= WIDTH
    }

    pub fn has(self, total: i32) -> bool {
        (self.low..=self.high).contains(&total) && (self.is_wide() || self.bits >> (total - self.low) & 1 != 0)
    }

    /// The members from `start` up, with bit `n` for `start + n`.
    pub fn bits_from(self, start: i32) -> u128 {
        match start - self.low {
            _ if start > self.high => 0,
            before @ ..=0 => self.bits.unbounded_shl(before.unsigned_abs()),
            _ if self.is_wide() => Self::between(start, self.high).bits,
            past => self.bits >> past,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let whole = Self::between(self.low + other.low, self.high + other.high);
        let is_solid = |sums: Self| sums.bits & sums.bits.wrapping_add(1) == 0;
        if whole.is_wide() || (is_solid(self) && is_solid(other)) {
            return whole;
        }
        let (mut few, many) = if self.high - self.low < other.high - other.low {
            (self.bits, other.bits)
        } else {
            (other.bits, self.bits)
        };
        let mut bits = 0;
        while few != 0 {
            bits |= many << few.trailing_zeros();
            few &= few - 1;
        }
        Self { bits, ..whole }
    }

    pub fn minus(self, other: Self) -> Self {
        let bits = other.bits.reverse_bits() >> other.bits.leading_zeros();
        self.plus(Self { low: -other.high, high: -other.low, bits })
    }

    /// Nothing if they have no total in common.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let both = Self::between(low, self.high.min(other.high));
        if both.is_wide() { Some(both) } else { Self::from_bits(low, self.bits_from(low) & other.bits_from(low)) }
    }
}
