//! The searches that make a diagnosis.

use super::repair::{self, Repair};
use crate::grid::{Clash, Grid, Status};
use crate::solve::{Count, Solver};

/// Solutions are counted up to this many.
pub const COUNT_CAP: u64 = 10_000;

/// What is wrong with a puzzle. Cells are counted from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// It has no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Every pair of givens that break the rules.
        clashes: Vec<Clash>,
        /// Without a clash: givens that have no solution together, but do without any one of them.
        core: Vec<usize>,
        /// Each edit of one given that leaves exactly one solution, likeliest first.
        repairs: Vec<Repair>,
    },
    /// The values have one solution, and pencil marks rule it out.
    #[non_exhaustive]
    RuledOut {
        /// Each cell whose marks lack its digit, with that digit.
        digits: Vec<(usize, u8)>,
    },
    /// It has several solutions.
    #[non_exhaustive]
    Multiple {
        /// How many, up to 10,000.
        count: Count,
        /// The cells that are not the same in all solutions.
        differing: Vec<usize>,
        /// Each cell and digit that leaves one solution when added.
        extra_clues: Vec<(usize, u8)>,
    },
}

/// Says why a puzzle has the status that `solver` gave it.
///
/// Nothing if that needs no diagnosis, or if the searches together outlast the solver's time limit.
pub fn diagnose(solver: &Solver, puzzle: &Grid, status: Status) -> Option<Diagnosis> {
    let solver = &solver.until(solver.deadline());
    match status {
        Status::Unsolvable if puzzle.has_marks() => diagnose_marks(solver, puzzle),
        Status::Unsolvable => diagnose_unsolvable(solver, puzzle),
        Status::Multiple => diagnose_multiple(solver, puzzle),
        _ => None,
    }
}

fn verdicts(solver: &Solver, puzzles: &[Grid]) -> Option<Vec<Status>> {
    Some(solver.check_all(puzzles)).filter(|verdicts| !verdicts.contains(&Status::Timeout))
}

/// The fault may lie in the marks, in the values, or only in the two together.
fn diagnose_marks(solver: &Solver, puzzle: &Grid) -> Option<Diagnosis> {
    let values = puzzle.with_values(puzzle.values());
    let outcome = solver.solve(&values);
    match (outcome.status, outcome.solution) {
        (Status::Unique, Some(solution)) => {
            let digits = solution.values().iter().copied().enumerate();
            Some(Diagnosis::RuledOut {
                digits: digits.filter(|&(cell, digit)| !puzzle.allowed(cell).has(digit)).collect(),
            })
        }
        (Status::Unsolvable, _) => diagnose_unsolvable(solver, &values),
        _ => diagnose_unsolvable(solver, puzzle),
    }
}

fn diagnose_unsolvable(solver: &Solver, puzzle: &Grid) -> Option<Diagnosis> {
    // A given is worth changing or moving only if the others have a solution without it.
    let suspects = needed_givens(solver, puzzle, &puzzle.givens().collect::<Vec<usize>>())?;
    let mut repairs: Vec<Repair> = suspects.iter().flat_map(|&cell| repair::edits_of(puzzle, cell)).collect();
    let repaired: Vec<Grid> = repairs.iter().map(|repair| repair.apply(puzzle)).collect();
    let mut verdicts = verdicts(solver, &repaired)?.into_iter();
    repairs.retain(|_| verdicts.next() == Some(Status::Unique));
    repairs.sort_by_cached_key(|repair| repair.unlikeliness(puzzle));
    let clashes: Vec<Clash> = puzzle.clashes().collect();
    let core = if clashes.is_empty() { minimal_core(solver, puzzle, &suspects)? } else { Vec::new() };
    Some(Diagnosis::Unsolvable { clashes, core, repairs })
}

/// Those of `cells` without which an unsolvable puzzle has a solution.
fn needed_givens(solver: &Solver, puzzle: &Grid, cells: &[usize]) -> Option<Vec<usize>> {
    let without: Vec<Grid> = cells.iter().map(|&cell| puzzle.with_cell(cell, 0)).collect();
    let verdicts = verdicts(solver, &without)?;
    Some(
        cells
            .iter()
            .zip(verdicts)
            .filter(|&(_, verdict)| verdict != Status::Unsolvable)
            .map(|(&cell, _)| cell)
            .collect(),
    )
}

/// Drops givens one by one while the rest stay unsolvable. Those that have least to do with the
/// suspects go first, which tends to leave a small core.
fn minimal_core(solver: &Solver, puzzle: &Grid, suspects: &[usize]) -> Option<Vec<usize>> {
    let houses = |cell: usize| puzzle.shape().houses_of(cell);
    let is_related = |cell: usize, other: usize| {
        puzzle.values()[cell] == puzzle.values()[other]
            || houses(cell).iter().any(|house| houses(other).contains(house))
    };
    let mut others: Vec<usize> = puzzle.givens().filter(|cell| !suspects.contains(cell)).collect();
    others.sort_by_cached_key(|&cell| suspects.iter().filter(|&&suspect| is_related(cell, suspect)).count());
    let mut core = puzzle.clone();
    for cell in others {
        if needed_givens(solver, &core, &[cell])?.is_empty() {
            core.set(cell, 0);
        }
    }
    Some(core.givens().collect())
}

fn diagnose_multiple(solver: &Solver, puzzle: &Grid) -> Option<Diagnosis> {
    let count = Some(solver.count(puzzle, COUNT_CAP)).filter(|count| count.status != Status::Timeout)?;
    let open = puzzle.candidates().into_iter().enumerate().filter(|&(cell, _)| puzzle.values()[cell] == 0);
    let clues: Vec<(usize, u8)> = open.flat_map(|(cell, digits)| digits.map(move |digit| (cell, digit))).collect();
    let with_clue: Vec<Grid> = clues.iter().map(|&(cell, digit)| puzzle.with_cell(cell, digit)).collect();
    let verdicts = verdicts(solver, &with_clue)?;
    let possible: Vec<((usize, u8), Status)> =
        clues.into_iter().zip(verdicts).filter(|&(_, verdict)| verdict != Status::Unsolvable).collect();
    let by_cell = possible.chunk_by(|((cell, _), _), ((next, _), _)| cell == next);
    let differing = by_cell.filter(|digits| digits.len() > 1).map(|digits| digits[0].0.0).collect();
    let extra_clues =
        possible.iter().filter(|&&(_, verdict)| verdict == Status::Unique).map(|&(clue, _)| clue).collect();
    Some(Diagnosis::Multiple { count, differing, extra_clues })
}
