//! What the kernel asks of a CPU: wide bitwise logic, shifts, and a byte interleave.

use super::bitwise::Logic;

/// Bytes in a piece, the unit within which every SIMD instruction set can shuffle.
pub const PIECE: usize = 16;

/// The lanes of the widest back end.
pub const MAX_LANES: usize = 512;

/// A register of one-bit lanes.
pub trait Vector: Logic {
    /// Width in pieces.
    const PIECES: usize;
    /// Width in bits, and so the number of nodes worked on at once.
    const LANES: usize = Self::PIECES * PIECE * 8;

    fn splat(byte: u8) -> Self;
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

    /// Trades the bits of `lower` under `mask` for the bits of `upper` that lie `BITS` higher.
    #[inline(always)]
    fn exchange<const BITS: i32>(mask: Self, upper: Self, lower: Self) -> (Self, Self) {
        let moved = (upper.shift_right::<BITS>() ^ lower) & mask;
        (upper ^ moved.shift_left::<BITS>(), lower ^ moved)
    }
}
