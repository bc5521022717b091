//! Which of the library's calls a job makes. One puzzle is a batch of one.

use std::num::NonZeroUsize;

use ninefold::canon::{Minlexer, shuffle};
use ninefold::diagnose::diagnose_record;
use ninefold::generate::minimize;
use ninefold::hint::{HintError, Request, Reveal, hint};
use ninefold::rate::{Explanation, NoPath, Order, paths};
use ninefold::read::Record;
use ninefold::report::{self, Fields, Origin, Subject};
use ninefold::verify::{Game, verify_records};
use ninefold::{Grid, Outcome, Solver, Status, Style};
use pyo3::prelude::*;

use crate::settings::chosen;

/// Takes one result after another.
pub trait Results: Fields {
    /// Whether it takes what only JSON has, such as a diagnosis.
    const IS_DETAILED: bool;

    /// The next result is for this copy of the record at this place.
    fn begin(&mut self, record: usize, copy: u64);
}

#[pyclass(frozen, module = "ninefold._native")]
pub enum Job {
    Solve { first: bool },
    Check { why: bool },
    Count { limit: u64 },
    Rate {},
    Explain { path: Option<String>, hint: bool },
    Hint { reveal: String, step: Option<NonZeroUsize>, full: bool, marks: bool },
    Verify {},
    Canonical {},
    Shuffle { seed: u64, copies: u64 },
    Minimize { seed: u64 },
}

/// Some records that all have puzzles.
pub struct Work<'a> {
    pub solver: Solver,
    pub records: &'a [Record],
    /// Each record's number in its input, from 1. A shuffle depends on it.
    pub numbers: &'a [u64],
    /// Kept from batch to batch, for its memory.
    pub outcomes: &'a mut Vec<Outcome>,
}

impl Work<'_> {
    fn each<T, R: Results>(
        &self,
        results: &mut R,
        found: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut R, &Record, &Grid, T),
    ) {
        for (index, ((record, puzzle), found)) in self.records.iter().zip(puzzles(self.records)).zip(found).enumerate()
        {
            results.begin(index, 1);
            answer(results, record, puzzle, found);
        }
    }

    /// For a puzzle that is not unique.
    fn diagnosed<R: Results>(&self, results: &mut R, record: &Record, puzzle: &Grid, status: Status, with_clues: bool) {
        let found = R::IS_DETAILED.then(|| diagnose_record(&self.solver, record, status)).flatten();
        let subject = Subject { puzzle, record: Some(record) };
        report::diagnosed(results, subject, status, found.as_ref().map(|found| (found, Origin::Known)), with_clues);
    }

    fn without_path(&self, results: &mut impl Results, record: &Record, puzzle: &Grid, cause: NoPath) {
        match cause {
            NoPath::Improper(status) => self.diagnosed(results, record, puzzle, status, false),
            NoPath::NotClassic => refused(results, puzzle, cause),
        }
    }
}

fn puzzles(records: &[Record]) -> impl Iterator<Item = &Grid> {
    records.iter().filter_map(Record::puzzle)
}

fn refused(results: &mut impl Results, puzzle: &Grid, cause: impl ToString) {
    report::plain(results, Some(puzzle), Status::Unreadable, Some(&cause.to_string()));
}

impl Job {
    pub fn copies(&self) -> u64 {
        if let Self::Shuffle { copies, .. } = self { *copies } else { 1 }
    }

    pub fn run<R: Results>(&self, work: Work<'_>, results: &mut R) -> PyResult<()> {
        let Work { solver, records, numbers, .. } = work;
        match *self {
            Self::Solve { first } => {
                solver.first(first).solve_into(puzzles(records), work.outcomes);
                work.each(results, work.outcomes.iter(), |results, _, puzzle, outcome| {
                    report::solved(results, puzzle, outcome, None)
                });
            }
            Self::Check { why } => {
                work.each(results, solver.check_all(puzzles(records)), |results, record, puzzle, status| match why {
                    true => work.diagnosed(results, record, puzzle, status, true),
                    false => report::checked(results, puzzle, status),
                })
            }
            Self::Count { limit } => {
                let counts = solver.count_all(puzzles(records), limit, 1);
                work.each(results, counts, |results, _, puzzle, count| report::counted(results, puzzle, count));
            }
            Self::Rate {} => {
                work.each(results, paths(&solver, records, None), |results, record, puzzle, path| match path {
                    Ok(path) => report::graded(
                        results,
                        puzzle,
                        &if R::IS_DETAILED { path.grade() } else { path.grade_by_hardest() },
                    ),
                    Err(cause) => work.without_path(results, record, puzzle, cause),
                })
            }
            Self::Explain { ref path, hint } => {
                let orders = [("rating", Order::Rating), ("player", Order::Player)];
                let order = path.as_ref().map(|name| chosen("path", name, orders)).transpose()?;
                work.each(results, paths(&solver, records, order), |results, record, puzzle, path| match path {
                    Ok(path) => {
                        let explanation = Explanation::of(path, hint);
                        report::explained(results, puzzle, &explanation);
                        results.text("text", &report::walkthrough(puzzle, &explanation, Style::default(), false));
                    }
                    Err(cause) => work.without_path(results, record, puzzle, cause),
                });
            }
            Self::Hint { ref reveal, step, full, marks } => {
                let reveals = [("nudge", Reveal::Nudge), ("pattern", Reveal::Pattern), ("answer", Reveal::Answer)];
                let request =
                    Request::default().reveal(chosen("reveal", reveal, reveals)?).step(step).full(full).marks(marks);
                work.each(results, records, |results, record, puzzle, _| {
                    hinted(results, &solver, record, puzzle, request)
                });
            }
            Self::Verify {} => {
                work.each(results, verify_records(&solver, records), |results, record, puzzle, verdict| {
                    match record.cannot_be_judged() {
                        Some(cause) => refused(results, puzzle, cause),
                        None => report::verified(
                            results,
                            record,
                            &verdict,
                            report::verdict_remark(record, &verdict, None).as_deref(),
                        ),
                    }
                })
            }
            Self::Canonical {} => {
                let mut minlexer = Minlexer::new();
                work.each(results, records, |results, _, puzzle, _| match minlexer.form(puzzle) {
                    Ok(form) => report::converted(results, &form.grid, Some(form.automorphisms)),
                    Err(cause) => refused(results, puzzle, cause),
                });
            }
            Self::Shuffle { seed, copies } => {
                for (index, (puzzle, &number)) in puzzles(records).zip(numbers).enumerate() {
                    for copy in 1..=copies {
                        results.begin(index, copy);
                        report::converted(results, &shuffle(puzzle, seed, number, copy), None);
                    }
                }
            }
            Self::Minimize { seed } => {
                let minimal = minimize(&solver, numbers.iter().copied().zip(puzzles(records)), seed);
                work.each(results, minimal, |results, _, puzzle, minimal| match minimal {
                    Ok(minimal) => report::converted(results, &minimal, None),
                    Err(status) => {
                        report::plain(results, Some(puzzle), status, report::remark(puzzle, status).as_deref())
                    }
                });
            }
        }
        Ok(())
    }
}

fn hinted(results: &mut impl Results, solver: &Solver, record: &Record, puzzle: &Grid, request: Request) {
    let Some(game) = Game::of(solver, record) else {
        return refused(results, puzzle, report::no_game(record, None));
    };
    match hint(solver, &game, request) {
        Ok(hint) => report::hinted(results, puzzle, &hint),
        Err(HintError::Improper(status)) => {
            let (origin, subject) = (Origin::of(record), Subject { puzzle: &game.puzzle, record: Some(record) });
            let found = origin.diagnose(solver, &game.puzzle, status);
            report::diagnosed(results, subject, status, found.as_ref().map(|found| (found, origin)), false);
        }
        Err(cause) => refused(results, puzzle, cause),
    }
}
