//! From pixels to what each cell of each grid looks like. It knows nothing of Sudoku's rules.
//!
//! The program in `examples/train` shares these files, so they import nothing from the rest of the crate.

pub mod find;
pub mod frame;
pub mod glance;
pub mod lattice;
mod lines;
pub mod network;
pub mod patch;
pub mod pixels;
pub mod point;
mod seeds;

/// The value that has this share of the others below it. There must be one.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let place = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(place, f32::total_cmp).1
}
