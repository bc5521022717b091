//! One round of the kernel: nodes are turned sideways, swept, judged and turned back.

use super::cells::{self, MarkBits};
use super::choose::choose;
use super::node::{Block, Findings};
use super::sweep::{Allowed, Swept, overbooked, pinned, sweep};
use super::transpose::{Group, Planes, Row, Slot, to_planes, to_rows};
use super::vector::{MAX_LANES, PIECE, Vector};

/// Sweeps in a round. A node that is still changing goes round again before it splits.
const SWEEPS: usize = 3;

/// Sweeps in a hasty round, after which every node splits.
const HASTY_SWEEPS: usize = 2;

/// Fresh puzzles are swept until at most one in this many is still changing.
const STRAGGLERS: usize = 8;

/// Judging a whole block is not worth it for fewer stalled roots than one in this many.
const WORTH_SPLITTING: usize = 16;

/// The slots of rows that lie in the order of their lanes.
static IN_ORDER: [Slot; MAX_LANES] = {
    let (mut slots, mut lane) = ([0; MAX_LANES], 0);
    while lane < MAX_LANES {
        slots[lane] = lane as Slot;
        lane += 1;
    }
    slots
};

/// The groups that hold the first `used` lanes.
#[inline(always)]
fn groups(slots: &[Slot], used: usize) -> &[Group] {
    &slots.as_chunks().0[..used.div_ceil(PIECE)]
}

pub struct Rounds<V> {
    block: Block<V>,
    values: Planes<V>,
    /// The planes of the lanes' pencil marks; empty if the puzzles have none.
    marks: Vec<Planes<V>>,
}

#[inline(always)]
fn as_allowed<V>(planes: &[Planes<V>]) -> Option<&Allowed<V>> {
    planes.as_flattened().as_chunks().0.as_chunks().0.as_chunks().0.first_chunk()
}

impl<V: Vector> Rounds<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { block: Block { planes: [V::zeros(); _] }, values: [V::zeros(); _], marks: Vec::new() }
    }

    /// Gives each lane, for the next round, the pencil marks of the puzzle that it names.
    #[inline(always)]
    pub fn set_marks(&mut self, marks: &[MarkBits], puzzles: &[usize]) {
        self.marks.resize(2, [V::zeros(); _]);
        let mut slots = [0; MAX_LANES];
        for (slot, &puzzle) in slots.iter_mut().zip(puzzles) {
            *slot = 2 * puzzle as Slot;
        }
        for (half, planes) in self.marks.iter_mut().enumerate() {
            to_planes(&marks.as_flattened()[half..], groups(&slots, V::LANES), planes);
        }
    }

    /// Replaces the packed grids in `used` lanes by their swept roots.
    ///
    /// How long this sweeps depends on the batch, but a root splits only once it has stopped
    /// changing, so its tree does not.
    #[inline(always)]
    pub fn start(&mut self, pool: &mut [Row], lanes: &[Slot], used: usize) {
        if used < V::LANES {
            self.values.fill(V::zeros());
        }
        to_planes(pool, groups(lanes, used), &mut self.values);
        let clash = cells::read_givens(&self.values, self.block.boxes());
        self.block.make_roots();
        let swept = self.sweep_until(clash ^ V::ones(), used / STRAGGLERS);
        let stalled = swept.consistent.without_either(swept.changed, swept.decided).count_ones() as usize;
        self.judge(&swept, clash, stalled > V::LANES / WORTH_SPLITTING, true);
        to_rows(&mut self.block.planes, groups(lanes, used), pool);
    }

    /// Sweeps the nodes of `used` lanes in place, and leaves a report in each.
    ///
    /// Haste makes a few more nodes at a far lower price, where nearly every guess leads somewhere.
    #[inline(always)]
    pub fn advance(&mut self, pool: &mut [Row], lanes: &[Slot], used: usize, hasty: bool) {
        to_planes(pool, groups(lanes, used), &mut self.block.planes);
        self.block.descend();
        let swept = if hasty { self.sweep_hastily() } else { self.sweep_until(V::ones(), V::LANES) };
        self.judge(&swept, V::zeros(), true, !hasty);
        to_rows(&mut self.block.planes, groups(lanes, used), pool);
    }

    /// Turns the first `used` of `nodes`, which are solved, into packed grids.
    #[inline(always)]
    pub fn decode(&mut self, nodes: &mut [Row], used: usize) {
        to_planes(nodes, groups(&IN_ORDER, used), &mut self.block.planes);
        cells::write_solutions(self.block.boxes(), &mut self.values);
        to_rows(&mut self.values, groups(&IN_ORDER, used), nodes);
    }

    /// Reports no lane as changing, so that all of them split.
    #[inline(always)]
    fn sweep_hastily(&mut self) -> Swept<V> {
        let mut swept = Swept { consistent: V::ones(), decided: V::zeros(), changed: V::zeros() };
        for _ in 0..HASTY_SWEEPS {
            swept = sweep(self.block.boxes(), as_allowed(&self.marks), false, false, swept.consistent);
        }
        Swept { changed: V::zeros(), ..swept }
    }

    /// Sweeps a round's worth, and on until at most `stragglers` lanes are still changing.
    #[inline(always)]
    fn sweep_until(&mut self, mut consistent: V, stragglers: usize) -> Swept<V> {
        let mut count = 0;
        loop {
            count += 1;
            let swept = sweep(self.block.boxes(), as_allowed(&self.marks), count > 1, count >= SWEEPS, consistent);
            let changing = (swept.changed & swept.consistent).without(swept.decided);
            if count >= SWEEPS && changing.count_ones() as usize <= stragglers {
                return swept;
            }
            consistent = swept.consistent;
        }
    }

    #[inline(always)]
    fn judge(&mut self, swept: &Swept<V>, clash: V, may_split: bool, thorough: bool) {
        V::apart(
            #[inline(always)]
            || {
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
                    if thorough {
                        findings.alive = alive.without(overbooked(boxes));
                    }
                    (findings.split, findings.splits) =
                        (choice.split, (findings.alive & choice.found).without(swept.changed));
                }
                self.block.record(&findings);
            },
        )
    }
}
