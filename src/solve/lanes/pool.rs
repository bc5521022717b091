//! Where nodes lie between rounds. They stay in place, and trees and lanes hold their slots.

use super::transpose::{LaneRow, PoolSlot};

/// What unused lanes read and write.
pub const SCRATCH: PoolSlot = 0;

#[derive(Default)]
pub struct NodePool {
    pub rows: Vec<LaneRow>,
    /// By slot, the next node down in its tree's stack.
    pub below: Vec<PoolSlot>,
    /// Vacant slots up to `vacant`, the most recently used last; the rest is room.
    pub slots: Vec<PoolSlot>,
    pub vacant: usize,
}

/// The pool while trees take back their nodes, in a form that stays in registers.
pub struct NodeStacks<'a> {
    pub rows: &'a [LaneRow],
    pub below: &'a mut [PoolSlot],
    pub slots: &'a mut [PoolSlot],
    pub vacant: usize,
}

impl NodeStacks<'_> {
    /// With no branch: the slot is always written, and only the count differs.
    #[inline(always)]
    pub fn release_if(&mut self, slot: PoolSlot, is_spent: bool) {
        self.slots[self.vacant] = slot;
        self.vacant += usize::from(is_spent);
    }
}

impl NodePool {
    #[inline(always)]
    pub fn with_stacks(&mut self, work: impl FnOnce(&mut NodeStacks<'_>)) {
        let (rows, length) = (&self.rows[..], self.rows.len());
        let mut stacks = NodeStacks {
            rows,
            below: &mut self.below[..length],
            slots: &mut self.slots[..length],
            vacant: self.vacant,
        };
        work(&mut stacks);
        self.vacant = stacks.vacant;
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let known = self.rows.len().max(SCRATCH as usize + 1);
        self.rows.resize(known + more, LaneRow::BLANK);
        self.slots.splice(0..0, (known..known + more).rev().map(|slot| slot as PoolSlot));
        self.slots.resize(self.rows.len(), SCRATCH);
        self.below.resize(self.rows.len(), SCRATCH);
        self.vacant += more;
    }

    /// Fills `slots` with vacant ones, which are then in use.
    #[inline(always)]
    pub fn occupy(&mut self, slots: &mut [PoolSlot]) {
        if self.vacant < slots.len() {
            self.grow(slots.len());
        }
        self.vacant -= slots.len();
        slots.copy_from_slice(&self.slots[self.vacant..][..slots.len()]);
    }
}
