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

mod batch;
mod diagnose;
mod explain;
mod format;
mod generate;
mod grid;
mod print;
mod report;
mod solve;
mod techniques;
#[cfg(test)]
mod testing;

pub use format::ReadError;
pub use grid::{Grid, GridError, Shape, Status};
pub use solve::{Count, Engine, Kernel, Outcome, Solver};

/// What the `sudoku` binary is built from. Not part of the API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::batch::{Supply, Turn, run as run_batch};
    pub use crate::diagnose::diagnose;
    pub use crate::explain::{Level, Reach};
    pub use crate::format::{Content, Fill, GridStyle, Hints, Input, Reader, Record};
    pub use crate::generate::{Budget, GaveUp, Generator, Recipe, Symmetry};
    pub use crate::grid::Deadline;
    pub use crate::print::{Design, Entry, FileKind, Paper};
    pub use crate::report::{Columns, Format, Note, Page, Report, Summary, WARNINGS_SHOWN, text};
    pub use crate::techniques::{Board, Rating, Technique};
}
