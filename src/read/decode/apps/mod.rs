//! Other programs' own forms.

mod bars;
mod draft;
pub mod fpuzzles;
pub mod hodoku;
pub mod iss;
pub mod ksudoku;
pub mod links;
mod lz_string;
pub mod notebook;
pub mod open_sudoku;
pub mod sdk;
pub mod simple_sudoku;
pub mod solo;
mod solo_id;
pub mod sudoku_maker;
pub mod sudoku_pad;
mod sudoku_wiki;
mod values;
