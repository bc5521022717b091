//! For each candidate, the claims on its digit that cannot hold with it, as a row of bits.

use crate::grid::CellSet;
use crate::logic::bits::each;

#[derive(Default)]
pub struct Seers {
    digits: usize,
    /// The number of words in a row of bits.
    pub words: usize,
    bits: Vec<u64>,
}

impl Seers {
    pub fn new(cells: usize, digits: usize, claims: usize) -> Self {
        let words = claims.div_ceil(64);
        Self { digits, words, bits: vec![0; cells * digits * words] }
    }

    pub fn add<const W: usize>(&mut self, claim: usize, digit: usize, rivals: CellSet<W>) {
        for cell in rivals {
            self.bits[(cell * self.digits + digit) * self.words + claim / 64] |= 1 << (claim % 64);
        }
    }

    pub fn of(&self, cell: usize, digit: usize) -> &[u64] {
        &self.bits[(cell * self.digits + digit) * self.words..][..self.words]
    }

    /// Sets `row` to the claims that see all of `cells`, of which there must be some.
    pub fn of_all<const W: usize>(&self, cells: CellSet<W>, digit: usize, row: &mut [u64]) {
        row.fill(!0);
        for cell in cells {
            row.iter_mut().zip(self.of(cell, digit)).for_each(|(all, own)| *all &= own);
        }
    }

    /// Sets `row` to the claims that see any of `cells`.
    pub fn of_any<const W: usize>(&self, cells: CellSet<W>, digit: usize, row: &mut [u64]) {
        row.fill(0);
        for cell in cells {
            row.iter_mut().zip(self.of(cell, digit)).for_each(|(any, own)| *any |= own);
        }
    }
}

/// Replaces `list` with the claims of a row, in order.
pub fn list_claims(row: &[u64], list: &mut Vec<usize>) {
    list.clear();
    for (word, &bits) in row.iter().enumerate() {
        each(bits).for_each(|bit| list.push(word * 64 + bit));
    }
}
