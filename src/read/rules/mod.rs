//! The rules of variants as text, wherever they stand: above a grid, after it on its line, or in a field.

mod map;
mod stated;
pub mod statement;
pub mod titles;

pub use map::labels;
pub use stated::{PROSE, Stated};
