//! Puzzles as pages. `booklet` and `sheet` place grids, `drawing` and `clues` turn a grid into the marks of a
//! `page`, and `pdf`, `svg` and `png` write those out.

mod booklet;
mod canvas;
mod clues;
mod design;
mod drawing;
mod font;
mod legend;
mod output;
mod page;
mod pdf;
mod png;
mod repeats;
mod sheet;
mod sign;
mod svg;
#[cfg(test)]
mod tests;

pub use booklet::{Booklet, FEWEST_BOOK_PAGES};
pub use design::{Design, Entry, Paper};
pub use font::Fonts;
pub use output::Output;
pub use repeats::repeats;
pub use sheet::bare;
