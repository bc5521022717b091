//! Puzzles that a reader would have solved already.

use std::collections::HashSet;

use ninefold::Grid;
use ninefold::canon::Minlexer;

use super::design::Entry;

/// A warning for each kind of repeat among the entries.
pub fn repeats(entries: &[Entry]) -> Vec<String> {
    let mut minlexer = Minlexer::new();
    let mut count = |grids: &mut dyn Iterator<Item = &Grid>| {
        let mut seen = HashSet::new();
        let mut form = |grid: &Grid| minlexer.form(grid).map_or_else(|_| grid.clone(), |form| form.grid);
        grids.filter(|grid| !seen.insert(form(grid))).count()
    };
    let same = count(&mut entries.iter().map(|entry| &entry.puzzle));
    // Smaller grids have too few different solutions for a shared one to tell.
    let large = entries.iter().filter(|entry| entry.puzzle.shape().size() >= 9);
    let shared = count(&mut large.map(|entry| &entry.solution));
    let kinds = [
        (same, "the same as an earlier one but for turning and relabelling", "--distinct"),
        (
            if shared > same { shared } else { 0 },
            "built on the same solution as an earlier one",
            "--distinct --same solution",
        ),
    ];
    let warning = |(count, fault, flags): (usize, &str, &str)| {
        let subject = if count == 1 { "1 puzzle is".to_owned() } else { format!("{count} puzzles are") };
        format!("{subject} {fault}; `sudoku filter {flags}` removes such puzzles")
    };
    kinds.into_iter().filter(|&(count, ..)| count > 0).map(warning).collect()
}
