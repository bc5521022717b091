//! The shortest chains from a premise, breadth first over a graph.

use super::graph::{ChainGraph, ChainNode, Leg};
use crate::grid::CellSet;
use crate::logic::bits::each;

/// What a search takes for granted.
#[derive(Clone, Copy)]
pub enum Premise {
    True { cell: usize, digit: usize },
    False { node: u32 },
}

/// The memory of a search, for the next to use again.
#[derive(Default)]
pub struct SearchMemory {
    queue: Vec<QueueEntry>,
    /// For each digit in turn, a row of its nodes.
    is_false: Vec<u64>,
    is_true: Vec<bool>,
}

impl SearchMemory {
    fn start(&mut self, nodes: usize, words: usize) {
        self.queue.clear();
        self.is_false.clear();
        self.is_false.resize(words, 0);
        self.is_true.clear();
        self.is_true.resize(nodes, false);
    }
}

/// A node that is false. Unless it is a start, another entry made it so, by a strong link.
#[derive(Clone, Copy, Default)]
struct QueueEntry {
    node: u32,
    length: u32,
    cause: u32,
    leg: u32,
}

pub struct Reached<'a> {
    pub leg: Leg,
    /// The number of strong links in the chain.
    pub length: usize,
    entry: usize,
    queue: &'a [QueueEntry],
    legs: &'a [Leg],
}

impl Reached<'_> {
    /// The legs of the chain, from its start.
    pub fn legs(&self) -> Vec<Leg> {
        let (mut legs, mut entry) = (vec![self.leg; self.length], self.queue[self.entry]);
        for leg in legs.iter_mut().rev().skip(1) {
            (*leg, entry) = (self.legs[entry.leg as usize], self.queue[entry.cause as usize]);
        }
        legs
    }
}

impl<const W: usize> ChainGraph<W> {
    /// Queues as `entry` each node that is not false yet: a row of the digit's, and the cell's other candidates.
    #[inline(always)]
    fn deny(&self, walk: &mut SearchMemory, row: &[u64], digit: usize, cell: Option<usize>, entry: QueueEntry) {
        let first_new = walk.queue.len();
        for (word, (is_false, row)) in walk.is_false[digit * row.len()..].iter_mut().zip(row).enumerate() {
            for bit in each(row & !*is_false) {
                walk.queue.push(QueueEntry { node: self.by_digit[digit][word * 64 + bit], ..entry });
            }
            *is_false |= row;
        }
        let Some(cell) = cell else { return };
        for other in each(self.in_cell[cell] & !(1 << digit)) {
            let node = self.find(other, CellSet::just(cell)).expect("the cell has a node for the digit");
            self.deny_node(walk, QueueEntry { node, ..entry }, first_new);
        }
    }

    /// From `first_new` on the queue stays in the order of the nodes, which has the plainer links first.
    #[inline(always)]
    fn deny_node(&self, walk: &mut SearchMemory, entry: QueueEntry, first_new: usize) {
        let ChainNode { digit, place, .. } = self.nodes[entry.node as usize];
        let is_false = &mut walk.is_false[digit * self.seers.words + place / 64];
        if *is_false >> (place % 64) & 1 == 0 {
            *is_false |= 1 << (place % 64);
            let turn = first_new + walk.queue[first_new..].partition_point(|known| known.node < entry.node);
            walk.queue.insert(turn, entry);
        }
    }

    /// Follows the links breadth first from a premise, for as long as `visit` says so. That is told of the first
    /// strong link into each node, or of them all if the premise is a node.
    pub fn search(&self, walk: &mut SearchMemory, premise: Premise, mut visit: impl FnMut(Reached<'_>) -> bool) {
        let (words, every_leg) = (self.seers.words, matches!(premise, Premise::False { .. }));
        walk.start(self.nodes.len(), self.by_digit.len() * words);
        match premise {
            Premise::True { cell, digit } => {
                self.deny(walk, self.seers.of(cell, digit), digit, Some(cell), QueueEntry::default())
            }
            Premise::False { node } => self.deny_node(walk, QueueEntry { node, ..QueueEntry::default() }, 0),
        }
        let mut next = 0;
        while let Some(&QueueEntry { node, length, .. }) = walk.queue.get(next) {
            for number in self.first_legs[node as usize]..self.first_legs[node as usize + 1] {
                let leg = self.legs[number as usize];
                let is_known = std::mem::replace(&mut walk.is_true[leg.to as usize], true);
                if is_known && !every_leg {
                    continue;
                }
                if !visit(Reached {
                    leg,
                    length: length as usize + 1,
                    entry: next,
                    queue: &walk.queue,
                    legs: &self.legs,
                }) {
                    return;
                }
                let ChainNode { digit, cell, .. } = self.nodes[leg.to as usize];
                let entry = QueueEntry { node, length: length + 1, cause: next as u32, leg: number };
                self.deny(walk, &self.weak[leg.to as usize * words..][..words], digit, cell, entry);
            }
            next += 1;
        }
    }
}
