//! Puzzles that a reader would have solved already.

use ninefold::Grid;

use super::design::Entry;
use crate::select::{Fingerprinter, Fingerprints, Same};

/// A warning for each kind of repeat among the entries.
pub fn duplicates(entries: &[Entry]) -> Vec<String> {
    // For each entry, whether an earlier one has the same of some grid.
    let repeated = |part: fn(&Entry) -> &Grid| -> Vec<bool> {
        let (mut seen, mut fingerprinter) = (Fingerprints::default(), Fingerprinter::new(Same::Equivalent));
        entries.iter().map(|entry| !seen.insert(fingerprinter.of(&entry.puzzle, part(entry)).hash)).collect()
    };
    let (puzzles, solutions) = (repeated(|entry| &entry.puzzle), repeated(|entry| &entry.solution));
    // Smaller grids have too few different solutions for a shared one to tell.
    let shared = (0..entries.len())
        .filter(|&index| solutions[index] && !puzzles[index] && entries[index].puzzle.shape().size() >= 9);
    let kinds = [
        (
            puzzles.iter().filter(|&&is_repeat| is_repeat).count(),
            "the same as an earlier one but for turning and relabelling",
            "--distinct",
        ),
        (shared.count(), "built on the same solution as an earlier one", "--distinct --same solution"),
    ];
    let warning = |(count, fault, flags): (usize, &str, &str)| {
        let subject = if count == 1 { "1 puzzle is".to_owned() } else { format!("{count} puzzles are") };
        format!("{subject} {fault}; `sudoku filter {flags}` removes such puzzles")
    };
    kinds.into_iter().filter(|&(count, ..)| count > 0).map(warning).collect()
}
