//! Reading grids from text, and writing them.

mod marks;
mod read;
mod write;

pub use marks::{Highlight, push_candidates};
pub use read::{Content, Fill, Hints, Input, ReadError, Reader, Record};
pub use write::{GridStyle, push_grid, push_line, push_marked_grid};
