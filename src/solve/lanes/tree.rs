//! The search tree of one puzzle: a stack of the nodes that are still to be visited.

use std::time::Duration;

use super::node::{BLANK_NODE, Node, Report};
use crate::solve::tally::Tally;

/// The most nodes a tree runs in one round: the lanes of the narrowest back end.
const MAX_WIDTH: usize = 128;

/// A tree starts as a plain dive, which finds two solutions of a loose puzzle soonest, and earns
/// lanes as it turns out to be large: one for each dead end, and one for this many solutions.
const SOLUTIONS_PER_LANE: usize = 4;

#[derive(Default)]
pub struct Tree {
    pub puzzle: usize,
    pub tally: Tally,
    /// Its share of the time of the rounds it took part in.
    pub spent: Duration,
    /// Nodes to run in the next round. It depends on nothing but this tree's own history, so the
    /// search is the same on every back end and in every batch.
    pub width: usize,
    /// Live up to `top`; the rest is room.
    stack: Vec<Node>,
    top: usize,
    leaves: usize,
}

impl Tree {
    /// Starts over on another puzzle, from a root that is still alive.
    #[inline(always)]
    pub fn plant(&mut self, puzzle: usize, root: &Node) {
        (self.puzzle, self.spent, self.width, self.top, self.leaves) = (puzzle, Duration::ZERO, 1, 0, 0);
        self.tally = Tally { calls: 1, ..Tally::default() };
        self.make_room();
        self.put_back(root);
    }

    /// Moves the next `width` nodes to the start of `lanes`.
    #[inline(always)]
    pub fn take(&mut self, lanes: &mut [Node]) {
        self.top -= self.width;
        if self.width == 1 {
            lanes[0] = self.stack[self.top];
        } else {
            lanes[..self.width].copy_from_slice(&self.stack[self.top..][..self.width]);
        }
        self.make_room();
    }

    /// Takes back a swept node: as two children, as itself, or as a leaf.
    #[inline(always)]
    pub fn put_back(&mut self, node: &Node) {
        let report = Report::of(node);
        report.write_children(node, self.stack[self.top..].first_chunk_mut().expect("room was made for two"));
        self.top += usize::from(report.alive()) + usize::from(report.splits());
        self.leaves += usize::from(!report.alive());
        // A node counts when it is finished with, so children that are never run do not.
        self.tally.calls += u64::from((report.splits() | !report.alive()) & (report.depth() > 1));
        self.tally.max_depth = self.tally.max_depth.max(report.depth());
        self.tally.solutions += u64::from(report.solved());
    }

    /// Sets the width for the next round; zero means that the whole tree has been visited.
    #[inline(always)]
    pub fn plan_round(&mut self) {
        let solutions = self.tally.solutions as usize;
        self.width = (1 + (self.leaves - solutions) + solutions / SOLUTIONS_PER_LANE).min(MAX_WIDTH).min(self.top);
    }

    #[inline(always)]
    fn make_room(&mut self) {
        let needed = self.top + 2 * self.width;
        if self.stack.len() < needed {
            self.stack.resize(4 + 2 * needed, BLANK_NODE);
        }
    }
}
