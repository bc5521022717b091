//! Deductions in plain words.

mod alternating;
mod chains;
mod eureka;
pub mod hints;
mod notation;
mod patterns;
mod rules;
mod sets;
mod steps;
mod uniqueness;

pub use eureka::eureka;
pub use notation::Paragraph;
pub use steps::describe;
