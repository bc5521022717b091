//! What the names of columns, keys and attributes mean.

use super::line::unquote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Puzzle,
    Solution,
    Status,
    Box,
    Symbols,
    Rules,
    Other,
}

const NAMES: &[(Name, &[&str])] = &[
    (Name::Puzzle, &["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"]),
    (Name::Solution, &["solution", "solutions", "answer", "answers", "solved"]),
    (Name::Status, &["status"]),
    (Name::Box, &["box"]),
    (Name::Symbols, &["symbols"]),
    (Name::Rules, &["rules"]),
];

pub fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

impl Name {
    /// `field` is the name that the user gave for the puzzle's, which no other then has.
    pub fn of(name: &[u8], field: Option<&str>) -> Self {
        let name = unquote(name);
        match (NAMES.iter().find(|(_, names)| is_one_of(name, names)), field) {
            (_, Some(field)) if is_one_of(name, &[field]) => Self::Puzzle,
            (Some((Self::Puzzle, _)), Some(_)) | (None, _) => Self::Other,
            (Some(&(meaning, _)), _) => meaning,
        }
    }
}

/// Beside a solution, these name its puzzle.
pub const LIKELY_PUZZLE: &[&str] =
    &["board", "grid", "sudoku", "problem", "input", "task", "start", "initial", "givens", "unsolved"];

/// In the object of one cell: its digit, and whether that is a given.
pub const VALUE_KEYS: &[&str] = &["value", "val", "v", "digit", "number", "num", "n"];
pub const FIXED_KEYS: &[&str] =
    &["fixed", "given", "isGiven", "is_given", "isFixed", "clue", "initial", "readonly", "locked"];
