//! A very fast Sudoku solver, and the library behind the `sudoku` command.
//!
//! ```
//! use ninefold::{Grid, Solver, Status};
//!
//! let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let outcome = Solver::new().solve(&puzzle);
//!
//! assert_eq!(outcome.status, Status::Unique);
//! let solution = outcome.solution.expect("a unique puzzle has a solution");
//! assert!(solution.to_string().starts_with("812753649"));
//! # Ok::<(), ninefold::ReadError>(())
//! ```
//!
//! The fast engine works on hundreds of puzzles at once, so give it batches where you can:
//! [`Solver::solve_all`], [`Solver::check_all`] and [`Solver::count_all`].
//!
//! | To | See |
//! |---|---|
//! | Read any file of puzzles | [`read`] |
//! | Build a killer, a jigsaw or another variant | [`Rule`] |
//! | Rate a puzzle, or explain its solution | [`rate`], and [`logic`] for the steps |
//! | Give a stuck player the next move | [`hint`] |
//! | Say why a puzzle is broken | [`diagnose`] |
//! | Judge a player's or a model's answer | [`verify`] |
//! | Shuffle a puzzle, or tell if two are the same | [`canon`] |
//! | Pick records by their clues, level or likeness | [`filter`] |
//! | Make puzzles | [`generate`] |
//! | Put a result in words, or in the command line's fields | [`report`] |
//! | Draw a variant | [`legend`] |
//!
//! With `default-features = false` the dependencies of the command line are left out. CSV and
//! printed pages are written by the command line alone.
//!
//! The kernel is hundreds of times slower unless it is optimised, so add this to your `Cargo.toml` for debug builds:
//!
//! ```toml
//! [profile.dev.package.ninefold]
//! opt-level = 2
//! ```
#![warn(missing_docs, missing_debug_implementations)]

pub mod canon;
pub mod diagnose;
pub mod filter;
pub mod generate;
mod grid;
pub mod hint;
pub mod logic;
#[cfg(feature = "pictures")]
mod picture;
pub mod prose;
pub mod rate;
pub mod read;
pub mod report;
mod solve;
#[cfg(test)]
mod testing;
pub mod verify;
mod write;

pub use grid::{
    Breach, Clash, Edge, Grid, GridError, House, Misfit, NotWholeGrid, Place, Rule, RuleError, Shape, Status, Symbols,
};
pub use read::ReadError;
pub use solve::{Count, Engine, Estimate, Kernel, Magnitude, Outcome, Solver};
pub use write::{LinkError, Style, legend};
