//! What makes two puzzles the same, as a hash of 128 bits.

use ninefold::canon::{Minlexer, NoForm};
use ninefold::{Grid, Rule, Solver, Status};
use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Same {
    /// The same cells
    Exact,
    /// The same canonical form
    Equivalent,
    /// Equivalent solutions
    Solution,
}

#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub hash: u128,
    /// Why it is of the cells as they stand.
    pub no_form: Option<NoForm>,
    /// It is of the puzzle, since that has no single solution.
    pub lacks_solution: bool,
}

impl Same {
    /// Nothing for a puzzle whose search met the time limit.
    pub fn fingerprints(self, solver: &Solver, puzzles: &[&Grid]) -> Vec<Option<Fingerprint>> {
        let outcomes = if self == Self::Solution { solver.solve_all(puzzles.iter().copied()) } else { Vec::new() };
        let (mut outcomes, mut fingerprinter) = (outcomes.iter(), Fingerprinter::new(self));
        let fingerprint = |&puzzle: &&Grid| match outcomes.next().map(|outcome| (outcome.status, &outcome.solution)) {
            Some((Status::Timeout, _)) => None,
            Some((Status::Unique, Some(solution))) => Some(fingerprinter.of(puzzle, solution)),
            outcome => Some(Fingerprint { lacks_solution: outcome.is_some(), ..fingerprinter.of(puzzle, puzzle) }),
        };
        puzzles.iter().map(fingerprint).collect()
    }
}

pub struct Fingerprinter {
    same: Same,
    minlexer: Minlexer,
    bytes: Vec<u8>,
}

impl Fingerprinter {
    pub fn new(same: Same) -> Self {
        Self { same, minlexer: Minlexer::new(), bytes: Vec::new() }
    }

    /// `grid` is the puzzle or its solution.
    pub fn of(&mut self, puzzle: &Grid, grid: &Grid) -> Fingerprint {
        // A solution has lost its puzzle's rules, which not every transform would keep.
        let form = (self.same != Same::Exact)
            .then(|| if puzzle.has_rules() { Err(NoForm::Rules) } else { self.minlexer.form(grid) });
        let grid = if let Some(Ok(form)) = &form { &form.grid } else { grid };
        Fingerprint {
            hash: hash(grid, grid.rules(), &mut self.bytes),
            no_form: form.and_then(Result::err),
            lacks_solution: false,
        }
    }
}

/// `bytes` is room to work in.
fn hash(grid: &Grid, rules: &[Rule], bytes: &mut Vec<u8>) -> u128 {
    bytes.clear();
    bytes.extend([grid.shape().box_height() as u8, grid.shape().box_width() as u8]);
    bytes.extend_from_slice(grid.values());
    if grid.has_marks() {
        grid.write_cells(bytes);
    }
    // The order of the rules says nothing.
    let mut rules: Vec<String> = rules.iter().map(|rule| format!("\n{rule}")).collect();
    rules.sort_unstable();
    bytes.extend(rules.iter().flat_map(|rule| rule.bytes()));
    xxh3_128(bytes)
}
