//! Puzzles as pages. `booklet` and `sheet` place grids, `drawing` and `clues` turn a grid into the marks of a
//! `page`, and `pdf`, `svg` and `png` write those out.

mod booklet;
mod canvas;
mod clues;
mod crowding;
mod design;
mod drawing;
mod duplicates;
mod font;
mod legend;
mod output;
mod page;
mod pdf;
mod png;
mod sheet;
mod sign;
mod svg;
#[cfg(test)]
mod tests;

pub use booklet::{Booklet, FEWEST_BOOK_PAGES};
pub use design::{Design, Entry, Paper};
pub use duplicates::duplicates;
pub use font::Fonts;
pub use legend::undrawn;
pub use output::Output;
pub use sheet::bare;
