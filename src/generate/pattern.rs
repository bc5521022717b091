//! The cells that are to hold the clues.

use std::str::FromStr;

use crate::grid::{Grid, Shape};
use crate::read::ReadError;

/// In a drawing, any other character is a clue.
const BLANKS: &str = ".0_-oO·□⬜";

/// These part the boxes of a row, or start a file.
const BARS: &str = "|│┃\u{feff}";

/// The cells that are to hold a puzzle's clues. Parse it from a drawing, or take it from a puzzle.
///
/// ```
/// use ninefold::Solver;
/// use ninefold::generate::{Generator, Pattern, Recipe};
///
/// let pattern: Pattern = "x..x\n.xx.\n....\nx..x".parse()?;
/// let mut recipe = Recipe::default();
/// recipe.shape = recipe.shape_of_size(pattern.size()).unwrap();
/// recipe.pattern = Some(pattern.clone());
///
/// let made = Generator::new(recipe, 1, Solver::new())?.puzzles(1..2)?;
/// assert_eq!(Pattern::from(&made[0].puzzle), pattern);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    has_clue: Vec<bool>,
}

impl Pattern {
    /// A square of one character for clues and one of `.0_-o` for blanks, on one line or in rows, which may have a title
    /// and borders. Nothing for other text.
    pub fn from_drawing(text: &str) -> Option<Self> {
        let is_cell = |each: &char| !each.is_whitespace() && !BARS.contains(*each);
        let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().filter(is_cell).collect()).collect();
        let is_border =
            |line: &[char]| line.iter().all(|&each| "+-=".contains(each) || ('\u{2500}'..='\u{257f}').contains(&each));
        let rows_of = |size: usize| {
            let rows = lines.iter().filter(|line| line.len() == size && !is_border(line));
            Some(rows.flatten().copied().collect::<Vec<char>>()).filter(|cells| cells.len() == size * size)
        };
        let mut readings = [lines.concat()].into_iter().chain((4..=Shape::MAX_SIZE).filter_map(rows_of));
        readings.find_map(|cells| Self::from_cells(&cells))
    }

    fn from_cells(cells: &[char]) -> Option<Self> {
        let mut clues: Vec<char> = cells.iter().copied().filter(|&cell| !BLANKS.contains(cell)).collect();
        clues.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        let size = cells.len().isqrt();
        let is_drawing = size * size == cells.len() && (4..=Shape::MAX_SIZE).contains(&size) && clues.len() == 1;
        is_drawing.then(|| Self { has_clue: cells.iter().map(|&cell| !BLANKS.contains(cell)).collect() })
    }

    /// The cells of the givens of a puzzle that was read in place of a drawing.
    pub fn from_puzzle(puzzle: &Grid) -> Result<Self, ReadError> {
        // A drawing with a slip in it reads as a puzzle with `x` for blanks.
        let cause = "this is neither a drawing of a square grid nor a puzzle with givens";
        if puzzle.clues() > 0 { Ok(Self::from(puzzle)) } else { Err(ReadError::whole(cause)) }
    }

    /// The cells in a row.
    pub fn size(&self) -> usize {
        self.has_clue.len().isqrt()
    }

    pub(super) fn cells(&self) -> Vec<usize> {
        (0..self.has_clue.len()).filter(|&cell| self.has_clue[cell]).collect()
    }

    /// Whether two rows of one band, or two columns of one stack, have no clue. They could trade places in any solution.
    pub(super) fn has_twin_lines(&self, shape: Shape) -> bool {
        let (size, cells) = (self.size(), self.cells());
        let has_twins = |line_of: &dyn Fn(usize) -> usize, lines_in_a_box: usize| {
            let empty: Vec<usize> = (0..size).filter(|&line| cells.iter().all(|&cell| line_of(cell) != line)).collect();
            empty.windows(2).any(|two| two[0] / lines_in_a_box == two[1] / lines_in_a_box)
        };
        has_twins(&|cell| cell / size, shape.box_height()) || has_twins(&|cell| cell % size, shape.box_width())
    }
}

/// The cells of its givens.
impl From<&Grid> for Pattern {
    fn from(puzzle: &Grid) -> Self {
        Self { has_clue: puzzle.values().iter().map(|&value| value != 0).collect() }
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    /// A [drawing](Self::from_drawing), or a puzzle in any form.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::from_drawing(text).map_or_else(|| Self::from_puzzle(&text.parse()?), Ok)
    }
}
