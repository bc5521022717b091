//! Programs' own encodings, which give records directly.

pub mod dimacs;
pub mod hodoku;
pub mod ksudoku;
pub mod open_sudoku;
pub mod sdk;
pub mod simple_sudoku;
pub mod solo;
pub mod sukaku;
