//! The searches that make a diagnosis.

use std::cmp::Reverse;

use super::combined::{self, CombinedRepair};
use super::conflict::{self, Suspect};
use super::inquiry::Inquiry;
use super::repair::{self, Edit, Repair};
use super::rule_repair::{self, RuleRepair};
use crate::grid::{Breach, Clash, Grid, Status};
use crate::read::Record;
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
        /// The edits of one rule that leave exactly one solution.
        rule_repairs: Vec<RuleRepair>,
        /// Edits that leave exactly one solution together: of one digit that is mistaken for its look-alike in several
        /// cells, and then, if no one edit will do, the 50 likeliest of two givens.
        combined_repairs: Vec<CombinedRepair>,
        /// From [`diagnose_record`], if the givens alone have one solution: the player's entries that differ from it.
        wrong_entries: Vec<usize>,
        /// The work ran out, so the core may have more than it needs, and there may be other repairs.
        is_partial: bool,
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
        /// The work ran out, so the count is a lower bound, and each list may lack some.
        is_partial: bool,
    },
}

impl Diagnosis {
    /// Whether the work ran out before every question was settled. All that it does say is true.
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Unsolvable { is_partial: true, .. } | Self::Multiple { is_partial: true, .. })
    }
}

/// Says why a puzzle has the status that `solver` gave it. The status is taken on trust. Nothing if that needs no
/// diagnosis.
///
/// It does about two seconds' work at most, counted in calls so that it is the same on every run, or else works until
/// the solver's time limit. What it has found by then is [partial](Diagnosis::is_partial). It uses the fast engine,
/// whichever was chosen.
pub fn diagnose(solver: &Solver, puzzle: &Grid, status: Status) -> Option<Diagnosis> {
    diagnose_by(&mut Inquiry::new(solver), puzzle, status)
}

pub(super) fn diagnose_by(inquiry: &mut Inquiry, puzzle: &Grid, status: Status) -> Option<Diagnosis> {
    match status {
        Status::Unsolvable if puzzle.has_marks() => Some(diagnose_marks(inquiry, puzzle)),
        Status::Unsolvable => Some(diagnose_unsolvable(inquiry, puzzle)),
        Status::Multiple => Some(diagnose_multiple(inquiry, puzzle)),
        _ => None,
    }
}

/// As [`diagnose`] for a record's puzzle, but a player's entries in it are blamed before any given.
pub fn diagnose_record(solver: &Solver, record: &Record, status: Status) -> Option<Diagnosis> {
    let (puzzle, Some(entries)) = (record.puzzle()?, record.entries()) else {
        return diagnose(solver, record.puzzle()?, status);
    };
    let inquiry = &mut Inquiry::new(solver);
    inquiry.allow_one_part_in(2);
    let solution = if status == Status::Unsolvable { inquiry.solve(&record.givens()?).1 } else { None };
    let mut diagnosis = diagnose_by(inquiry, puzzle, status)?;
    let is_given = |repair: &Repair| entries.values()[repair.cell] == 0;
    match &mut diagnosis {
        Diagnosis::Unsolvable { repairs, wrong_entries, .. } => {
            wrong_entries
                .extend(solution.iter().flat_map(|solution| puzzle.differences(solution)).map(|(cell, _)| cell));
            repairs.sort_by_key(|repair| (is_given(repair), !wrong_entries.contains(&repair.cell)));
        }
        Diagnosis::Multiple { repairs, .. } => repairs.sort_by_key(is_given),
        Diagnosis::RuledOut { .. } => {}
    }
    Some(diagnosis)
}

/// As [`diagnose`] for a grid in which a player's entries may stand among the givens, with nothing to tell them apart.
///
/// A wrong entry can be rubbed out, and the right ones then follow from the other digits. So the repairs of a digit
/// come first if it can be removed, and the sooner the more digits can be spared once it is.
pub fn diagnose_in_progress(solver: &Solver, grid: &Grid, status: Status) -> Option<Diagnosis> {
    let inquiry = &mut Inquiry::new(solver);
    let mut diagnosis = diagnose_by(inquiry, grid, status)?;
    // A symmetric pattern is a printed one, and has a slip in copying.
    if let Diagnosis::Unsolvable { repairs, .. } = &mut diagnosis
        && !repairs.iter().any(|repair| repair::is_symmetric(&repair.apply(grid)))
    {
        let mut spare_digits = vec![None; grid.values().len()];
        for removal in repairs.iter().filter(|repair| repair.edit == Edit::Remove) {
            let rest = removal.apply(grid);
            let statuses = inquiry.statuses(&rest.givens().collect::<Vec<usize>>(), 2, |cell| rest.with_cell(cell, 0));
            spare_digits[removal.cell] = Some(statuses.iter().filter(|&&own| own == Status::Unique).count());
        }
        repairs.sort_by_key(|repair| (Reverse(spare_digits[repair.cell]), repair.edit != Edit::Remove));
    }
    Some(diagnosis)
}

/// The fault may lie in the marks, in the values, or only in the two together.
fn diagnose_marks(inquiry: &mut Inquiry, puzzle: &Grid) -> Diagnosis {
    let values = puzzle.with_values(puzzle.values()).with_rule_set(puzzle.rule_set().cloned());
    inquiry.allow_one_part_in(2);
    match inquiry.solve(&values) {
        (_, Some(solution)) => {
            let digits = solution.values().iter().copied().enumerate();
            Diagnosis::RuledOut { digits: digits.filter(|&(cell, digit)| !puzzle.allowed(cell).has(digit)).collect() }
        }
        (Status::Unsolvable, _) => diagnose_unsolvable(inquiry, &values),
        _ => diagnose_unsolvable(inquiry, puzzle),
    }
}

fn diagnose_unsolvable(inquiry: &mut Inquiry, puzzle: &Grid) -> Diagnosis {
    let (clashes, breaches): (Vec<Clash>, Vec<Breach>) = (puzzle.clashes().collect(), puzzle.breaches().collect());
    let is_evident = !clashes.is_empty() || !breaches.is_empty();
    // A part is worth changing only if the others have a solution without it.
    inquiry.allow_one_part_in(3);
    let [suspects, unknown] = conflict::suspects(inquiry, puzzle);
    let parts = || suspects.iter().chain(&unknown);
    let edits: Vec<Repair> =
        parts().filter_map(Suspect::given).flat_map(|cell| repair::edits_of(puzzle, cell)).collect();
    let mut rule_edits: Vec<RuleRepair> =
        parts().filter_map(Suspect::rule).flat_map(|rule| rule_repair::edits_of(puzzle, rule)).collect();
    rule_edits.sort_by_key(|repair| repair.unlikeliness(puzzle));
    // The stages that are left share the work evenly.
    let [has_rule_edits, needs_core] = [!rule_edits.is_empty(), !is_evident].map(u64::from);
    inquiry.allow_one_part_in(1 + has_rule_edits + needs_core);
    let repairs = likeliest_first(inquiry, puzzle, edits);
    inquiry.allow_one_part_in(1 + needs_core);
    let rule_repairs = inquiry.keep(rule_edits, Status::Unique, |repair| repair.apply(puzzle));
    inquiry.allow_one_part_in(1);
    let core = if is_evident { Vec::new() } else { conflict::minimal_core(inquiry, puzzle, &suspects) };
    let core_givens: Vec<usize> = core.iter().filter_map(Suspect::given).collect();
    let evident = clashes.first().map(|clash| &clash.cells[..]).or(breaches.first().map(|breach| &breach.cells[..]));
    let is_mended = !repairs.is_empty() || !rule_repairs.is_empty();
    let combined_repairs = combined_repairs(inquiry, puzzle, evident.unwrap_or(&core_givens), is_mended);
    Diagnosis::Unsolvable {
        clashes,
        breaches,
        core: core_givens,
        core_rules: core.iter().filter_map(Suspect::rule).collect(),
        wrong_sum: rule_repair::wrong_sum(puzzle),
        repairs,
        rule_repairs,
        combined_repairs,
        wrong_entries: Vec::new(),
        is_partial: inquiry.is_partial,
    }
}

/// The repairs among some edits of givens.
fn likeliest_first(inquiry: &mut Inquiry, puzzle: &Grid, edits: Vec<Repair>) -> Vec<Repair> {
    let mut repairs = inquiry.keep(edits, Status::Unique, |repair| repair.apply(puzzle));
    repairs.sort_by_cached_key(|&repair| repair::unlikeliness(&[repair], puzzle, &repair.apply(puzzle)));
    repairs
}

/// For a puzzle that one edit does not mend. A digit that is nowhere in it may be confused throughout even so.
fn combined_repairs(inquiry: &mut Inquiry, puzzle: &Grid, conflict: &[usize], is_mended: bool) -> Vec<CombinedRepair> {
    inquiry.allow_one_part_in(2);
    let mut found = combined::confusions(inquiry, puzzle, |meant| !is_mended || !puzzle.values().contains(&meant));
    inquiry.allow_one_part_in(1);
    for pair in combined::pairs(inquiry, puzzle, if is_mended { &[] } else { conflict }) {
        if found.iter().all(|earlier| earlier.edits != pair.edits) {
            found.push(pair);
        }
    }
    found
}

fn diagnose_multiple(inquiry: &mut Inquiry, puzzle: &Grid) -> Diagnosis {
    // By cell and digit, the solutions that are known to have it.
    let mut having = vec![vec![0_u32; puzzle.shape().size() + 1]; puzzle.values().len()];
    let mut note =
        |values: &[u8]| having.iter_mut().zip(values).for_each(|(counts, &digit)| counts[usize::from(digit)] += 1);
    // A list spares most of the searches that follow. A classic 9x9 puzzle would be kept from the learner by it.
    let is_listed = puzzle.classic_values().is_none();
    inquiry.allow_one_part_in(3);
    let found = inquiry.search(&[puzzle], COUNT_CAP, u64::MAX, is_listed.then_some(&mut note)).map(|counts| counts[0]);
    let count = found.filter(|count| count.status != Status::Timeout).unwrap_or_else(|| {
        inquiry.is_partial = true;
        Count {
            status: Status::Multiple,
            solutions: found.map_or(0, |count| count.solutions).max(2),
            limit_reached: true,
        }
    });
    let open = puzzle.candidates().into_iter().enumerate().filter(|&(cell, _)| puzzle.values()[cell] == 0);
    let clues = open.flat_map(|(cell, digits)| digits.map(move |digit| (cell, digit)));
    let rare: Vec<(usize, u8)> = clues.filter(|&(cell, digit)| having[cell][usize::from(digit)] < 2).collect();
    inquiry.allow_one_part_in(2);
    let statuses = if count.limit_reached || !is_listed {
        inquiry.statuses(&rare, 2, |(cell, digit)| puzzle.with_cell(cell, digit))
    } else {
        let status = |&(cell, digit): &(usize, u8)| {
            [Status::Unsolvable, Status::Unique][having[cell][usize::from(digit)] as usize]
        };
        rare.iter().map(status).collect()
    };
    for (&(cell, digit), status) in rare.iter().zip(&statuses) {
        having[cell][usize::from(digit)] += u32::from(matches!(status, Status::Unique | Status::Multiple));
    }
    let digits = |(counts, &given): (&Vec<u32>, &u8)| {
        (1..counts.len() as u8).filter(|&digit| digit == given || counts[usize::from(digit)] > 0).collect()
    };
    let possible: Vec<Vec<u8>> = having.iter().zip(puzzle.values()).map(digits).collect();
    let differing = (0..possible.len()).filter(|&cell| possible[cell].len() > 1).collect();
    let extra_clues =
        rare.into_iter().zip(statuses).filter(|&(_, own)| own == Status::Unique).map(|(clue, _)| clue).collect();
    // A removal only adds solutions, and no edit adds a clue.
    let has_enough_clues = puzzle.has_rules() || puzzle.has_marks() || puzzle.clues() >= puzzle.shape().fewest_clues();
    let edits = puzzle.givens().filter(|_| has_enough_clues).flat_map(|cell| repair::edits_of(puzzle, cell));
    inquiry.allow_one_part_in(1);
    let repairs = likeliest_first(inquiry, puzzle, edits.filter(|repair| repair.edit != Edit::Remove).collect());
    Diagnosis::Multiple { count, differing, extra_clues, possible, repairs, is_partial: inquiry.is_partial }
}
