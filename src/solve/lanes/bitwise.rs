//! Logic on all the bits of a register, whatever they stand for.

use std::ops::{BitAnd, BitOr, BitXor};

/// The three-input functions are spelled out so that AVX-512 can do each in one instruction.
pub trait Logic: 'static + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    #[inline(always)]
    fn any(a: Self, b: Self, c: Self) -> Self {
        a | b | c
    }

    #[inline(always)]
    fn all(a: Self, b: Self, c: Self) -> Self {
        a & b & c
    }

    /// Set where an odd number of the three are.
    #[inline(always)]
    fn parity(a: Self, b: Self, c: Self) -> Self {
        a ^ b ^ c
    }

    /// Set where at least two of the three are.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a ^ b) & c)
    }

    /// `self` where neither of the others is set.
    #[inline(always)]
    fn without_either(self, a: Self, b: Self) -> Self {
        self.without(a | b)
    }

    /// `self | (a & b)`.
    #[inline(always)]
    fn or_both(self, a: Self, b: Self) -> Self {
        self | (a & b)
    }

    /// `self & (a | b)`.
    #[inline(always)]
    fn and_either(self, a: Self, b: Self) -> Self {
        self & (a | b)
    }

    /// `self | (a ^ b)`.
    #[inline(always)]
    fn or_differing(self, a: Self, b: Self) -> Self {
        self | (a ^ b)
    }

    /// `set` where `self` is set, else `clear`.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }
}

/// Implements `&`, `|` and `^` for a back end's register from an expression for each.
macro_rules! bit_operators {
    ($register:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one $register, BitAnd, bitand, $a, $b, $and);
        bit_operators!(@one $register, BitOr, bitor, $a, $b, $or);
        bit_operators!(@one $register, BitXor, bitxor, $a, $b, $xor);
    };
    (@one $register:ty, $operator:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$operator for $register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}
pub(super) use bit_operators;
