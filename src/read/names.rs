//! What the names of columns, keys and attributes mean.

/// What a field is for, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// It holds the puzzle unless a field of the role above does.
    Question,
    /// Beside a solution, it is the place of the puzzle.
    LikelyPuzzle,
    Solution,
    Attempt,
    Status,
    Size,
    Box,
    Symbols,
    Rules,
    Regions,
    /// It says which kind of Sudoku this is.
    Variant,
    /// It may name a variant among other things, as a title does.
    Title,
    /// One that data sets often have, and that says nothing about the grid.
    Fact,
    Other,
}

impl Role {
    /// Letter case makes no difference.
    pub fn of(name: &[u8]) -> Self {
        let role = Self::of_lower_case(name);
        if role != Self::Other || name.len() > 16 || !name.iter().any(u8::is_ascii_uppercase) {
            return role;
        }
        Self::of_lower_case(&name.to_ascii_lowercase())
    }

    #[inline(always)]
    fn of_lower_case(name: &[u8]) -> Self {
        match name {
            b"puzzle" | b"puzzles" | b"quiz" | b"quizzes" => Self::Puzzle,
            b"question" | b"questions" => Self::Question,
            b"board" | b"grid" | b"sudoku" | b"problem" | b"input" | b"task" | b"start" => Self::LikelyPuzzle,
            b"initial" | b"givens" | b"unsolved" => Self::LikelyPuzzle,
            b"solution" | b"solutions" | b"answer" | b"answers" | b"solved" => Self::Solution,
            b"attempt" => Self::Attempt,
            b"status" => Self::Status,
            b"size" => Self::Size,
            b"box" | b"box_height" | b"box_rows" | b"box_shape" => Self::Box,
            b"symbols" => Self::Symbols,
            b"rules" => Self::Rules,
            b"regions" => Self::Regions,
            b"variant" | b"variants" => Self::Variant,
            b"type" | b"kind" | b"mode" | b"category" | b"title" | b"name" | b"description" => Self::Title,
            b"sudoku_type" | b"puzzle_type" | b"game_type" | b"ruleset" | b"instructions" => Self::Title,
            b"id" | b"index" | b"source" | b"line" | b"rating" | b"difficulty" | b"level" | b"seed" => Self::Fact,
            b"calls" | b"max_depth" | b"message" | b"author" | b"date" | b"symmetry" => Self::Fact,
            _ => Self::Other,
        }
    }

    /// Whether it bears on how the grids beside it and within its object are read.
    pub fn is_context(self) -> bool {
        matches!(self, Self::Size | Self::Box | Self::Symbols | Self::Rules | Self::Regions | Self::Variant)
    }
}

pub fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// The names under which a record has its id.
pub const ID_KEYS: &[&str] =
    &["id", "puzzle_id", "uuid", "uid", "task_id", "problem_id", "question_id", "sample_id", "idx", "index"];
/// A row of a sheet that starts with one of these is no row of its grid.
pub const TOTALS: &[&str] = &["total", "totals", "sum", "sums"];
/// In the object of one cell, these name its digit.
pub const VALUE_KEYS: &[&str] = &["value", "val", "v", "digit", "number", "num", "n"];
/// In the object of one cell, these say whether it is a given.
pub const FIXED_KEYS: &[&str] =
    &["fixed", "given", "isGiven", "is_given", "isFixed", "clue", "initial", "readonly", "locked"];
pub const ROW_KEYS: &[&str] = &["row", "rows", "r", "y", "i"];
pub const COLUMN_KEYS: &[&str] = &["col", "cols", "column", "columns", "c", "x", "j"];
