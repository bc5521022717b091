//! What the kernel asks of a CPU: wide bitwise logic, shifts, and a byte interleave.

use std::ops::{BitAnd, BitOr, BitXor};

/// Bytes in a piece, the unit within which every SIMD instruction set can shuffle.
pub const PIECE: usize = 16;

/// The lanes of the widest back end.
pub const MAX_LANES: usize = 512;

/// A register of one-bit lanes.
///
/// The three-input functions are spelled out so that AVX-512 can do each in one instruction.
pub trait Vector: 'static + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// Width in pieces.
    const PIECES: usize;
    /// Width in bits, and so the number of nodes worked on at once.
    const LANES: usize = Self::PIECES * PIECE * 8;

    fn splat(byte: u8) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Shifts within words of any size from a byte up; callers mask what crosses a byte.
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;
    /// Interleaves the bytes of the low halves, and of the high halves, of each piece.
    fn zip(self, other: Self) -> (Self, Self);
    /// Transposes a square of `PIECES` vectors, piece by piece.
    fn transpose_pieces(square: &mut [Self]);
    /// Reads as many bytes as a vector has, from the start of `bytes`.
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn count_ones(self) -> u32;

    /// Runs a stage of the kernel as a function of its own, with this back end's instructions.
    ///
    /// All that `stage` calls must be inlined into it. One copy of each stage, in place of one for
    /// each call, builds several times as fast.
    #[inline(never)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        stage()
    }

    #[inline(always)]
    fn zeros() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn ones() -> Self {
        Self::splat(0xff)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.count_ones() == 0
    }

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

    /// Trades the bits of `lower` under `mask` for the bits of `upper` that lie `BITS` higher.
    #[inline(always)]
    fn exchange<const BITS: i32>(mask: Self, upper: Self, lower: Self) -> (Self, Self) {
        let moved = (upper.shift_right::<BITS>() ^ lower) & mask;
        (upper ^ moved.shift_left::<BITS>(), lower ^ moved)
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
