//! Chains: follow an assumption from link to link until it settles something.
//!
//! `fixed` searches the board as it is, `forcing` follows assumptions on a scratch copy with the
//! help of `propagate` and `inner`, and `pool` keeps the simplest of what they find.

mod family;
mod fixed;
mod forcing;
mod graph;
mod inner;
mod names;
mod pool;
mod proof;
mod propagate;

use super::board::RatingBoard;
use super::deduction::Deduction;
use crate::grid::Deadline;
pub use family::Family;
use pool::DeductionPool;

/// The simplest chain of a family. A search that ran out of time has no answer.
pub fn best(board: &RatingBoard, family: Family, deadline: Deadline) -> Option<Deduction> {
    search(board, family, DeductionPool::of_best(), deadline).pop().filter(|_| !deadline.passed())
}

/// The simplest chain for each conclusion, simplest first.
fn all(board: &RatingBoard, family: Family, deadline: Deadline) -> Vec<Deduction> {
    search(board, family, DeductionPool::of_all(), deadline)
}

fn search(board: &RatingBoard, family: Family, mut pool: DeductionPool, deadline: Deadline) -> Vec<Deduction> {
    match family {
        Family::Static => fixed::search(board, &mut pool),
        _ => forcing::search(board, family, deadline, all, &mut pool),
    }
    pool.into_steps()
}
