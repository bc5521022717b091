//! Solving and counting, by a choice of engines.

mod backtrack;
mod count;
mod elimination;
mod estimate;
mod general;
mod lanes;
mod orders;
mod outcome;
mod sampler;
mod small;
mod solver;
mod tally;
#[cfg(test)]
mod tests;
mod variant;

pub use count::Count;
pub use estimate::{Estimate, Magnitude};
pub use general::is_refuted_by_singles;
pub use lanes::Kernel;
pub use outcome::Outcome;
pub use solver::{Engine, Solver};
