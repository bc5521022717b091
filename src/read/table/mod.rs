//! Grids of any size that span lines. `ruling` cuts lines into a table of tokens, `margins`,
//! `columns` and `rows` say where grids may lie in it, and `locate` chooses among those readings.

mod block;
mod columns;
mod locate;
mod located;
mod margins;
mod no_grids;
mod reading;
mod rows;
mod ruling;
mod strays;
pub mod triples;

pub use block::{GAP, Item, parting};
pub use locate::{Extent, locate};
pub use located::Located;
