//! The symmetries that a puzzle's pattern of clues can have.

use std::fmt;

use crate::grid::Shape;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left to right.
    Mirror,
    /// About the diagonal from the top left.
    Diagonal,
    /// All rotations and reflections.
    Full,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Diagonal, Self::Full];

    /// The name that `--symmetry` takes.
    pub fn name(self) -> &'static str {
        ["none", "rotate180", "rotate90", "mirror", "diagonal", "full"][self as usize]
    }

    /// The groups of cells that are all clues or all blank, by their first cell.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let size = shape.size();
        let orbit = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            let (flipped_row, flipped_column) = (size - 1 - row, size - 1 - column);
            let turns = [(row, column), (flipped_row, flipped_column), (column, flipped_row), (flipped_column, row)];
            let images = match self {
                Self::None => turns[..1].to_vec(),
                Self::Rotate180 => turns[..2].to_vec(),
                Self::Rotate90 => turns.to_vec(),
                Self::Mirror => vec![(row, column), (row, flipped_column)],
                Self::Diagonal => vec![(row, column), (column, row)],
                Self::Full => [turns, turns.map(|(row, column)| (column, row))].concat(),
            };
            let mut cells: Vec<usize> = images.into_iter().map(|(row, column)| row * size + column).collect();
            cells.sort_unstable();
            cells.dedup();
            Some(cells).filter(|cells| cells[0] == cell)
        };
        (0..shape.cell_count()).filter_map(orbit).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
