//! The JSON of f-puzzles, with the keys that its users' scripts add.

mod clues;
pub mod record;
