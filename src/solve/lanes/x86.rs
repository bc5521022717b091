//! The AVX2 and AVX-512 back ends. Both are 256 lanes wide, so that a block stays in the
//! first-level cache; AVX-512 adds three-input logic and twice the registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::search::{Request, search};
use super::vector::{PIECE, Vector, bit_operators};
use crate::solve::tally::Tally;

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

/// Proof that this CPU has AVX-512 F and VL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    pub fn search(self, request: Request<'_>) -> Vec<Tally> {
        #[target_feature(enable = "avx2,popcnt")]
        fn entry(request: Request<'_>) -> Vec<Tally> {
            search::<Ymm<false>>(request)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { entry(request) }
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect()?;
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl")).then_some(Self(()))
    }

    pub fn search(self, request: Request<'_>) -> Vec<Tally> {
        #[target_feature(enable = "avx2,popcnt,avx512f,avx512vl")]
        fn entry(request: Request<'_>) -> Vec<Tally> {
            search::<Ymm<true>>(request)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { entry(request) }
    }
}

/// Private to this file and named only by the two entries above, which run on a CPU that has
/// AVX2, and AVX-512 too where `TERNARY` is set.
#[derive(Clone, Copy)]
struct Ymm<const TERNARY: bool>(__m256i);

/// Runs intrinsics that work on registers alone.
macro_rules! in_registers {
    ($intrinsics:expr) => {
        // SAFETY: no memory is touched, and a `Ymm` is used only where the CPU supports it.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($register:ty) => {
        bit_operators!(
            $register,
            |a, b| in_registers!(_mm256_and_si256(a, b)),
            in_registers!(_mm256_or_si256(a, b)),
            in_registers!(_mm256_xor_si256(a, b))
        );
    };
}
operators!(Ymm<false>);
operators!(Ymm<true>);

macro_rules! avx2_methods {
    () => {
        const PIECES: usize = 2;

        #[inline(always)]
        fn splat(byte: u8) -> Self {
            Self(in_registers!(_mm256_set1_epi8(byte.cast_signed())))
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(in_registers!(_mm256_andnot_si256(other.0, self.0)))
        }

        #[inline(always)]
        fn shift_left<const BITS: i32>(self) -> Self {
            Self(in_registers!(_mm256_slli_epi64::<BITS>(self.0)))
        }

        #[inline(always)]
        fn shift_right<const BITS: i32>(self) -> Self {
            Self(in_registers!(_mm256_srli_epi64::<BITS>(self.0)))
        }

        #[inline(always)]
        fn zip(self, other: Self) -> (Self, Self) {
            in_registers!((Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))))
        }

        #[inline(always)]
        fn gather<const WIDTH: usize>(rows: &[[u8; WIDTH]], offset: usize) -> Self {
            let low = rows[0][offset..][..PIECE].as_ptr();
            let high = rows[PIECE][offset..][..PIECE].as_ptr();
            // SAFETY: each pointer is to a slice of the 16 bytes read; alignment is not needed.
            Self(unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) })
        }

        #[inline(always)]
        fn scatter<const WIDTH: usize>(self, rows: &mut [[u8; WIDTH]], offset: usize) {
            let (first, second) = rows.split_at_mut(PIECE);
            let low = first[0][offset..][..PIECE].as_mut_ptr();
            let high = second[0][offset..][..PIECE].as_mut_ptr();
            // SAFETY: each pointer is to a slice of the 16 bytes written; alignment is not needed.
            unsafe { _mm256_storeu2_m128i(high.cast(), low.cast(), self.0) }
        }

        #[inline(always)]
        fn count_ones(self) -> u32 {
            // SAFETY: both types are 32 bytes in which every bit pattern is valid.
            let [a, b, c, d] = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) };
            a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
        }
    };
}

impl Vector for Ymm<false> {
    avx2_methods!();
}

// The columns of a three-input truth table. A formula over them is that formula's table.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

macro_rules! ternary {
    ($($method:ident($first:ident $(: $own:ty)?) = $table:expr;)*) => {$(
        #[inline(always)]
        fn $method($first $(: $own)?, b: Self, c: Self) -> Self {
            Self(in_registers!(_mm256_ternarylogic_epi64::<{ $table }>($first.0, b.0, c.0)))
        }
    )*};
}

impl Vector for Ymm<true> {
    avx2_methods!();
    ternary! {
        any(a: Self) = A | B | C;
        all(a: Self) = A & B & C;
        parity(a: Self) = A ^ B ^ C;
        majority(a: Self) = (A & B) | (A & C) | (B & C);
        without_either(self) = A & !(B | C);
        or_both(self) = A | (B & C);
        and_either(self) = A & (B | C);
        or_differing(self) = A | (B ^ C);
        select(self) = (A & B) | (!A & C);
    }

    #[inline(always)]
    fn exchange<const BITS: i32>(mask: Self, upper: Self, lower: Self) -> (Self, Self) {
        (mask.select(upper, lower.shift_left::<BITS>()), mask.select(upper.shift_right::<BITS>(), lower))
    }
}
