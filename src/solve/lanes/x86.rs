//! The AVX2 back end, of 256 lanes, and the AVX-512 one, of 512 lanes with three-input logic.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::back_end::BackEnd;
use super::bitwise::{Logic, bit_operators};
use super::lone::{Lone, Strips};
use super::vector::Vector;

pub fn avx2() -> Option<&'static BackEnd> {
    static AVX2: BackEnd = BackEnd::new::<Ymm, Ymm>("avx2", &Lone::<Ymm>::NEW);
    let is_present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    is_present.then_some(&AVX2)
}

pub fn avx512() -> Option<&'static BackEnd> {
    static AVX512: BackEnd = BackEnd::new::<Zmm, Ymm>("avx512", &Lone::<Ymm>::NEW);
    avx2()?;
    (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")).then_some(&AVX512)
}

/// Private to this file, and named only by the back ends that a CPU with AVX2 is given.
#[derive(Clone, Copy)]
struct Ymm(__m256i);

/// Private to this file, and named only by the back end that a CPU with AVX-512 is given.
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

impl Logic for Ymm {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(in_registers!(_mm256_andnot_si256(other.0, self.0)))
    }
}

impl Vector for Ymm {
    const PIECES: usize = 2;

    #[inline(always)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt")]
        #[inline(never)]
        fn run<R>(stage: impl FnOnce() -> R) -> R {
            stage()
        }
        // SAFETY: `Ymm` is named only by back ends that are given to a CPU with these features.
        unsafe { run(stage) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(in_registers!(_mm256_set1_epi8(byte.cast_signed())))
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

    #[inline(always)]
    fn is_zero(self) -> bool {
        in_registers!(_mm256_testz_si256(self.0, self.0)) != 0
    }
}

impl Strips for Ymm {
    #[inline(always)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        <Self as Vector>::apart(stage)
    }

    #[inline(always)]
    fn new([a, b, c]: [u64; 3]) -> Self {
        Self(in_registers!(_mm256_setr_epi64x(a.cast_signed(), b.cast_signed(), c.cast_signed(), 0)))
    }

    #[inline(always)]
    fn strips(self) -> [u64; 3] {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        let [a, b, c, _] = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) };
        [a, b, c]
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        self.shift_left::<BITS>()
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        self.shift_right::<BITS>()
    }

    #[inline(always)]
    fn turn_lines<const STEPS: usize>(self) -> Self {
        let order = if STEPS == 1 { 0x0706_0100_0504_0302 } else { 0x0706_0302_0100_0504 };
        let upper = order + 0x0808_0808_0808_0808;
        Self(in_registers!(_mm256_shuffle_epi8(self.0, _mm256_setr_epi64x(order, upper, order, upper))))
    }

    #[inline(always)]
    fn turn_boxes<const STEPS: usize>(self) -> Self {
        Self(in_registers!(match STEPS {
            1 => _mm256_permute4x64_epi64::<0b11_00_10_01>(self.0),
            _ => _mm256_permute4x64_epi64::<0b11_01_00_10>(self.0),
        }))
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        Self(in_registers!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & Self(in_registers!(_mm256_sub_epi16(self.0, _mm256_set1_epi16(1))))
    }

    #[inline(always)]
    fn has_digit(self) -> bool {
        in_registers!(_mm256_testz_si256(self.0, Self::all_digits().0)) == 0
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

impl Logic for Zmm {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(in_registers!(_mm512_andnot_si512(other.0, self.0)))
    }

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
        // SAFETY: `Zmm` is named only by back ends that are given to a CPU with these features.
        unsafe { run(stage) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(in_registers!(_mm512_set1_epi8(byte.cast_signed())))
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

    #[inline(always)]
    fn exchange<const BITS: i32>(mask: Self, upper: Self, lower: Self) -> (Self, Self) {
        (mask.select(upper, lower.shift_left::<BITS>()), mask.select(upper.shift_right::<BITS>(), lower))
    }
}
