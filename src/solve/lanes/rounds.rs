//! What a round does, whether on a block of nodes or on one at a time. Both give the same nodes.

use std::panic::RefUnwindSafe;

use super::cells::MarkBits;
use super::transpose::{LaneRow, PoolSlot};

/// The sweeps that each child of a split gets, each with a skim after it. Few nodes have
/// stopped changing by then, but to split again costs no more than to wait.
pub const SWEEPS: usize = 2;

/// What is wanted of a round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoundGoal {
    Solutions,
    Verdicts,
    /// Verdicts or counts, where nearly every guess leads somewhere. Only a block's round tells
    /// this apart: it sweeps less, and leaves swaps to the end to count them all at once.
    Plenty,
    /// For a search in which a solution or two will do: one child is swept, and the other only if its turn comes.
    Dive,
}

impl RoundGoal {
    pub fn is_hasty(self) -> bool {
        matches!(self, Self::Plenty | Self::Dive)
    }
}

/// The slots of a round are the first `used`; the others, up to a whole piece, are scratch.
pub trait WideRounds {
    /// Gives each lane, from now on, the pencil marks of the puzzle that it names, if there are any.
    fn set_marks(&mut self, marks: &[MarkBits], puzzles: &mut dyn Iterator<Item = usize>);
    /// Replaces packed grids by their roots, swept until few of them are unsettled.
    fn start(&mut self, rows: &mut [LaneRow], slots: &[PoolSlot], used: usize, aim: RoundGoal);
    /// Puts a child of each node in its sibling's slot, and the other in its own.
    fn advance(&mut self, rows: &mut [LaneRow], slots: [&[PoolSlot]; 2], used: usize, aim: RoundGoal);
}

/// Rounds of one node at a time. They know nothing of pencil marks.
pub trait LoneRounds: Sync + RefUnwindSafe {
    /// Makes a root, swept until it has stopped changing.
    fn start(&self, values: &[u8; 81], root: &mut LaneRow);
    fn settle(&self, root: &mut LaneRow);
    fn advance(&self, rows: &mut [LaneRow], slots: [&[PoolSlot]; 2]);
}
