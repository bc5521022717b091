//! One-cell edits that might undo a slip in copying, and how likely each slip is.

use crate::grid::Grid;

/// Digits that are easily taken for each other in print or handwriting.
pub const LOOK_ALIKES: [[u8; 2]; 9] = [[1, 7], [2, 7], [3, 5], [3, 8], [4, 9], [5, 6], [6, 8], [6, 9], [8, 9]];

/// An edit of one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The given's cell.
    pub cell: usize,
    /// What to do with it.
    pub edit: Edit,
}

/// What a [`Repair`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// To this digit.
    Change(u8),
    /// To this empty cell, beside, above or below.
    Move(usize),
    /// Leave the cell empty.
    Remove,
}

pub fn edits_of(puzzle: &Grid, cell: usize) -> impl Iterator<Item = Repair> {
    let size = puzzle.shape().size();
    let changes = (1..=size as u8).filter(move |&digit| digit != puzzle.values()[cell]).map(Edit::Change);
    let (row, column) = (cell / size, cell % size);
    let neighbours = [
        (column > 0).then(|| cell - 1),
        (column + 1 < size).then(|| cell + 1),
        (row > 0).then(|| cell - size),
        (row + 1 < size).then(|| cell + size),
    ];
    let moves = neighbours.into_iter().flatten().filter(|&neighbour| puzzle.values()[neighbour] == 0).map(Edit::Move);
    changes.chain(moves).chain([Edit::Remove]).map(move |edit| Repair { cell, edit })
}

impl Repair {
    /// The mended puzzle.
    ///
    /// # Panics
    ///
    /// It may, if `puzzle` is not the one that was diagnosed.
    pub fn apply(self, puzzle: &Grid) -> Grid {
        match self.edit {
            Edit::Change(digit) => puzzle.with_cell(self.cell, digit),
            Edit::Move(to) => puzzle.with_cell(self.cell, 0).with_cell(to, puzzle.values()[self.cell]),
            Edit::Remove => puzzle.with_cell(self.cell, 0),
        }
    }

    /// The commoner slips are less: a similar digit or the next key, then a shift along a row.
    fn rarity(self, puzzle: &Grid) -> usize {
        let written = puzzle.values()[self.cell];
        match self.edit {
            Edit::Change(digit)
                if digit.abs_diff(written) == 1 || LOOK_ALIKES.contains(&[digit.min(written), digit.max(written)]) =>
            {
                0
            }
            Edit::Move(to) if to.abs_diff(self.cell) == 1 => 1,
            Edit::Change(_) => 2,
            Edit::Move(_) => 3,
            Edit::Remove => 4,
        }
    }
}

/// Published puzzles are mostly symmetric, so edits that leave a symmetric pattern come first, and then the commoner slips.
pub fn unlikeliness(edits: &[Repair], puzzle: &Grid, mended: &Grid) -> (bool, usize) {
    (!is_symmetric(mended), edits.iter().map(|edit| edit.rarity(puzzle)).sum())
}

pub fn is_symmetric(puzzle: &Grid) -> bool {
    let (size, values) = (puzzle.shape().size(), puzzle.values());
    let keeps_pattern = |image: &dyn Fn(usize) -> usize| puzzle.givens().all(|cell| values[image(cell)] != 0);
    keeps_pattern(&|cell| values.len() - 1 - cell)
        || keeps_pattern(&|cell| cell - cell % size + (size - 1 - cell % size))
        || keeps_pattern(&|cell| cell % size * size + cell / size)
}
