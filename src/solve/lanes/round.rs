//! One round of the kernel: nodes are turned sideways, swept, judged and turned back.

use super::cells::{self, MarkBits, PACKED_BYTES, Packed};
use super::choose::choose;
use super::node::{Block, Findings, NODE_BYTES, Node};
use super::sweep::{Allowed, Swept, overbooked, pinned, sweep};
use super::transpose::{to_planes, to_rows};
use super::vector::Vector;

/// Sweeps in a round. A node that is still changing goes round again before it splits.
const SWEEPS: usize = 3;

/// Fresh puzzles are swept until at most one in this many is still changing.
const STRAGGLERS: usize = 4;

/// Judging a whole block is not worth it for fewer stalled roots than one in this many.
const WORTH_SPLITTING: usize = 16;

pub struct Rounds<V> {
    block: Block<V>,
    values: [V; PACKED_BYTES * 8],
    /// The planes of the lanes' pencil marks; empty if the puzzles have none.
    marks: Vec<V>,
}

#[inline(always)]
fn as_allowed<V>(planes: &[V]) -> Option<&Allowed<V>> {
    planes.as_chunks().0.as_chunks().0.as_chunks().0.first_chunk()
}

impl<V: Vector> Rounds<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let block = Block { planes: [V::zeros(); NODE_BYTES * 8] };
        Self { block, values: [V::zeros(); PACKED_BYTES * 8], marks: Vec::new() }
    }

    /// Sets each lane's pencil marks for the next round.
    #[inline(always)]
    pub fn set_marks(&mut self, rows: &[MarkBits]) {
        self.marks.resize(size_of::<MarkBits>() * 8, V::zeros());
        to_planes(rows, V::LANES, &mut self.marks);
    }

    /// Makes and sweeps the roots of `used` puzzles. The other rows must be empty grids.
    ///
    /// How long this sweeps depends on the batch, but a root splits only once it has stopped
    /// changing, so its tree does not.
    #[inline(always)]
    pub fn start(&mut self, puzzles: &[Packed], used: usize, roots: &mut [Node]) {
        to_planes(puzzles, V::LANES, &mut self.values);
        let clash = cells::read_givens(&self.values, self.block.boxes());
        self.block.make_roots();
        let mut swept = self.sweep_round(clash ^ V::ones());
        while (swept.changed & swept.consistent).without(swept.decided).count_ones() as usize > used / STRAGGLERS {
            swept = sweep::<V, true>(self.block.boxes(), as_allowed(&self.marks), true, swept.consistent);
        }
        let stalled = swept.consistent.without_either(swept.changed, swept.decided).count_ones() as usize;
        self.judge(&swept, clash, stalled > V::LANES / WORTH_SPLITTING);
        to_rows(&mut self.block.planes, used, roots);
    }

    /// Sweeps the first `used` nodes in place, and leaves a report in each.
    #[inline(always)]
    pub fn advance(&mut self, nodes: &mut [Node], used: usize) {
        to_planes(nodes, used, &mut self.block.planes);
        let swept = self.sweep_round(V::ones());
        self.judge(&swept, V::zeros(), true);
        to_rows(&mut self.block.planes, used, nodes);
    }

    /// Turns `used` solved nodes into grids.
    #[inline(always)]
    pub fn decode(&mut self, nodes: &[Node], used: usize, grids: &mut [Packed]) {
        to_planes(nodes, used, &mut self.block.planes);
        cells::write_solutions(self.block.boxes(), &mut self.values);
        to_rows(&mut self.values, used, grids);
    }

    #[inline(always)]
    fn sweep_round(&mut self, mut consistent: V) -> Swept<V> {
        let allowed = as_allowed(&self.marks);
        for index in 1..SWEEPS {
            consistent = sweep::<V, false>(self.block.boxes(), allowed, index > 1, consistent).consistent;
        }
        sweep::<V, true>(self.block.boxes(), allowed, true, consistent)
    }

    #[inline(always)]
    fn judge(&mut self, swept: &Swept<V>, clash: V, may_split: bool) {
        let boxes = self.block.boxes();
        // Nine pinned digits that cover a box's nine cells have one each.
        let mut solved = swept.consistent & swept.decided;
        for triads in boxes.as_flattened() {
            solved = solved & pinned(triads);
        }
        let alive = swept.consistent.without(solved);
        let mut findings = Findings { split: [V::zeros(); _], splits: V::zeros(), solved, alive, clash };
        if may_split {
            let choice = choose(boxes);
            findings.alive = alive.without(overbooked(boxes));
            (findings.split, findings.splits) = (choice.split, (findings.alive & choice.found).without(swept.changed));
        }
        self.block.record(&findings);
    }
}
