//! The conditions that a record meets or fails by itself.

use std::ops::RangeInclusive;

use super::outcome::{Condition, Outcome};
use crate::canon::Same;
use crate::grid::{Grid, Status};
use crate::logic::{Grade, Level, Rating, Technique};
use crate::rate::{self, Order};
use crate::read::Record;
use crate::solve::Solver;
use crate::verify::verify_records;

/// What a record must meet. The default asks nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conditions {
    /// The number of filled cells.
    pub clues: Option<RangeInclusive<usize>>,
    /// The puzzle, or the record's attempt at it, must have one of these.
    pub statuses: Vec<Status>,
    /// It must have one solution, and one of these levels.
    pub levels: Vec<Level>,
    /// It must be a classic 9x9 puzzle with one solution, and have such a rating.
    pub rating: Option<RangeInclusive<Rating>>,
    /// It must have one solution, and its path must use all of these.
    pub needs: Vec<Technique>,
    /// No earlier record that passed may be the same.
    pub distinct: bool,
    /// What makes two puzzles the same.
    pub same: Same,
}

fn is_verdict(status: &Status) -> bool {
    matches!(status, Status::Correct | Status::Incomplete | Status::Wrong)
}

impl Conditions {
    /// Whether records need their [attempts](Record::attempt).
    pub fn judges_attempts(&self) -> bool {
        self.statuses.iter().any(is_verdict)
    }

    /// Whether puzzles have to be taken along a person's path, which is far slower than solving them.
    pub fn takes_paths(&self) -> bool {
        self.first_by_path().is_some()
    }

    /// Whether puzzles have to be solved.
    pub fn searches(&self) -> bool {
        !self.statuses.is_empty() || self.first_by_path().is_some()
    }

    /// The first of the conditions that take a person's path.
    fn first_by_path(&self) -> Option<Condition> {
        let conditions = [
            (!self.levels.is_empty(), Condition::Level),
            (self.rating.is_some(), Condition::Rating),
            (!self.needs.is_empty(), Condition::Needs),
        ];
        conditions.into_iter().find_map(|(is_given, condition)| is_given.then_some(condition))
    }

    /// A record with no puzzle has only its status, and fails whatever else is asked.
    pub(super) fn at_a_glance(&self, record: &Record) -> Outcome {
        match record.puzzle() {
            _ if record.cannot_be_judged().is_some() => self.without_puzzle(Status::Unreadable),
            Some(puzzle) if self.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.clues())) => {
                Outcome::Fails(Condition::Clues)
            }
            Some(_) => Outcome::Meets,
            None => self.without_puzzle(record.status_in_place()),
        }
    }

    fn without_puzzle(&self, status: Status) -> Outcome {
        let is_listed = self.statuses.contains(&status);
        match status {
            Status::Unreadable if !is_listed => Outcome::Undecided(status),
            _ if self.clues.is_some() => Outcome::Fails(Condition::Clues),
            _ if !self.statuses.is_empty() && !is_listed => Outcome::Fails(Condition::Status),
            _ => self.first_by_path().map_or(Outcome::Meets, Outcome::Fails),
        }
    }

    /// For records with puzzles. Only a unique puzzle has a path.
    pub(super) fn by_status(&self, solver: &Solver, records: &[&Record]) -> Vec<Outcome> {
        let needs_check = !self.statuses.iter().all(is_verdict) || self.first_by_path().is_some();
        let puzzles = records.iter().filter(|_| needs_check).filter_map(|record| record.puzzle());
        let mut checked = solver.check_all(puzzles).into_iter();
        let attempts: Vec<Record> =
            records.iter().filter(|_| self.judges_attempts()).map(|&record| record.clone()).collect();
        let mut verdicts = verify_records(solver, &attempts).into_iter();
        let outcome = |_| {
            let (status, verdict) = (checked.next(), verdicts.next().map(|verdict| verdict.status));
            let statuses =
                || status.into_iter().chain(verdict.filter(|own| is_verdict(own) || *own == Status::Timeout));
            let is_listed = self.statuses.is_empty() || statuses().any(|status| self.statuses.contains(&status));
            match self
                .first_by_path()
                .filter(|_| status != Some(Status::Unique))
                .or((!is_listed).then_some(Condition::Status))
            {
                None => Outcome::Meets,
                Some(_) if statuses().any(|status| status == Status::Timeout) => Outcome::Undecided(Status::Timeout),
                Some(condition) => Outcome::Fails(if is_listed { condition } else { Condition::Status }),
            }
        };
        records.iter().map(outcome).collect()
    }

    /// For a unique puzzle. The rated path decides wherever it can, as it does for `rate` and `generate`.
    pub(super) fn by_path(&self, solver: &Solver, record: &Record, puzzle: &Grid) -> Outcome {
        let (is_classic, deadline) = (puzzle.classic_values().is_some(), solver.deadline());
        let path = |order| rate::path(&solver.until(deadline), record, Status::Unique, order).expect("it is unique");
        // A path that was cut short has shown what it uses, but not what it does not, nor how hard it gets.
        let failing =
            |condition| if deadline.passed() { Outcome::Undecided(Status::Timeout) } else { Outcome::Fails(condition) };
        if self.rating.is_some() && !is_classic {
            return Outcome::Fails(Condition::Rating);
        }
        if let Some(&highest) = self.levels.iter().max() {
            match path(None).up_to_level(highest).level() {
                Level::Extreme if deadline.passed() => return Outcome::Undecided(Status::Timeout),
                level if !self.levels.contains(&level) => return Outcome::Fails(Condition::Level),
                _ => {}
            }
        }
        let (rated_needs, player_needs): (Vec<Technique>, Vec<Technique>) =
            self.needs.iter().partition(|technique| is_classic && technique.is_on_scale());
        if self.rating.is_some() || !rated_needs.is_empty() {
            let grade = self.rating.iter().fold(path(None), |path, wanted| path.up_to_rating(*wanted.end())).grade();
            match &self.rating {
                Some(_) if grade.status == Status::Stuck => return Outcome::Fails(Condition::Rating),
                Some(wanted) if grade.rating < *wanted.start() || grade.status != Status::Unique => {
                    return failing(Condition::Rating);
                }
                _ if !uses_all(&grade, &rated_needs) => return failing(Condition::Needs),
                _ => {}
            }
        }
        if player_needs.is_empty() || uses_all(&path(Some(Order::Player)).grade(), &player_needs) {
            Outcome::Meets
        } else {
            failing(Condition::Needs)
        }
    }
}

fn uses_all(grade: &Grade, needs: &[Technique]) -> bool {
    needs.iter().all(|&needed| grade.uses(needed))
}
