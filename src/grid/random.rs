//! Random choices that mean the same everywhere. People store seeds, so none of this may change.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A stream of its own for each attempt at each puzzle of a run.
    pub fn new(seed: u64, index: u64, attempt: u64) -> Self {
        let mix = |value: u64| SplitMix64::seed_from_u64(value).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mix(mix(mix(seed) ^ index) ^ attempt)))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Unbiased: the few draws that would favour some results are thrown away.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Durstenfeld's, from the end.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(self.below(last + 1), last);
        }
    }
}
