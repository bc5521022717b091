//! Grids as text: on one line, in a frame, as pencil marks, and as a link.

mod clues;
mod frame;
mod line;
mod link;
mod marks;
mod rules;
mod sketches;
mod style;
mod walls;

pub use link::LinkError;
pub use marks::{Highlight, push_candidates};
pub use style::Style;
