//! The back end for any CPU: 128 lanes in a pair of integers.

use super::back_end::BackEnd;
use super::bitwise::{Logic, bit_operators};
use super::lone::{Lone, ThreeWords};
use super::vector::{PIECE, Vector};

pub static PORTABLE: BackEnd = BackEnd::new::<PortableVector, PortableVector>("portable", &Lone::<ThreeWords>::NEW);

#[derive(Clone, Copy)]
#[repr(align(16))]
struct PortableVector([u64; 2]);

bit_operators!(
    PortableVector,
    |a, b| [a[0] & b[0], a[1] & b[1]],
    [a[0] | b[0], a[1] | b[1]],
    [a[0] ^ b[0], a[1] ^ b[1]]
);

impl PortableVector {
    #[inline(always)]
    fn from_bytes(bytes: [u8; PIECE]) -> Self {
        let bits = u128::from_le_bytes(bytes);
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; PIECE] {
        (u128::from(self.0[0]) | u128::from(self.0[1]) << 64).to_le_bytes()
    }
}

/// Moves the four low bytes of `word` to the even bytes.
#[inline(always)]
fn spread(word: u64) -> u64 {
    let word = word & 0xffff_ffff;
    let word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    (word | word << 8) & 0x00ff_00ff_00ff_00ff
}

#[inline(always)]
fn interleave(a: u64, b: u64) -> PortableVector {
    PortableVector([spread(a) | spread(b) << 8, spread(a >> 32) | spread(b >> 32) << 8])
}

impl Logic for PortableVector {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl Vector for PortableVector {
    const PIECES: usize = 1;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_bytes([byte; PIECE])
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self([self.0[0] << BITS, self.0[1] << BITS])
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self([self.0[0] >> BITS, self.0[1] >> BITS])
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        (interleave(self.0[0], other.0[0]), interleave(self.0[1], other.0[1]))
    }

    #[inline(always)]
    fn transpose_pieces(_: &mut [Self]) {}

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self::from_bytes(*bytes.first_chunk().expect("a whole piece"))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..PIECE].copy_from_slice(&self.to_bytes());
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }
}
