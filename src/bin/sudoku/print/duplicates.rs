//! Puzzles that a reader would have solved already.

use std::collections::HashSet;

use ninefold::canon::Fingerprinter;

use super::design::BookPuzzle;

/// A warning for each kind of repeat among the entries.
pub fn duplicates(entries: &[BookPuzzle]) -> Vec<String> {
    // For each entry, whether an earlier one has the same hash.
    let repeated = |hash: fn(&mut Fingerprinter, &BookPuzzle) -> u128| -> Vec<bool> {
        let (mut seen, mut fingerprinter) = (HashSet::new(), Fingerprinter::new());
        entries.iter().map(|entry| !seen.insert(hash(&mut fingerprinter, entry))).collect()
    };
    let puzzles = repeated(|own, entry| own.of(&entry.puzzle));
    let solutions = repeated(|own, entry| own.of_solution(&entry.puzzle, &entry.solution));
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
