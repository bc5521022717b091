//! Grids as text: on one line, in a frame, and as pencil marks.

mod frame;
mod line;
mod marks;
mod rules;
mod style;
mod walls;

pub use marks::{Highlight, push_candidates};
pub use style::Style;
