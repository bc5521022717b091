//! Programs' own encodings, which give records directly.

pub mod dimacs;
pub mod fpuzzles;
pub mod hodoku;
pub mod ksudoku;
pub mod links;
mod lz_string;
pub mod open_sudoku;
pub mod sdk;
pub mod simple_sudoku;
pub mod solo;
mod solo_id;
pub mod sukaku;
