//! Making puzzles and full grids.
//!
//! ```
//! use ninefold::Solver;
//! use ninefold::generate::{Generator, Recipe, Symmetry};
//! use ninefold::logic::Level;
//!
//! let mut recipe = Recipe::default();
//! recipe.level = Some(Level::Hard);
//! recipe.symmetry = Symmetry::Rotate180;
//!
//! let made = Generator::new(recipe, 2026, Solver::new())?.puzzles(1..4)?;
//! assert!(made[0].puzzle.to_string().starts_with("..825.1.."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod around;
mod climb;
mod dig;
mod full;
mod generator;
mod guided;
mod large_grid;
mod minimize;
mod misses;
mod obstacles;
mod pattern;
mod recipe;
mod symmetry;
#[cfg(test)]
mod tests;
mod variant;

pub use generator::{GaveUp, Generated, Generator};
pub use minimize::{minimize, minimize_one};
pub use misses::Miss;
pub use obstacles::Impossible;
pub use pattern::Pattern;
pub use recipe::Recipe;
pub use symmetry::Symmetry;
