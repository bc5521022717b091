//! Puzzles from photos, screenshots and PDF files.
//!
//! `vision` finds the grids in a page's pixels and says what each cell looks like. `roles` tells givens from entries,
//! `choice` lets the solver choose among the likely readings, and `reading` puts it all together.

mod cells;
mod choice;
mod cover;
mod error;
mod image;
mod limits;
mod page;
mod pdf;
mod reading;
mod roles;
mod variants;
mod vision;

pub use page::{Page, pages};
pub use reading::{KnownLayout, Reading, ReadingFlaw};
