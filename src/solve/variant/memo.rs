//! Running tasks, and remembering what they gave: a search meets the same few candidates again and again.

use super::network::{Task, TaskWork};
use crate::grid::Digits;
use crate::grid::rules::balance::Reach;
use crate::grid::rules::distinct;

/// A key has the task's number in this many bits, and then its cells' candidates.
const NUMBER_BITS: usize = 11;

/// A short search should not pay for a large table, so it grows as it fills.
const FEWEST_ENTRIES: usize = 1 << 8;
const MOST_ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct MemoEntry {
    key: u128,
    /// The needed digits and then the candidates that are left; 0 if the task fails.
    answer: u128,
}

pub struct Memo {
    size: usize,
    entries: Vec<MemoEntry>,
    misses: usize,
    reaches: Vec<Reach>,
}

impl Memo {
    pub fn new(size: usize) -> Self {
        Self { size, entries: vec![MemoEntry::default(); FEWEST_ENTRIES], misses: 0, reaches: Vec::new() }
    }

    /// Prunes `cells` as far as the task can, and gives digits that must be among them.
    pub fn run<const WORDS: usize>(
        &mut self,
        number: usize,
        task: &Task<WORDS>,
        cells: &mut [Digits],
    ) -> Option<Digits> {
        let size = self.size;
        if cells.len() * size + NUMBER_BITS.max(size) > 128 || number >> NUMBER_BITS != 0 {
            return self.work(&task.work, cells);
        }
        let pack = |first: u32, cells: &[Digits]| {
            cells.iter().fold(u128::from(first), |packed, digits| packed << (size % 32) | u128::from(digits.0))
        };
        let key = pack(0, cells) << NUMBER_BITS | number as u128;
        let mixed =
            (key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let place = (mixed >> (64 - self.entries.len().trailing_zeros())) as usize;
        let MemoEntry { key: known, mut answer } = self.entries[place];
        if known != key {
            let needed = self.work(&task.work, cells);
            self.entries[place] = MemoEntry { key, answer: needed.map_or(0, |needed| pack(needed.0, cells)) };
            self.count_miss();
            return needed;
        }
        if answer == 0 {
            return None;
        }
        for digits in cells.iter_mut().rev() {
            (*digits, answer) = (Digits(answer as u32) & Digits::up_to(size), answer >> (size % 32));
        }
        Some(Digits(answer as u32))
    }

    fn count_miss(&mut self) {
        self.misses += 1;
        if self.misses == 2 * self.entries.len() && self.entries.len() < MOST_ENTRIES {
            self.entries = vec![MemoEntry::default(); 4 * self.entries.len()];
        }
    }

    fn work(&mut self, work: &TaskWork, cells: &mut [Digits]) -> Option<Digits> {
        let weight = |cells: &[Digits]| cells.iter().map(|digits| u64::from(digits.0)).sum::<u64>();
        loop {
            let before = weight(cells);
            let (needed, is_exact) = match work {
                TaskWork::Balance(balance) => (balance.prune(cells, &mut self.reaches)?, self.size <= 9),
                TaskWork::Sets(sets) => (distinct::prune_to_sets(cells, sets)?, self.size <= 9),
                TaskWork::Automaton(automaton) => (automaton.prune(cells)?, true),
                TaskWork::Pruner(pruner) => (pruner(cells)?, false),
            };
            if cells.contains(&Digits::NONE) {
                return None;
            }
            // The last candidates to be left must themselves be seen to keep the rule.
            if weight(cells) == before || (is_exact && !cells.iter().all(|digits| digits.is_single())) {
                return Some(needed);
            }
        }
    }
}
