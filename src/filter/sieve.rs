//! Records through all the conditions, the cheap ones first.

use std::sync::{Mutex, PoisonError, RwLock};

use super::conditions::Conditions;
use super::fingerprints::Fingerprints;
use super::outcome::{Condition, Outcome};
use crate::canon::{Fingerprint, Fingerprinter};
use crate::grid::{Grid, Status};
use crate::read::Record;
use crate::solve::Solver;

/// Holds records to some conditions. It remembers a hash of each puzzle that it excludes or has let pass as distinct.
#[derive(Debug)]
pub struct Filter {
    conditions: Conditions,
    solver: Solver,
    excluded: RwLock<Option<Fingerprints>>,
    seen: Mutex<Option<Fingerprints>>,
}

/// What is known of a record by itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Until it is [settled](Filter::settle), this does not say whether it is distinct.
    pub outcome: Outcome,
    /// If it had to be compared with others.
    pub fingerprint: Option<Fingerprint>,
}

/// The puzzles that have met every condition so far.
fn open<'a, 'b>(
    judgements: &'b mut [Judgement],
    records: &'a [Record],
) -> impl Iterator<Item = (&'b mut Judgement, &'a Record, &'a Grid)> {
    judgements.iter_mut().zip(records).filter_map(|(judgement, record)| {
        let is_open = judgement.outcome == Outcome::Meets && record.cannot_be_judged().is_none();
        Some((judgement, record, record.puzzle().filter(|_| is_open)?))
    })
}

impl Filter {
    /// The solver's time limit is for each puzzle.
    pub fn new(conditions: Conditions, solver: Solver) -> Self {
        Self { conditions, solver, excluded: RwLock::default(), seen: Mutex::default() }
    }

    /// The conditions that it was made with.
    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    fn fingerprints(&self, puzzles: &[&Grid]) -> Vec<Option<Fingerprint>> {
        Fingerprinter::new().of_all(self.conditions.same, &self.solver, puzzles)
    }

    /// From now on, no puzzle passes that is the same as one of these. Gives nothing for one that met the time limit,
    /// and so is not excluded.
    pub fn exclude(&self, puzzles: &[&Grid]) -> Vec<Option<Fingerprint>> {
        let prints = self.fingerprints(puzzles);
        let mut excluded = self.excluded.write().unwrap_or_else(PoisonError::into_inner);
        for print in prints.iter().flatten() {
            excluded.get_or_insert_default().insert(print.hash);
        }
        prints
    }

    /// The outcome of each record. Of puzzles that are the same, only the first that it is ever given is distinct.
    pub fn apply(&self, records: &[Record]) -> Vec<Outcome> {
        let mut judgements = self.judge(records);
        self.settle(&mut judgements);
        judgements.into_iter().map(|judgement| judgement.outcome).collect()
    }

    /// The first half of [`Filter::apply`]. It is nearly all of the work, and batches may take it in any order.
    pub fn judge(&self, records: &[Record]) -> Vec<Judgement> {
        let (conditions, excluded) = (&self.conditions, self.excluded.read().unwrap_or_else(PoisonError::into_inner));
        let glance = |record: &Record| Judgement { outcome: conditions.at_a_glance(record), fingerprint: None };
        let mut judgements: Vec<Judgement> = records.iter().map(glance).collect();
        if conditions.searches() {
            let left: Vec<&Record> = open(&mut judgements, records).map(|(_, record, _)| record).collect();
            let outcomes = conditions.by_status(&self.solver, &left);
            open(&mut judgements, records).zip(outcomes).for_each(|((own, ..), outcome)| own.outcome = outcome);
        }
        if conditions.distinct || excluded.is_some() {
            let puzzles: Vec<&Grid> = open(&mut judgements, records).map(|(.., puzzle)| puzzle).collect();
            for ((own, ..), fingerprint) in open(&mut judgements, records).zip(self.fingerprints(&puzzles)) {
                let outcome = match fingerprint.map(|print| excluded.iter().any(|set| set.contains(print.hash))) {
                    Some(true) => Outcome::Fails(Condition::NotExcluded),
                    Some(false) => Outcome::Meets,
                    None => Outcome::Undecided(Status::Timeout),
                };
                *own = Judgement { outcome, fingerprint };
            }
        }
        if conditions.takes_paths() {
            for (own, record, puzzle) in open(&mut judgements, records) {
                own.outcome = conditions.by_path(&self.solver, record, puzzle);
            }
        }
        judgements
    }

    /// The second half, which batches must take in their order: it fails those that are not distinct.
    pub fn settle(&self, judgements: &mut [Judgement]) {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        for own in judgements.iter_mut().filter(|own| self.conditions.distinct && own.outcome == Outcome::Meets) {
            if own.fingerprint.is_some_and(|print| !seen.get_or_insert_default().insert(print.hash)) {
                own.outcome = Outcome::Fails(Condition::Distinct);
            }
        }
    }
}
