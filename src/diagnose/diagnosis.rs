//! The searches that make a diagnosis.

use super::conflict::{self, Part};
use super::repair::{self, Edit, Repair};
use super::rule_repair::{self, RuleRepair};
use crate::grid::{Breach, Clash, Grid, Status};
use crate::read::Record;
use crate::solve::{Count, Engine, Solver};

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
        /// Every rule of a variant that is broken as the givens stand.
        breaches: Vec<Breach>,
        /// Without a clash or breach: givens that have no solution together, but do without any one of them.
        core: Vec<usize>,
        /// The places in [`Grid::rules`] of the rules that belong to that core.
        core_rules: Vec<usize>,
        /// If cages cover the grid and their sums do not add up: what they come to, and what they should.
        wrong_sum: Option<(u32, u32)>,
        /// Each edit of one given that leaves exactly one solution, likeliest first.
        repairs: Vec<Repair>,
        /// The same for the edits of one rule.
        rule_repairs: Vec<RuleRepair>,
        /// From [`diagnose_record`], if the givens alone have one solution: the player's entries that differ from it.
        wrong_entries: Vec<usize>,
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
        /// By cell, the digits that it has in some solution.
        possible: Vec<Vec<u8>>,
        /// Each change or move of one given that leaves exactly one solution, likeliest first.
        repairs: Vec<Repair>,
    },
}

/// Says why a puzzle has the status that `solver` gave it. The status is taken on trust.
///
/// Nothing if that needs no diagnosis, or if the searches together outlast the solver's time limit.
/// They use the fast engine, whichever was chosen.
pub fn diagnose(solver: &Solver, puzzle: &Grid, status: Status) -> Option<Diagnosis> {
    let solver = &prover(solver);
    match status {
        Status::Unsolvable if puzzle.has_marks() => diagnose_marks(solver, puzzle),
        Status::Unsolvable => diagnose_unsolvable(solver, puzzle),
        Status::Multiple => diagnose_multiple(solver, puzzle),
        _ => None,
    }
}

/// As [`diagnose`] for a record's puzzle, but a player's entries in it are blamed before any given.
pub fn diagnose_record(solver: &Solver, record: &Record, status: Status) -> Option<Diagnosis> {
    let (solver, puzzle) = (&prover(solver), record.puzzle()?);
    let mut diagnosis = diagnose(solver, puzzle, status)?;
    let Some(entries) = record.entries() else { return Some(diagnosis) };
    let is_given = |repair: &Repair| entries.values()[repair.cell] == 0;
    match &mut diagnosis {
        Diagnosis::Unsolvable { repairs, wrong_entries, .. } => {
            let outcome = solver.solve(&record.givens()?);
            match (outcome.status, outcome.solution) {
                (Status::Timeout, _) => return None,
                (Status::Unique, Some(solution)) => {
                    wrong_entries.extend(puzzle.differences(&solution).map(|(cell, _)| cell))
                }
                _ => {}
            }
            repairs.sort_by_key(|repair| (is_given(repair), !wrong_entries.contains(&repair.cell)));
        }
        Diagnosis::Multiple { repairs, .. } => repairs.sort_by_key(is_given),
        Diagnosis::RuledOut { .. } => {}
    }
    Some(diagnosis)
}

/// A solver that tells one solution from several, with one time limit for all of its searches.
fn prover(solver: &Solver) -> Solver {
    solver.engine(Engine::Fast).first(false).until(solver.deadline())
}

fn verdicts(solver: &Solver, puzzles: &[Grid]) -> Option<Vec<Status>> {
    Some(solver.check_all(puzzles)).filter(|verdicts| !verdicts.contains(&Status::Timeout))
}

/// The fault may lie in the marks, in the values, or only in the two together.
fn diagnose_marks(solver: &Solver, puzzle: &Grid) -> Option<Diagnosis> {
    let values = puzzle.with_values(puzzle.values()).with_rule_set(puzzle.rule_set().cloned());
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
    // A part is worth changing only if the others have a solution without it.
    let suspects = conflict::suspects(solver, puzzle)?;
    let edits = suspects.iter().filter_map(Part::given).flat_map(|cell| repair::edits_of(puzzle, cell));
    let repairs = likeliest_first(solver, puzzle, edits)?;
    let mut rule_repairs = Vec::new();
    for rule in suspects.iter().filter_map(Part::rule) {
        let edits = rule_repair::edits_of(puzzle, rule).collect();
        rule_repairs.extend(mending(solver, edits, |repair| repair.apply(puzzle))?);
    }
    rule_repairs.sort_by_key(|repair| repair.unlikeliness(puzzle));
    let (clashes, breaches): (Vec<Clash>, Vec<Breach>) = (puzzle.clashes().collect(), puzzle.breaches().collect());
    let is_evident = !clashes.is_empty() || !breaches.is_empty();
    let parts = if is_evident { Vec::new() } else { conflict::minimal_core(solver, puzzle, &suspects)? };
    Some(Diagnosis::Unsolvable {
        clashes,
        breaches,
        core: parts.iter().filter_map(Part::given).collect(),
        core_rules: parts.iter().filter_map(Part::rule).collect(),
        wrong_sum: rule_repair::wrong_sum(puzzle),
        repairs,
        rule_repairs,
        wrong_entries: Vec::new(),
    })
}

/// The repairs among some edits of givens.
fn likeliest_first(solver: &Solver, puzzle: &Grid, edits: impl Iterator<Item = Repair>) -> Option<Vec<Repair>> {
    let mut repairs = mending(solver, edits.collect(), |repair| repair.apply(puzzle))?;
    repairs.sort_by_cached_key(|repair| repair.unlikeliness(puzzle));
    Some(repairs)
}

/// Those of `edits` that leave exactly one solution.
fn mending<Edit: Copy>(solver: &Solver, mut edits: Vec<Edit>, apply: impl Fn(Edit) -> Grid) -> Option<Vec<Edit>> {
    let mut verdicts = verdicts(solver, &edits.iter().copied().map(apply).collect::<Vec<_>>())?.into_iter();
    edits.retain(|_| verdicts.next() == Some(Status::Unique));
    Some(edits)
}

fn diagnose_multiple(solver: &Solver, puzzle: &Grid) -> Option<Diagnosis> {
    // By cell and digit, the solutions that have it: exact up to two.
    let mut having = vec![vec![0; puzzle.shape().size() + 1]; puzzle.values().len()];
    let note = |solution: &Grid| {
        having.iter_mut().zip(solution.values()).for_each(|(counts, &digit)| counts[usize::from(digit)] += 1);
    };
    // Searches of a variant are dear, and a list spares most of them. A classic one is kept from the learner by it.
    let is_listed = puzzle.has_rules();
    let count = if is_listed { solver.list(puzzle, COUNT_CAP, note) } else { solver.count(puzzle, COUNT_CAP) };
    if count.status == Status::Timeout {
        return None;
    }
    let open = puzzle.candidates().into_iter().enumerate().filter(|&(cell, _)| puzzle.values()[cell] == 0);
    let clues: Vec<(usize, u8)> = open.flat_map(|(cell, digits)| digits.map(move |digit| (cell, digit))).collect();
    let is_unknown = |&(cell, digit): &(usize, u8)| having[cell][usize::from(digit)] < 2;
    let unknown: Vec<(usize, u8)> = clues.iter().copied().filter(is_unknown).collect();
    if count.limit_reached || !is_listed {
        let with_clue: Vec<Grid> = unknown.iter().map(|&(cell, digit)| puzzle.with_cell(cell, digit)).collect();
        for (&(cell, digit), verdict) in unknown.iter().zip(verdicts(solver, &with_clue)?) {
            having[cell][usize::from(digit)] =
                u32::from(verdict != Status::Unsolvable) + u32::from(verdict == Status::Multiple);
        }
    }
    let digits = |(counts, &given): (&Vec<u32>, &u8)| {
        (1..counts.len() as u8).filter(|&digit| digit == given || counts[usize::from(digit)] > 0).collect()
    };
    let possible: Vec<Vec<u8>> = having.iter().zip(puzzle.values()).map(digits).collect();
    let differing = (0..possible.len()).filter(|&cell| possible[cell].len() > 1).collect();
    let extra_clues = unknown.into_iter().filter(|&(cell, digit)| having[cell][usize::from(digit)] == 1).collect();
    // A removal only adds solutions, and no edit adds a clue.
    let has_enough_clues = !puzzle.is_plain() || puzzle.clues() >= puzzle.shape().fewest_clues();
    let edits = puzzle.givens().filter(|_| has_enough_clues).flat_map(|cell| repair::edits_of(puzzle, cell));
    let repairs = likeliest_first(solver, puzzle, edits.filter(|repair| repair.edit != Edit::Remove))?;
    Some(Diagnosis::Multiple { count, differing, extra_clues, possible, repairs })
}
