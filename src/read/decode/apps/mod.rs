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
mod text_form;
mod values;

use self::text_form::TextForm;

/// The forms of plain text that their first line announces. The first to take a line has it.
pub const TEXT_FORMS: &[TextForm] = &[solo::SAVED_GAME, iss::TEXT, iss::WRAPPED_LINK];
