//! Rounds on one node at a time, for when there are too few to fill a block.
//!
//! Here the bits are digits, and a register holds the rows or the columns of a diagonal of boxes.
//! Those share no house, so `sweep` takes them in one step and still does just what a block's does.

mod board;
mod split;
mod strips;
mod sweep;

use std::marker::PhantomData;

pub use strips::{Strips, ThreeWords};

use super::node::Flag;
use super::rounds::LoneRounds;
use super::transpose::{Row, Slot};
use board::Board;
use sweep::Diagonals;

pub struct Lone<S>(PhantomData<fn() -> S>);

impl<S: Strips> Lone<S> {
    pub const NEW: Self = Self(PhantomData);

    /// A root is swept until nothing changes.
    fn swept(board: &Board, splits_above: u16, row: &mut Row) {
        S::apart(
            #[inline(always)]
            || {
                let mut node = Diagonals::<S>::of(board);
                let is_dead = if splits_above == 0 { node.settle() } else { node.sweep_child() };
                let verdict = if is_dead { None } else { node.audit() };
                let Some(is_solved) = verdict else {
                    return *row = Row::from_boxes([0; 9], splits_above);
                };
                *row = node.board().to_row(splits_above);
                row.flag_if(Flag::Solved, is_solved);
                row.flag_if(Flag::Alive, !is_solved);
            },
        )
    }
}

impl<S: Strips> LoneRounds for Lone<S> {
    fn start(&self, values: &[u8; 81]) -> Row {
        let mut root = Row::BLANK;
        match S::apart(
            #[inline(always)]
            || Board::of_givens(values),
        ) {
            Some(board) => Self::swept(&board, 0, &mut root),
            None => root.flag_if(Flag::Clash, true),
        }
        root
    }

    fn settle(&self, root: &mut Row) {
        Self::swept(&Board::of_row(root), 0, root);
    }

    fn advance(&self, rows: &mut [Row], [nodes, siblings]: [&[Slot]; 2]) {
        S::apart(
            #[inline(always)]
            || {
                for (&node, &sibling) in nodes.iter().zip(siblings) {
                    let parent = &rows[node as usize];
                    let (children, splits_above) =
                        (split::split(Board::of_row(parent), parent.has(Flag::HalfDone)), parent.splits_above() + 1);
                    for (child, slot) in children.iter().zip([node, sibling]) {
                        Self::swept(child, splits_above, &mut rows[slot as usize]);
                    }
                }
            },
        )
    }
}
