//! The vocabulary of the puzzle: shapes, houses, digits, rules and grids.

mod boxes;
mod cell_set;
mod clash;
pub mod classic;
mod deadline;
mod digits;
mod edits;
mod error;
pub mod fpuzzles;
mod houses;
mod puzzle;
mod random;
pub mod rules;
mod shape;
mod status;
mod symbols;

pub use cell_set::CellSet;
pub use clash::Clash;
pub use deadline::Deadline;
pub use digits::Digits;
pub use error::GridError;
pub use houses::Houses;
pub use puzzle::Grid;
pub use random::Random;
pub use rules::Breach;
pub use rules::NotWholeGrid;
pub use rules::error::{Misfit, RuleError};
pub use rules::rule::{Edge, Place, Rule};
pub use shape::{House, Shape};
pub use status::Status;
pub use symbols::Symbols;
