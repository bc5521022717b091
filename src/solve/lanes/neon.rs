//! The NEON back end: 128 lanes.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::back_end::BackEnd;
use super::bitwise::{Logic, bit_operators};
use super::lone::{Lone, ThreeWords};
use super::vector::{PIECE, Vector};

pub static NEON: BackEnd = BackEnd::new::<NeonVector, NeonVector>("neon", &Lone::<ThreeWords>::NEW);

#[derive(Clone, Copy)]
struct NeonVector(uint8x16_t);

/// Runs intrinsics that work on registers alone.
macro_rules! in_registers {
    ($intrinsics:expr) => {
        // SAFETY: no memory is touched, and this file is built only for targets that have NEON.
        unsafe { $intrinsics }
    };
}

bit_operators!(
    NeonVector,
    |a, b| in_registers!(vandq_u8(a, b)),
    in_registers!(vorrq_u8(a, b)),
    in_registers!(veorq_u8(a, b))
);

impl Logic for NeonVector {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(in_registers!(vbicq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a ^ b).select(c, a)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(in_registers!(vbslq_u8(self.0, set.0, clear.0)))
    }
}

impl Vector for NeonVector {
    const PIECES: usize = 1;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(in_registers!(vdupq_n_u8(byte)))
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(in_registers!(vshlq_n_u8::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(in_registers!(vshrq_n_u8::<BITS>(self.0)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        in_registers!((Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))))
    }

    #[inline(always)]
    fn transpose_pieces(_: &mut [Self]) {}

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let piece = &bytes[..PIECE];
        // SAFETY: the pointer is to a slice of the 16 bytes read.
        Self(unsafe { vld1q_u8(piece.as_ptr()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let piece = &mut bytes[..PIECE];
        // SAFETY: the pointer is to a slice of the 16 bytes written.
        unsafe { vst1q_u8(piece.as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        in_registers!(vaddvq_u8(vcntq_u8(self.0))).into()
    }
}
