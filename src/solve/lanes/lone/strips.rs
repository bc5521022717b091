//! What a lone node asks of a CPU: three strips in a register.
//!
//! A *strip* is a box's three rows or three columns: a set of digits for each, 16 bits apart.

use crate::solve::lanes::bitwise::{Logic, bit_operators};

/// The lowest digit in each line of a strip.
pub const EACH_LINE: u64 = 0x1_0001_0001;
pub const DIGITS: u64 = 0x1ff;
pub const FULL_STRIP: u64 = DIGITS * EACH_LINE;

/// A strip whose line `n` is this one's line `n + steps`.
#[inline(always)]
pub const fn turn(strip: u64, steps: usize) -> u64 {
    (strip >> (16 * steps) | strip << (48 - 16 * steps)) & FULL_STRIP
}

/// Bits that stand for no digit of a line may hold anything after `where_empty`.
pub trait Strips: Logic {
    fn new(strips: [u64; 3]) -> Self;
    fn strips(self) -> [u64; 3];
    /// Shifts each strip as one word.
    fn shift_up<const BITS: i32>(self) -> Self;
    fn shift_down<const BITS: i32>(self) -> Self;
    /// Line `n` of each strip takes the digits of line `n + STEPS`, by 1 or 2.
    fn turn_lines<const STEPS: usize>(self) -> Self;
    /// Likewise with the strips.
    fn turn_boxes<const STEPS: usize>(self) -> Self;
    /// All digits in the lines that have none, and none in the others.
    fn where_empty(self) -> Self;
    /// Each line without its lowest digit.
    fn without_lowest(self) -> Self;
    fn has_digit(self) -> bool;

    /// Runs a stage as a function of its own, with this CPU's instructions.
    #[inline(always)]
    fn apart<R>(stage: impl FnOnce() -> R) -> R {
        stage()
    }

    #[inline(always)]
    fn all_digits() -> Self {
        Self::new([FULL_STRIP; 3])
    }

    /// All digits in one line of each strip, and none in the others.
    #[inline(always)]
    fn line(line: usize) -> Self {
        Self::new([DIGITS << (16 * line); 3])
    }

    /// The digits that each line lacks.
    #[inline(always)]
    fn others(self) -> Self {
        Self::all_digits().without(self)
    }

    /// For each line, the digits of the two beside it.
    #[inline(always)]
    fn beside(self) -> Self {
        self.turn_lines::<1>() | self.turn_lines::<2>()
    }
}

/// For any CPU.
#[derive(Clone, Copy)]
pub struct ThreeWords([u64; 3]);

bit_operators!(
    ThreeWords,
    |a, b| [a[0] & b[0], a[1] & b[1], a[2] & b[2]],
    [a[0] | b[0], a[1] | b[1], a[2] | b[2]],
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
);

/// The bit above each line's digits, which takes its carry.
const CARRIES: u64 = (DIGITS + 1) * EACH_LINE;

impl Logic for ThreeWords {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & Self(other.0.map(|strip| !strip))
    }
}

impl Strips for ThreeWords {
    #[inline(always)]
    fn new(strips: [u64; 3]) -> Self {
        Self(strips)
    }

    #[inline(always)]
    fn strips(self) -> [u64; 3] {
        self.0
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(self.0.map(|strip| strip << BITS))
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        Self(self.0.map(|strip| strip >> BITS))
    }

    #[inline(always)]
    fn turn_lines<const STEPS: usize>(self) -> Self {
        Self(self.0.map(|strip| turn(strip, STEPS)))
    }

    #[inline(always)]
    fn turn_boxes<const STEPS: usize>(self) -> Self {
        Self([self.0[STEPS], self.0[(STEPS + 1) % 3], self.0[(STEPS + 2) % 3]])
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        Self(self.0.map(|strip| (CARRIES - strip) & CARRIES).map(|empty| empty - (empty >> 9)))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        Self(self.0.map(|strip| strip & (strip + FULL_STRIP)))
    }

    #[inline(always)]
    fn has_digit(self) -> bool {
        self.0 != [0; 3]
    }
}
