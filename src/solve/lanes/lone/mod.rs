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
use super::transpose::{Row, Slot};
use node::Diagonals;

pub struct Lone<S>(PhantomData<fn() -> S>);

impl<S: Strips> Lone<S> {
    pub const NEW: Self = Self(PhantomData);

    /// A root is swept until nothing changes.
    #[inline(always)]
    fn swept(mut node: Diagonals<S>, splits_above: u16, row: &mut Row) {
        let is_dead = if splits_above == 0 { node.settle() } else { node.sweep_child() };
        let verdict = if is_dead { None } else { node.audit() };
        let Some(is_solved) = verdict else {
            return *row = Row::from_boxes([0; 9], splits_above);
        };
        *row = node.to_row(splits_above);
        row.flag_if(Flag::Solved, is_solved);
        row.flag_if(Flag::Alive, !is_solved);
    }
}

impl<S: Strips> LoneRounds for Lone<S> {
    fn start(&self, values: &[u8; 81], root: &mut Row) {
        S::apart(
            #[inline(always)]
            || match Diagonals::of_givens(values) {
                Some(node) => Self::swept(node, 0, root),
                None => {
                    *root = Row::BLANK;
                    root.flag_if(Flag::Clash, true);
                }
            },
        )
    }

    fn settle(&self, root: &mut Row) {
        S::apart(
            #[inline(always)]
            || Self::swept(Diagonals::of_row(root), 0, root),
        )
    }

    fn advance(&self, rows: &mut [Row], [nodes, siblings]: [&[Slot]; 2]) {
        S::apart(
            #[inline(always)]
            || {
                for (&node, &sibling) in nodes.iter().zip(siblings) {
                    let parent = &rows[node as usize];
                    let (mut children, splits_above) =
                        (split::split(&Diagonals::of_row(parent)), parent.splits_above() + 1);
                    if parent.has(Flag::HalfDone) {
                        children[1] = Diagonals([[S::new([0; 3]); 2]; 3]);
                    }
                    for (&child, slot) in children.iter().zip([node, sibling]) {
                        Self::swept(child, splits_above, &mut rows[slot as usize]);
                    }
                }
            },
        )
    }
}
