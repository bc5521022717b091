//! Rounds on a block: nodes are turned sideways, split, swept, judged and turned back.

use super::cells::{self, MarkBits};
use super::chutes::split_tightest;
use super::node::{DEPTH, DEPTH_BITS, DOUBLINGS, Flag, boxes};
use super::number::add;
use super::rounds::{RoundGoal, SWEEPS, WideRounds};
use super::split::Split;
use super::swaps::count_swaps;
use super::sweep::{Locked, MarkPlanes, audit, skim, sweep};
use super::transpose::{LaneRow, Planes, PoolSlot, TileSlots, odd_groups, to_planes, to_rows};
use super::vector::{MAX_LANES, PIECE, Vector};

/// Roots are skimmed this often, and then skimmed and swept in turn.
const FIRST_SKIMS: usize = 2;

/// Where nearly every guess leads somewhere, fewer sweeps make a few more nodes at a far lower price.
const HASTY_SWEEPS: usize = 1;

/// Roots are swept until at most one in this many is still changing.
const STRAGGLERS: usize = 8;

/// Fewer solutions than one in this many lanes are quicker to read one by one.
const WORTH_PACKING: usize = 32;

/// The groups that hold the first `used` lanes.
#[inline(always)]
fn groups(slots: &[PoolSlot], used: usize) -> &[TileSlots] {
    &slots.as_chunks().0[..used.div_ceil(PIECE)]
}

/// The groups of two lists in turn.
#[inline(always)]
fn alternate<'a>(even: &[TileSlots], odd: &[TileSlots], room: &'a mut [TileSlots]) -> &'a [TileSlots] {
    for group in 0..even.len() {
        (room[2 * group], room[2 * group + 1]) = (even[group], odd[group]);
    }
    &room[..2 * even.len()]
}

/// Flags the `alive` lanes of a block as children that are yet to be swept.
#[inline(always)]
fn put_off<V: Vector>(block: &mut Planes<V>, alive: V) {
    (block[Flag::Alive as usize], block[Flag::Unswept as usize], block[Flag::Solved as usize]) =
        (alive, alive, V::zeros());
}

pub struct Wide<V> {
    blocks: Vec<Planes<V>>,
    digits: Locked<V>,
    values: Vec<V>,
    /// The planes of the lanes' pencil marks; empty if the puzzles have none.
    marks: Vec<Planes<V>>,
}

#[inline(always)]
fn as_marks<V>(planes: &[Planes<V>]) -> Option<&MarkPlanes<V>> {
    planes.as_flattened().as_chunks().0.as_chunks().0.first_chunk()
}

impl<V: Vector> Wide<V> {
    pub fn new() -> Self {
        V::apart(
            #[inline(always)]
            || Self {
                blocks: vec![[V::zeros(); _]; 2],
                digits: Locked::new(),
                values: vec![V::zeros(); 4 * 81],
                marks: Vec::new(),
            },
        )
    }

    /// Sets the flags of a swept block. Returns the lanes that are alive.
    #[inline(always)]
    fn judge(&mut self, side: usize, mut dead: V, aim: RoundGoal) -> V {
        let block = &mut self.blocks[side];
        let (solved, doublings) = if aim.is_hasty() && self.marks.is_empty() {
            count_swaps(boxes(block), &mut dead)
        } else {
            (audit(boxes(block), as_marks(&self.marks), &mut dead), [V::zeros(); 2])
        };
        let packs = aim == RoundGoal::Solutions && solved.count_ones() as usize > V::LANES / WORTH_PACKING;
        block[Flag::Unswept as usize] = V::zeros();
        if packs {
            let spare = self.values.first_chunk_mut().expect("there is room for each cell's value");
            V::apart(
                #[inline(always)]
                || cells::pack_solutions(block, solved, spare),
            );
        }
        block[DOUBLINGS..][..2].copy_from_slice(&doublings);
        block[Flag::Solved as usize] = solved;
        block[Flag::Packed as usize] = if packs { solved } else { V::zeros() };
        block[Flag::Alive as usize] = V::ones().without_either(solved, dead);
        block[Flag::Alive as usize]
    }
}

impl<V: Vector> WideRounds for Wide<V> {
    fn set_marks(&mut self, marks: &[MarkBits], puzzles: &mut dyn Iterator<Item = usize>) {
        if marks.is_empty() {
            return self.marks.clear();
        }
        let mut slots = [0; MAX_LANES];
        slots.iter_mut().zip(puzzles).for_each(|(slot, puzzle)| *slot = 2 * puzzle as PoolSlot);
        if self.marks.is_empty() {
            self.marks.extend_from_slice(&self.blocks);
        }
        for (half, planes) in self.marks.iter_mut().enumerate() {
            to_planes(&marks.as_flattened()[half..], groups(&slots, V::LANES), planes);
        }
    }

    /// How long this sweeps depends on the batch, but where a root ends up does not.
    fn start(&mut self, rows: &mut [LaneRow], slots: &[PoolSlot], used: usize, aim: RoundGoal) {
        V::apart(
            #[inline(always)]
            || {
                let [block, values] = &mut self.blocks[..] else { unreachable!("there are two blocks") };
                if used < V::LANES {
                    values.fill(V::zeros());
                }
                to_planes(rows, groups(slots, used), values);
                let clash = cells::read_givens(values, boxes(block));
                let marks = as_marks(&self.marks);
                let stragglers = if marks.is_some() { 0 } else { V::LANES / STRAGGLERS };
                let mut dead = clash;
                for _ in 0..FIRST_SKIMS {
                    skim(boxes(block), &mut self.digits, &mut dead);
                }
                let changing = loop {
                    skim(boxes(block), &mut self.digits, &mut dead);
                    let changing = sweep(boxes(block), &mut self.digits, marks, true, &mut dead);
                    if changing.count_ones() as usize <= stragglers {
                        break changing;
                    }
                };
                let alive = self.judge(0, dead, aim);
                let block = &mut self.blocks[0];
                (block[Flag::Clash as usize], block[Flag::Unsettled as usize]) = (clash, changing & alive);
                block[DEPTH..].fill(V::zeros());
                to_rows(block, groups(slots, used), rows);
            },
        )
    }

    fn advance(&mut self, rows: &mut [LaneRow], slots: [&[PoolSlot]; 2], used: usize, aim: RoundGoal) {
        V::apart(
            #[inline(always)]
            || {
                let [nodes, siblings] = &mut self.blocks[..] else { unreachable!("there are two blocks") };
                let (own, spare) = (groups(slots[0], used), groups(slots[1], used));
                let mut paired = [[0; PIECE]; MAX_LANES / PIECE];
                // If both children of each node fit in one block, it takes half the sweeps. Marks are laid out by node.
                let shares_block = 2 * used <= V::LANES && aim != RoundGoal::Dive && self.marks.is_empty();
                to_planes(rows, if shares_block { alternate(own, own, &mut paired) } else { own }, nodes);
                add::<V, DEPTH_BITS, 1>(nodes.last_chunk_mut().expect("a block has a depth"), [V::ones()]);
                siblings[DEPTH..].copy_from_slice(&nodes[DEPTH..]);
                let unswept = nodes[Flag::Unswept as usize];
                let mut split = match aim.is_hasty() {
                    true => V::apart(
                        #[inline(always)]
                        || split_tightest(boxes(nodes)),
                    ),
                    false => V::apart(
                        #[inline(always)]
                        || Split::choose(boxes(nodes)),
                    ),
                };
                split.chutes.iter_mut().for_each(|lanes| *lanes = lanes.without(unswept));
                // Each block's slots, with its lanes that are spent.
                let sides: &[(&[TileSlots], V)] = if shares_block {
                    split.apply(odd_groups(), boxes(nodes), None);
                    &[(alternate(own, spare, &mut paired), unswept & odd_groups())]
                } else if aim == RoundGoal::Dive {
                    split.apply(V::ones(), boxes(nodes), Some(boxes(siblings)));
                    put_off(siblings, V::ones().without(unswept));
                    to_rows(siblings, own, rows);
                    &[(spare, V::zeros())]
                } else {
                    split.apply(V::zeros(), boxes(nodes), Some(boxes(siblings)));
                    &[(own, V::zeros()), (spare, unswept)]
                };
                for (side, &(groups, mut dead)) in sides.iter().enumerate() {
                    for _ in 0..if aim == RoundGoal::Plenty { HASTY_SWEEPS } else { SWEEPS } {
                        let boxes = boxes(&mut self.blocks[side]);
                        sweep(boxes, &mut self.digits, as_marks(&self.marks), false, &mut dead);
                        skim(boxes, &mut self.digits, &mut dead);
                    }
                    self.judge(side, dead, aim);
                    to_rows(&mut self.blocks[side], groups, rows);
                }
            },
        )
    }
}
