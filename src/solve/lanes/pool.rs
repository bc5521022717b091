//! Where nodes lie between rounds. They stay in place, and trees and lanes hold their slots.

use super::transpose::{Row, Slot};

/// What unused lanes read and write.
pub const SCRATCH: Slot = 0;

#[derive(Default)]
pub struct Pool {
    pub rows: Vec<Row>,
    /// Vacant slots up to `vacant`, the most recently used last; the rest is room.
    pub slots: Vec<Slot>,
    pub vacant: usize,
}

impl Pool {
    /// Makes sure of `wanted` vacant slots.
    #[inline(always)]
    pub fn reserve(&mut self, wanted: usize) {
        if self.vacant < wanted {
            self.grow(wanted);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let known = self.rows.len().max(SCRATCH as usize + 1);
        self.rows.resize(known + more, Row::BLANK);
        self.slots.splice(0..0, (known..known + more).rev().map(|slot| slot as Slot));
        self.slots.resize(self.rows.len(), SCRATCH);
        self.vacant += more;
    }

    /// Fills `slots` with vacant ones, which are then in use.
    #[inline(always)]
    pub fn occupy(&mut self, slots: &mut [Slot]) {
        self.reserve(slots.len());
        self.vacant -= slots.len();
        slots.copy_from_slice(&self.slots[self.vacant..][..slots.len()]);
    }

    #[inline(always)]
    pub fn release_if(&mut self, is_unused: bool, slot: Slot) {
        self.slots[self.vacant] = slot;
        self.vacant += usize::from(is_unused);
    }
}
