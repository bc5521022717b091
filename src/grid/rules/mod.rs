//! The rules that variants add, and what each means to an engine.

pub mod automaton;
pub mod balance;
mod breach;
mod counts;
pub mod distinct;
pub mod error;
pub mod innies_outies;
mod kind;
mod kinds;
pub mod layout;
mod partial;
pub mod plan;
pub mod rule;
pub mod set;
mod subsets;
pub mod sums;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod whole_grid;

pub use breach::Breach;
pub use kinds::{candidates, windows};
pub use whole_grid::NotWholeGrid;
