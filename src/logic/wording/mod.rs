//! Deductions in plain words.

pub mod chains;
pub mod notation;
pub mod patterns;

pub use patterns::Paragraph;
