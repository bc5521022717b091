//! Where nodes lie between rounds. They stay in place, and trees and lanes hold their slots.

use super::transpose::{Row, Slot};

/// What unused lanes read and write.
pub const SCRATCH: Slot = 0;

#[derive(Default)]
pub struct Pool {
    pub rows: Vec<Row>,
    /// By slot, the next node down in its tree's stack.
    pub below: Vec<Slot>,
    /// Vacant slots up to `vacant`, the most recently used last; the rest is room.
    pub slots: Vec<Slot>,
    pub vacant: usize,
}

/// The pool while trees take back their nodes, in a form that stays in registers.
pub struct Stacks<'a> {
    pub rows: &'a [Row],
    pub below: &'a mut [Slot],
    pub slots: &'a mut [Slot],
    pub vacant: usize,
}

impl Stacks<'_> {
    /// With no branch: the slot is always written, and only the count differs.
    #[inline(always)]
    pub fn release_if(&mut self, slot: Slot, is_spent: bool) {
        self.slots[self.vacant] = slot;
        self.vacant += usize::from(is_spent);
    }
}

impl Pool {
    #[inline(always)]
    pub fn with_stacks(&mut self, work: impl FnOnce(&mut Stacks<'_>)) {
        let (rows, length) = (&self.rows[..], self.rows.len());
        let mut stacks =
            Stacks { rows, below: &mut self.below[..length], slots: &mut self.slots[..length], vacant: self.vacant };
        work(&mut stacks);
        self.vacant = stacks.vacant;
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let known = self.rows.len().max(SCRATCH as usize + 1);
        self.rows.resize(known + more, Row::BLANK);
        self.slots.splice(0..0, (known..known + more).rev().map(|slot| slot as Slot));
        self.slots.resize(self.rows.len(), SCRATCH);
        self.below.resize(self.rows.len(), SCRATCH);
        self.vacant += more;
    }

    /// Fills `slots` with vacant ones, which are then in use.
    #[inline(always)]
    pub fn occupy(&mut self, slots: &mut [Slot]) {
        if self.vacant < slots.len() {
            self.grow(slots.len());
        }
        self.vacant -= slots.len();
        slots.copy_from_slice(&self.slots[self.vacant..][..slots.len()]);
    }
}
