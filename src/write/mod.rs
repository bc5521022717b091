//! Grids as text: on one line, in a frame, and as pencil marks.

mod frame;
mod line;
mod marks;
mod style;

pub use marks::{Highlight, push_candidates};
pub use style::Style;
