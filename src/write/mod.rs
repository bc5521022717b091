//! Grids as text: on one line, in a frame, as pencil marks, and as a link.

mod candidates;
mod clues;
mod frame;
mod layout;
pub mod legend;
mod line;
mod link;
mod marks;
mod rules;
mod sketches;
mod style;
#[cfg(test)]
mod tests;
mod walls;

pub use candidates::{Highlight, push_candidates};
pub use link::LinkError;
pub use style::Style;
