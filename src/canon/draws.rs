//! Many small choices from each random word. People store seeds, so none of this may change.

use crate::grid::Random;

/// The bits of a word that are spent. With the rest unspent, no chance is off by more than a millionth of itself.
const BITS_TO_SPEND: u32 = 44;

pub struct Draws {
    random: Random,
    /// A fraction, whose digits in the bounds' own bases are the choices.
    word: u64,
    spent: u32,
}

impl Draws {
    pub fn new(mut random: Random) -> Self {
        Self { word: random.word(), random, spent: 0 }
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        let bits = bound.next_power_of_two().ilog2();
        if self.spent + bits > BITS_TO_SPEND {
            (self.word, self.spent) = (self.random.word(), 0);
        }
        let product = u128::from(self.word) * bound as u128;
        (self.word, self.spent) = (product as u64, self.spent + bits);
        (product >> u64::BITS) as usize
    }

    #[inline(always)]
    pub fn shuffle(&mut self, items: &mut [u8]) {
        for last in (1..items.len()).rev() {
            items.swap(self.below(last + 1), last);
        }
    }
}
