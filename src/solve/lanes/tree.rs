//! The search tree of one puzzle: a stack of the nodes that are still to be split.

use std::hint::select_unpredictable;
use std::time::Duration;

use super::node::Flag;
use super::pool::NodeStacks;
use super::transpose::PoolSlot;
use crate::solve::tally::{SearchEnd, Tally};

/// A tree starts as a plain dive, which finds two solutions of a loose puzzle soonest, and earns
/// lanes as it turns out to be large: one for each dead end, and one for this many solutions.
const SOLUTIONS_PER_LANE: u64 = 4;

/// The hardest puzzles that people make take a few hundred splits. A search that takes this many,
/// and more for each solution, has missed something that an engine which learns would see.
const PATIENCE: u64 = 1000;
const SPLITS_PER_SOLUTION: u64 = 250;

/// The general engine is slow to count, so a count waits far longer.
const PATIENCE_TO_COUNT: u64 = 50_000;

#[derive(Clone, Copy)]
pub struct Tree {
    pub puzzle: usize,
    pub solutions: u64,
    /// Its share of the time of the rounds it took part in.
    pub spent: Duration,
    /// Nodes to split in the next round. It depends on nothing but this tree's own history, so the
    /// search is the same on every back end and in every batch.
    pub width: usize,
    /// The others hang below it, by the pool's links.
    top: PoolSlot,
    stacked: usize,
    splits: u64,
    /// As wide as the CPU loads it, or each load would wait for the last store.
    most_splits_above: u32,
}

impl Tree {
    pub fn new(puzzle: usize, root: PoolSlot) -> Self {
        let spent = Duration::ZERO;
        Self { puzzle, solutions: 0, spent, width: 1, top: root, stacked: 1, splits: 0, most_splits_above: 0 }
    }

    /// Moves the next `width` nodes to the start of `lanes`, in the order in which they were stacked.
    #[inline(always)]
    pub fn take(&mut self, lanes: &mut [PoolSlot], below: &[PoolSlot]) {
        self.stacked -= self.width;
        for lane in lanes[..self.width].iter_mut().rev() {
            (*lane, self.top) = (self.top, below[self.top as usize]);
        }
    }

    /// Takes back both children of each node. Whether one is alive cannot be predicted, so it is
    /// always both stacked and released, and only the counts differ.
    #[inline(always)]
    pub fn put_back(&mut self, nodes: &[PoolSlot], siblings: &[PoolSlot], pool: &mut NodeStacks<'_>) {
        let vacant = pool.vacant;
        for (&node, &sibling) in nodes.iter().zip(siblings) {
            self.most_splits_above = self.most_splits_above.max(pool.rows[node as usize].splits_above().into());
            for slot in [node, sibling] {
                let child = &pool.rows[slot as usize];
                pool.below[slot as usize] = self.top;
                self.top = select_unpredictable(child.has(Flag::Alive), slot, self.top);
                pool.release_if(slot, !child.has(Flag::Alive));
                self.solutions += child.solutions();
            }
        }
        self.stacked += 2 * nodes.len() - (pool.vacant - vacant);
        self.splits += nodes.len() as u64;
    }

    #[inline(always)]
    pub fn is_lost(&self, limit: u64) -> bool {
        let patience = if limit > 2 { PATIENCE_TO_COUNT } else { PATIENCE };
        self.splits > patience + SPLITS_PER_SOLUTION * self.solutions
    }

    /// Sets the width for the next round; zero means that the whole tree has been visited.
    #[inline(always)]
    pub fn plan_round(&mut self, widest: usize) {
        let dead_ends = (1 + self.splits - self.stacked as u64).saturating_sub(self.solutions);
        let earned = 1 + dead_ends + self.solutions / SOLUTIONS_PER_LANE;
        self.width = earned.min(widest.min(self.stacked) as u64) as usize;
    }

    /// Ends the search, with `cut_short` as the reason if there is more to look for.
    #[inline(always)]
    pub fn finish(mut self, pool: &mut NodeStacks<'_>, limit: u64, cut_short: SearchEnd) -> Tally {
        for _ in 0..self.stacked {
            pool.release_if(self.top, true);
            self.top = pool.below[self.top as usize];
        }
        Tally {
            solutions: self.solutions.min(limit),
            calls: 1 + 2 * self.splits,
            hidden_calls: 0,
            max_depth: self.most_splits_above as u16 + 1,
            end: if self.stacked > 0 && self.solutions < limit { cut_short } else { SearchEnd::Finished },
        }
    }
}
