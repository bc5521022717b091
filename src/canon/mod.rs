//! Puzzles that are the same but for relabelling and turning: transforms, and a canonical form.
//!
//! ```
//! use ninefold::Grid;
//! use ninefold::canon::{Minlexer, Transform};
//!
//! let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let transform = Transform::random(&puzzle, 2026, 1, 1);
//! let copy = transform.apply(&puzzle).expect("it was drawn for this puzzle");
//! assert_ne!(copy, puzzle);
//! assert_eq!(transform.inverse().apply(&copy), Some(puzzle.clone()));
//!
//! let mut minlexer = Minlexer::new();
//! assert_eq!(minlexer.form(&copy)?.grid, minlexer.form(&puzzle)?.grid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only small classic grids have a minlex form. A [`Fingerprinter`] tells whether puzzles of any size and rules are the
//! same, and [`CellFields`] moves a record's solution or mask with its puzzle.

mod arrangement;
mod draws;
mod fields;
mod full;
mod labelling;
mod lines;
mod minlex;
mod moved_rules;
mod sameness;
#[cfg(test)]
mod tests;
mod transform;
mod turned;
mod turns;

pub use fields::{AsWritten, CellFields, Unmovable};
pub use minlex::{Canonical, Minlexer, NoForm};
pub use sameness::{Fingerprint, Fingerprinter, Same};
pub use transform::{Transform, shuffle};
