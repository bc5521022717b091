//! The AVX2 back end, of 256 lanes, and the AVX-512 one, of 512 lanes with three-input logic.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::search::{Request, search};
use super::vector::{Vector, bit_operators};
use crate::solve::tally::Tally;

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

/// Proof that this CPU has AVX-512 F and BW.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    pub fn search(self, request: Request<'_>) -> Vec<Tally> {
        #[target_feature(enable = "avx2,popcnt")]
        fn entry(request: Request<'_>) -> Vec<Tally> {
            search::<Ymm>(request)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { entry(request) }
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect()?;
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")).then_some(Self(()))
    }

    pub fn search(self, request: Request<'_>) -> Vec<Tally> {
        #[target_feature(enable = "avx2,popcnt,avx512f,avx512bw")]
        fn entry(request: Request<'_>) -> Vec<Tally> {
            search::<Zmm>(request)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { entry(request) }
    }
}

/// Private to this file, and named only by the entry that runs on a CPU with AVX2.
#[derive(Clone, Copy)]
struct Ymm(__m256i);

/// Private to this file, and named only by the entry that runs on a CPU with AVX-512.
#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// Runs intrinsics that work on registers alone.
macro_rules! in_registers {
    ($intrinsics:expr) => {
        // SAFETY: no memory is touched, and a register is used only where the CPU supports it.
        unsafe { $intrinsics }
    };
}

bit_operators!(
    Ymm,
    |a, b| in_registers!(_mm256_and_si256(a, b)),
    in_registers!(_mm256_or_si256(a, b)),
    in_registers!(_mm256_xor_si256(a, b))
);

bit_operators!(
    Zmm,
    |a, b| in_registers!(_mm512_and_si512(a, b)),
    in_registers!(_mm512_or_si512(a, b)),
    in_registers!(_mm512_xor_si512(a, b))
);

impl Vector for Ymm {
    const PIECES: usize = 2;

    #[inline(always)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt")]
        #[inline(never)]
        fn run<R>(stage: impl FnOnce() -> R) -> R {
            stage()
        }
        // SAFETY: `Ymm` is named only by the entry that runs on a CPU with these features.
        unsafe { run(stage) }
    }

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
    fn transpose_pieces(square: &mut [Self]) {
        let (a, b) = (square[0].0, square[1].0);
        square[0] = Self(in_registers!(_mm256_permute2x128_si256::<0x20>(a, b)));
        square[1] = Self(in_registers!(_mm256_permute2x128_si256::<0x31>(a, b)));
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let bytes = &bytes[..size_of::<Self>()];
        // SAFETY: the pointer is to a slice of the bytes read; alignment is not needed.
        Self(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..size_of::<Self>()];
        // SAFETY: the pointer is to a slice of the bytes written; alignment is not needed.
        unsafe { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        let [a, b, c, d] = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) };
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}

// The columns of a three-input truth table. A formula over them is that formula's table.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

macro_rules! ternary {
    ($($method:ident($first:ident $(: $own:ty)?) = $table:expr;)*) => {$(
        #[inline(always)]
        fn $method($first $(: $own)?, b: Self, c: Self) -> Self {
            Self(in_registers!(_mm512_ternarylogic_epi64::<{ $table }>($first.0, b.0, c.0)))
        }
    )*};
}

impl Vector for Zmm {
    const PIECES: usize = 4;

    #[inline(always)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt,avx512f,avx512bw")]
        #[inline(never)]
        fn run<R>(stage: impl FnOnce() -> R) -> R {
            stage()
        }
        // SAFETY: `Zmm` is named only by the entry that runs on a CPU with these features.
        unsafe { run(stage) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(in_registers!(_mm512_set1_epi8(byte.cast_signed())))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(in_registers!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(in_registers!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(BITS))))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(in_registers!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(BITS))))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        in_registers!((Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))))
    }

    #[inline(always)]
    fn transpose_pieces(square: &mut [Self]) {
        for (first, second) in [(0, 1), (2, 3), (0, 2), (1, 3)] {
            let (a, b) = (square[first].0, square[second].0);
            // The even pieces of both, and the odd ones.
            square[first] = Self(in_registers!(_mm512_shuffle_i64x2::<0x88>(a, b)));
            square[second] = Self(in_registers!(_mm512_shuffle_i64x2::<0xdd>(a, b)));
        }
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let bytes = &bytes[..size_of::<Self>()];
        // SAFETY: the pointer is to a slice of the bytes read; alignment is not needed.
        Self(unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..size_of::<Self>()];
        // SAFETY: the pointer is to a slice of the bytes written; alignment is not needed.
        unsafe { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        let halves = in_registers!([_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0)]);
        Ymm(halves[0]).count_ones() + Ymm(halves[1]).count_ones()
    }

    ternary! {
        any(a: Self) = A | B | C;
        all(a: Self) = A & B & C;
        parity(a: Self) = A ^ B ^ C;
        majority(a: Self) = (A & B) | (A & C) | (B & C);
        without_either(self) = A & !(B | C);
        without_both(self) = A & !(B & C);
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
