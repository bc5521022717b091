//! Data sets: delimited rows under a header, with the puzzle in one column.

mod header;
mod record;
mod row;

pub use header::{header, header_of_cells};
pub use record::{cut_short, row};
