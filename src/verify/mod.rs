//! Judging an attempt: what a player or a model has filled in.
//!
//! ```
//! use ninefold::verify::verify;
//! use ninefold::{Grid, Solver, Status};
//!
//! let puzzle: Grid = "4..2.1....41.4..".parse()?;
//! let attempt: Grid = "4..23134..41.4..".parse()?;
//! let verdict = verify(&Solver::new(), &puzzle, &attempt);
//!
//! assert_eq!((verdict.status, verdict.filled), (Status::Wrong, 3));
//! let [(cell, digit)] = verdict.wrong_cells[..] else { panic!() };
//! assert_eq!((puzzle.shape().cell_name(cell).as_str(), digit), ("r2c1", 3));
//! # Ok::<(), ninefold::ReadError>(())
//! ```
//!
//! A full attempt that obeys the rules takes no search. The others are searched side by side, so give batches to
//! [`verify_all`] or [`verify_records`]. A [`Game`] is a record's puzzle as it was set, and how far its player has got.

mod full;
mod game;
mod judge;
mod pairing;
#[cfg(test)]
mod tests;
mod verdict;

pub use game::Game;
pub use judge::{verify, verify_all, verify_records};
pub use pairing::Pairing;
pub use verdict::Verdict;
