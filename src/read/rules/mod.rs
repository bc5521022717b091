//! The rules of variants as text, wherever they stand: above a grid, after it on its line, or in a field.

pub mod keys;
mod map;
pub mod remark;
pub mod spelling;
mod stated;
mod stated_layout;
pub mod statement;
pub mod titles;

pub use map::{is_evident as is_evident_map, labels};
pub use stated::Stated;
pub use stated_layout::StatedLayout;
