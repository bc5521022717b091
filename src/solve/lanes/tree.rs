//! The search tree of one puzzle: a stack of the nodes that are still to be visited.

use std::time::Duration;

use super::node::Report;
use super::pool::{Pool, SCRATCH};
use super::transpose::{Row, Slot};
use crate::solve::tally::Tally;

/// A tree starts as a plain dive, which finds two solutions of a loose puzzle soonest, and earns
/// lanes as it turns out to be large: one for each dead end, and one for this many solutions.
const SOLUTIONS_PER_LANE: u64 = 4;

/// Slots are copied this many at a time, so that a narrow tree needs no loop.
pub const RUN: usize = 16;

#[derive(Default)]
pub struct Tree {
    pub puzzle: usize,
    pub solutions: u64,
    /// Its share of the time of the rounds it took part in.
    pub spent: Duration,
    /// Nodes to run in the next round. It depends on nothing but this tree's own history, so the
    /// search is the same on every back end and in every batch.
    pub width: usize,
    /// Live up to `top`; the rest is room.
    stack: Vec<Slot>,
    top: usize,
    leaves: u64,
    splits: u64,
    deepest: Report,
}

impl Tree {
    /// Starts over on another puzzle, from a root that is still alive.
    #[inline(always)]
    pub fn plant(&mut self, puzzle: usize, root: Slot, pool: &mut Pool) {
        *self = Self { puzzle, width: 1, stack: std::mem::take(&mut self.stack), ..Self::default() };
        self.put_back(&[root], pool, |_| {});
    }

    /// Moves the next `width` nodes to the start of `lanes`, which has a run to spare.
    #[inline(always)]
    pub fn take(&mut self, lanes: &mut [Slot]) {
        self.top -= self.width;
        let stack = &self.stack[self.top..];
        if self.width <= RUN {
            lanes[..RUN].copy_from_slice(&stack[..RUN]);
        } else {
            lanes[..self.width].copy_from_slice(&stack[..self.width]);
        }
    }

    /// Takes back swept nodes: each as two children, as itself, or as a leaf. Which it is cannot
    /// be predicted, so both children are always written and only the counts differ.
    #[inline(always)]
    pub fn put_back(&mut self, slots: &[Slot], pool: &mut Pool, mut on_node: impl FnMut(&Row)) {
        let needed = self.top + 2 * slots.len() + RUN;
        if self.stack.len() < needed {
            self.stack.resize(2 * needed, SCRATCH);
        }
        pool.reserve(slots.len());
        let (rows, vacancies, stack) = (&mut pool.rows[..], &mut pool.slots[..], &mut self.stack[..]);
        let (mut top, mut vacant, mut deepest) = (self.top, pool.vacant, self.deepest);
        let (mut splits, mut solutions) = (0, 0);
        for &slot in slots {
            let (node, sibling) = (rows[slot as usize], vacancies[vacant - 1]);
            let report = Report::of(&rows[slot as usize]);
            on_node(&rows[slot as usize]);
            rows[sibling as usize] = node;
            report.make_sibling(&mut rows[sibling as usize]);
            stack[top..][..2].copy_from_slice(&[slot, sibling]);
            vacancies[vacant] = slot;
            let children = usize::from(report.alive()) + usize::from(report.splits());
            (top, vacant) = (top + children, vacant + 1 - children);
            splits += u64::from(report.splits());
            solutions += u64::from(report.solved());
            deepest = deepest.max(report);
        }
        self.leaves += (slots.len() + self.top) as u64 + splits - top as u64;
        (self.top, pool.vacant, self.deepest) = (top, vacant, deepest);
        (self.splits, self.solutions) = (self.splits + splits, self.solutions + solutions);
    }

    /// Sets the width for the next round; zero means that the whole tree has been visited.
    #[inline(always)]
    pub fn plan_round(&mut self, widest: usize) {
        let earned = 1 + (self.leaves - self.solutions) + self.solutions / SOLUTIONS_PER_LANE;
        self.width = earned.min(widest.min(self.top) as u64) as usize;
    }

    /// Whether most of its many leaves are solutions.
    #[inline(always)]
    pub fn has_many_solutions(&self) -> bool {
        self.solutions > 16.max(self.leaves / 2)
    }

    /// Ends the search. A node is a call once it is finished with, so children never run are not.
    #[inline(always)]
    pub fn finish(&mut self, pool: &mut Pool, limit: u64) -> Tally {
        self.stack[..self.top].iter().for_each(|&slot| pool.release_if(true, slot));
        Tally {
            solutions: self.solutions.min(limit),
            calls: (self.splits + self.leaves).max(1),
            max_depth: self.deepest.depth(),
            timed_out: self.top > 0 && self.solutions < limit,
        }
    }
}
