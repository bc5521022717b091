//! Chains: follow an assumption from link to link until it settles something.
//!
//! `fixed` searches the board as it is, `forcing` follows assumptions on a scratch copy with the
//! help of `propagate` and `inner`, and `pool` keeps the simplest of what they find.

mod fixed;
mod forcing;
mod graph;
mod inner;
mod names;
mod pool;
mod proof;
mod propagate;

use super::board::Board;
use super::step::Step;
use crate::grid::Deadline;
use pool::Pool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Cycles and forcing chains over the links that the board has.
    Static,
    /// One digit, with each elimination making new links.
    Nishio,
    /// Static chains from every candidate of a cell, or every place of a digit.
    Multiple,
    /// Eliminations make new links. From level 1 patterns help, and from level 2 inner chains.
    Dynamic(u8),
}

/// The simplest chain of a family. A search that ran out of time has no answer.
pub fn best(board: &Board, family: Family, deadline: Deadline) -> Option<Step> {
    search(board, family, Pool::of_best(), deadline).pop().filter(|_| !deadline.passed())
}

/// The simplest chain for each conclusion, simplest first.
fn all(board: &Board, family: Family, deadline: Deadline) -> Vec<Step> {
    search(board, family, Pool::of_all(), deadline)
}

fn search(board: &Board, family: Family, mut pool: Pool, deadline: Deadline) -> Vec<Step> {
    match family {
        Family::Static => fixed::search(board, &mut pool),
        _ => forcing::search(board, family, deadline, &mut pool),
    }
    pool.into_steps()
}
