//! Rounds on one node at a time, for when there are too few to fill a block.
//!
//! Here the bits are digits, and a register holds the rows or the columns of a diagonal of boxes.
//! Those share no house, so `sweep` takes them in one step and still does just what a block's does.

mod node;
mod split;
mod strips;
mod sweep;

use std::marker::PhantomData;

pub use strips::{Strips, ThreeWords};

use super::node::Flag;
use super::rounds::LoneRounds;
use super::transpose::{LaneRow, PoolSlot};
use node::Diagonals;

pub struct Lone<S>(PhantomData<fn() -> S>);

impl<S: Strips> Lone<S> {
    pub const NEW: Self = Self(PhantomData);

    #[inline(always)]
    fn settled(mut root: Diagonals<S>, row: &mut LaneRow) {
        let is_dead = root.settle();
        Self::judge(root, is_dead, 0, row);
    }

    #[inline(always)]
    fn judge(node: Diagonals<S>, is_dead: bool, splits_above: u16, row: &mut LaneRow) {
        let verdict = if is_dead { None } else { node.audit() };
        let Some(is_solved) = verdict else {
            return *row = LaneRow::from_boxes([0; 9], splits_above);
        };
        *row = node.to_row(splits_above);
        row.flag_if(Flag::Solved, is_solved);
        row.flag_if(Flag::Alive, !is_solved);
    }
}

impl<S: Strips> LoneRounds for Lone<S> {
    fn start(&self, values: &[u8; 81], root: &mut LaneRow) {
        S::apart(
            #[inline(always)]
            || match Diagonals::of_givens(values) {
                Some(node) => Self::settled(node, root),
                None => {
                    *root = LaneRow::BLANK;
                    root.flag_if(Flag::Clash, true);
                }
            },
        )
    }

    fn settle(&self, root: &mut LaneRow) {
        S::apart(
            #[inline(always)]
            || Self::settled(Diagonals::of_row(root), root),
        )
    }

    fn advance(&self, rows: &mut [LaneRow], [nodes, siblings]: [&[PoolSlot]; 2]) {
        S::apart(
            #[inline(always)]
            || {
                for (&node, &sibling) in nodes.iter().zip(siblings) {
                    let parent = &rows[node as usize];
                    let (mut children, splits_above) =
                        (split::split(&Diagonals::of_row(parent)), parent.splits_above() + 1);
                    let is_unswept = parent.has(Flag::Unswept);
                    if is_unswept {
                        children[0] = Diagonals::of_row(parent);
                    }
                    let are_dead = Diagonals::sweep_children(&mut children);
                    Self::judge(children[0], are_dead[0], splits_above, &mut rows[node as usize]);
                    Self::judge(children[1], are_dead[1] | is_unswept, splits_above, &mut rows[sibling as usize]);
                }
            },
        )
    }
}
