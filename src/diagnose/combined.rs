//! Repairs that take several edits: two slips, or one digit that is mistaken for its look-alike throughout.

use super::inquiry::Inquiry;
use super::repair::{self, Edit, LOOK_ALIKES, Repair};
use crate::grid::{Digits, Grid, Status};

/// A minimal puzzle has hundreds of pairs that mend it, and only the likeliest are of use.
const MOST_PAIRS: usize = 50;

/// This many solutions are looked at for the cells in which a digit was mistaken.
const MOST_SOLUTIONS: u64 = 16;

/// Edits that together leave exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CombinedRepair {
    /// Two or more, in reading order.
    pub edits: Vec<Repair>,
    /// If they all change one digit to its look-alike: the digit that was written, and the one that was meant.
    pub confusion: Option<(u8, u8)>,
}

impl CombinedRepair {
    /// The mended puzzle.
    ///
    /// # Panics
    ///
    /// It may, if `puzzle` is not the one that was diagnosed.
    pub fn apply(&self, puzzle: &Grid) -> Grid {
        applied(&self.edits, puzzle)
    }
}

fn applied(edits: &[Repair], puzzle: &Grid) -> Grid {
    edits.iter().fold(puzzle.clone(), |grid, edit| edit.apply(&grid))
}

/// The repairs that mend one digit throughout, the fewest edits first. `may_be_meant` says which digits to try.
pub fn confusions(inquiry: &mut Inquiry, puzzle: &Grid, may_be_meant: impl Fn(u8) -> bool) -> Vec<CombinedRepair> {
    let (values, mut found) = (puzzle.values(), Vec::new());
    let pairs = LOOK_ALIKES.into_iter().flat_map(|[one, other]| [(one, other), (other, one)]);
    for (written, meant) in pairs.filter(|&(one, other)| usize::from(one.max(other)) <= puzzle.shape().size()) {
        let cells: Vec<usize> = puzzle.givens().filter(|&cell| values[cell] == written).collect();
        if cells.len() < 2 || !may_be_meant(meant) {
            continue;
        }
        let either = Digits::of(written) | Digits::of(meant);
        let marks = (0..values.len()).map(|cell| if values[cell] == written { either } else { puzzle.allowed(cell) });
        let open = cells.iter().fold(puzzle.clone(), |grid, &cell| grid.with_cell(cell, 0)).with_marks(marks.collect());
        let mut note = |solution: &[u8]| {
            let mistaken = cells.iter().filter(|&&cell| solution[cell] == meant);
            let edits: Vec<Repair> = mistaken.map(|&cell| Repair { cell, edit: Edit::Change(meant) }).collect();
            let repair = CombinedRepair { edits, confusion: Some((written, meant)) };
            if repair.edits.len() > 1 && !found.contains(&repair) {
                found.push(repair);
            }
        };
        if !open.is_broken() && inquiry.statuses(&[()], 1, |()| open.clone()) == [Status::Solved] {
            inquiry.search(&[&open], MOST_SOLUTIONS, u64::MAX, Some(&mut note));
        }
    }
    let mut found = inquiry.keep(found, Status::Unique, |repair| repair.apply(puzzle));
    found.sort_by_key(|repair| (repair.confusion.map(|(_, meant)| values.contains(&meant)), repair.edits.len()));
    found
}

/// The likeliest first. One edit of any pair must be among `conflict`, some givens that cannot all be right.
pub fn pairs(inquiry: &mut Inquiry, puzzle: &Grid, conflict: &[usize]) -> Vec<CombinedRepair> {
    let removal = |cell: usize| Repair { cell, edit: Edit::Remove };
    let partners = |&first: &usize| {
        let others = puzzle.givens().filter(move |other| *other > first || !conflict.contains(other));
        others.map(move |other| [removal(first), removal(other)])
    };
    // An edit asks more than a removal does, so each stage tries only what the last has left with a solution.
    let mut pairs: Vec<[Repair; 2]> = conflict.iter().flat_map(partners).collect();
    for _ in 0..2 {
        let solvable = inquiry.keep(pairs, Status::Solved, |pair| applied(pair, puzzle));
        let edited = |[open, other]: [Repair; 2]| repair::edits_of(puzzle, open.cell).map(move |edit| [other, edit]);
        pairs = solvable.into_iter().flat_map(edited).collect();
    }
    pairs.retain(|[one, other]| !matches!(one.edit, Edit::Move(_)) || one.edit != other.edit);
    let mut pairs = inquiry.keep(pairs, Status::Unique, |pair| applied(pair, puzzle));
    pairs.sort_by_cached_key(|pair| repair::unlikeliness(pair, puzzle, &applied(pair, puzzle)));
    let combined = |mut edits: [Repair; 2]| {
        edits.sort_by_key(|edit| edit.cell);
        CombinedRepair { edits: edits.into(), confusion: None }
    };
    pairs.into_iter().take(MOST_PAIRS).map(combined).collect()
}
