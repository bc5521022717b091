//! Which of a record's grids are its puzzles.

use crate::grid::Grid;
use crate::read::record::Record;

/// Something that is a grid, or was meant to be one.
pub struct Finding {
    pub record: Record,
    /// It might have been something else all along.
    pub is_doubtful: bool,
    /// It is an item of a list of records, and so no rival of the other grids around that list.
    pub is_listed: bool,
    /// The member of its object that it came from.
    pub member: usize,
}

impl Finding {
    pub fn new(record: Record, is_doubtful: bool) -> Self {
        Self { record, is_doubtful, is_listed: false, member: 0 }
    }

    pub fn sure(record: Record) -> Self {
        Self::new(record, false)
    }

    /// Whether it is a solution: a full grid, or one that would be if its digits counted from 0.
    pub fn is_solution(&self) -> bool {
        self.record.puzzle().is_some_and(|grid| {
            let size = grid.shape().size();
            grid.clues() == size * size || grid.clues() == size * size - size && !grid.values().contains(&(size as u8))
        })
    }

    /// Whether it has more 1s than a grid can hold, and no other digit: they mark places.
    pub fn is_mask(&self) -> bool {
        let is_mask = |grid: &Grid| grid.values().iter().all(|&value| value <= 1) && grid.clues() > grid.shape().size();
        self.record.puzzle().is_some_and(is_mask)
    }

    pub fn is_puzzle_with_blanks(&self) -> bool {
        self.record.puzzle().is_some() && !self.is_solution() && !self.is_mask()
    }

    /// Whether it has all the givens of the other, as a game in progress does.
    fn goes_on_from(&self, other: &Self) -> bool {
        let grids = self.record.puzzle().zip(other.record.puzzle());
        grids.is_some_and(|(own, other)| {
            other.givens().all(|cell| own.values().get(cell) == Some(&other.values()[cell]))
        })
    }
}

/// Keeps the puzzles among the candidates from `first` on, which are those of one record.
///
/// Solutions, masks and games in progress go, but a damaged puzzle never gives way to its solution.
pub fn choose(found: &mut Vec<Finding>, first: usize) {
    if found.len() <= first + 1 {
        return;
    }
    let rank = |candidate: &Finding| match (candidate.is_doubtful, candidate.record.error()) {
        _ if candidate.is_listed => 0,
        _ if candidate.is_solution() => 3 + u8::from(candidate.is_doubtful),
        _ if candidate.is_mask() => 5,
        (false, _) => 0,
        (true, None) => 1,
        (true, Some(_)) => 2,
    };
    let best = found[first..].iter().map(rank).min().unwrap_or(0);
    let mut kept = first;
    for index in first..found.len() {
        let (earlier, candidate) = (&found[first..kept], &found[index]);
        let is_same_game = |other: &Finding| candidate.goes_on_from(other) || other.goes_on_from(candidate);
        let is_new = || {
            kept == first
                || best <= 1 && !earlier.iter().rev().take(16).any(|other| !other.is_listed && is_same_game(other))
        };
        if rank(candidate) == best && (candidate.is_listed || is_new()) {
            found.swap(kept, index);
            kept += 1;
        }
    }
    found.truncate(kept);
}

/// Drops, of the grids from `first` on, those that a program has for other uses: masks, empty boards and tables of
/// numbers. A table of regions that are no boxes becomes an error, since the program's puzzles are then jigsaws.
pub fn keep_puzzles_of_code(found: &mut Vec<Finding>, first: usize) {
    for mut candidate in found.split_off(first) {
        let Some(grid) = candidate.record.puzzle() else {
            found.extend((!candidate.is_doubtful).then_some(candidate));
            continue;
        };
        let size = grid.shape().size();
        let is_table =
            candidate.is_solution() && grid.shape().without_boxes().has_clash(grid.values()) && !grid.has_rules();
        let is_nearly_empty =
            grid.clues() < if size < 9 { size } else { 1 } && !grid.has_rules() && !(size >= 9 && grid.has_marks());
        if is_table && draws_jigsaw(grid) {
            candidate.record.refuse(
                "this table draws the regions of a jigsaw; write the puzzle with `regions:` above it, and see `rules=…`",
            );
        } else if is_nearly_empty
            || candidate.is_mask()
            || is_table && equal_pairs(grid, 1) + equal_pairs(grid, size) > size
        {
            continue;
        }
        found.push(candidate);
    }
}

/// The cells that have the value of the one so many further on.
fn equal_pairs(grid: &Grid, step: usize) -> usize {
    grid.values().iter().zip(&grid.values()[step..]).filter(|(own, other)| own == other).count()
}

/// Whether equal values lie together in regions of the grid's size that are not its boxes.
fn draws_jigsaw(grid: &Grid) -> bool {
    let (shape, values) = (grid.shape(), grid.values());
    let is_in_box = |cell: usize| values[cell] == values[shape.cell_at(shape.houses_of(cell)[2], 0)];
    equal_pairs(grid, 1).min(equal_pairs(grid, shape.size())) > values.len() / 4
        && values.iter().all(|own| values.iter().filter(|&other| other == own).count() == shape.size())
        && !(0..values.len()).all(is_in_box)
}
