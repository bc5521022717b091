//! What makes two puzzles the same, as a hash of 128 bits.

use xxhash_rust::xxh3::xxh3_128;

use super::minlex::Minlexer;
use super::{labelling, turned};
use crate::grid::{Grid, Shape, Status};
use crate::solve::Solver;

/// What two puzzles must share to be the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Same {
    /// Their cells, boxes, pencil marks and rules.
    Exact,
    /// One is a shuffle of the other, at any size and under any rules.
    #[default]
    Equivalent,
    /// Their solutions are equivalent. A puzzle with no single solution stands for itself.
    Solution,
}

/// What [`Fingerprinter::of_all`] gives for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fingerprint {
    /// Equal for puzzles that are the same. It may change between releases, so do not store it.
    pub hash: u128,
    /// It is of the puzzle, since that has no single solution.
    pub lacks_solution: bool,
}

/// Hashes puzzles so that the same ones get the same hash. It keeps room to work in, so use one for many.
#[derive(Clone, Debug, Default)]
pub struct Fingerprinter {
    minlexer: Minlexer,
    bytes: Vec<u8>,
}

impl Fingerprinter {
    /// It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fingerprints of some puzzles, in their order. Nothing for one whose search met the solver's time limit.
    pub fn of_all(&mut self, same: Same, solver: &Solver, puzzles: &[&Grid]) -> Vec<Option<Fingerprint>> {
        let outcomes = if same == Same::Solution { solver.solve_all(puzzles.iter().copied()) } else { Vec::new() };
        let mut outcomes = outcomes.iter().map(|outcome| (outcome.status, &outcome.solution));
        let fingerprint = |&puzzle: &&Grid| {
            let (hash, lacks_solution) = match outcomes.next() {
                Some((Status::Timeout, _)) => return None,
                Some((Status::Unique, Some(solution))) => (self.of_solution(puzzle, solution), false),
                None if same == Same::Exact => (self.exact(puzzle), false),
                outcome => (self.of(puzzle), outcome.is_some()),
            };
            Some(Fingerprint { hash, lacks_solution })
        };
        puzzles.iter().map(fingerprint).collect()
    }

    /// The hash for [`Same::Equivalent`].
    pub fn of(&mut self, puzzle: &Grid) -> u128 {
        if let Some(rules) = puzzle.rule_set() {
            return turned::hash(puzzle, rules);
        }
        // The minlex form is far quicker, and a shuffle has one just if its puzzle does.
        let wide = with_wide_boxes(puzzle);
        match self.minlexer.form(wide.as_ref().unwrap_or(puzzle)) {
            Ok(form) => self.exact(&form.grid),
            Err(_) => labelling::hash(puzzle),
        }
    }

    /// The hash for [`Same::Solution`]. A variant's solution is only turned, reflected and relabelled.
    pub fn of_solution(&mut self, puzzle: &Grid, solution: &Grid) -> u128 {
        if puzzle.has_rules() { turned::hash_of_solution(solution) } else { self.of(solution) }
    }

    fn exact(&mut self, grid: &Grid) -> u128 {
        let bytes = &mut self.bytes;
        bytes.clear();
        bytes.extend([grid.shape().box_height() as u8, grid.shape().box_width() as u8]);
        bytes.extend_from_slice(grid.values());
        if grid.has_marks() {
            grid.write_cells(bytes);
        }
        // The order of the rules says nothing.
        let mut rules: Vec<String> = grid.rules().iter().map(|rule| format!("\n{rule}")).collect();
        rules.sort_unstable();
        bytes.extend(rules.iter().flat_map(|rule| rule.bytes()));
        xxh3_128(bytes)
    }
}

/// The transpose of a grid with tall boxes and no pencil marks.
fn with_wide_boxes(grid: &Grid) -> Option<Grid> {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let wide = Shape::new(shape.box_width(), shape.box_height()).filter(|wide| wide.box_width() > wide.box_height())?;
    let values: Vec<u8> = (0..size * size).map(|cell| grid.values()[cell % size * size + cell / size]).collect();
    (!grid.has_marks()).then(|| Grid::from_checked(wide, &values))
}
