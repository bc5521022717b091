//! Puzzles as pages. `booklet` and `sheet` place grids, `front` sets the text before them, `drawing` and `clues` turn a grid into the marks of a
//! `page`, and `pdf`, `svg` and `png` write those out.

mod booklet;
mod canvas;
mod clues;
mod design;
mod drawing;
mod duplicates;
mod font;
mod front;
mod how_to_play;
mod kdp;
mod output;
mod page;
mod pdf;
mod png;
mod script;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod words;

pub use booklet::Booklet;
pub use design::{BookPuzzle, Design, FrontMatter, Paper};
pub use duplicates::duplicates;
pub use font::Fonts;
pub use kdp::FEWEST_BOOK_PAGES;
pub use output::Output;
pub use sheet::bare;
pub use words::Words;
