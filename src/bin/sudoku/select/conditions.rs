//! The conditions that a record meets or fails by itself.

use std::ops::RangeInclusive;

use ninefold::logic::{Grade, Level, Path, Rating, Technique};
use ninefold::read::Record;
use ninefold::verify::verify_records;
use ninefold::{Grid, Shape, Solver, Status};

use super::fate::{Fate, Flag};
use crate::clock::Clock;
use crate::options::{one_of, range};
use crate::player::player_path;
use crate::report::status_in_place;
use crate::technique_name::TechniqueName;

/// Those of `check`, and then those of `verify`.
const STATUSES: &[Status] = &[
    Status::Unique,
    Status::Multiple,
    Status::Unsolvable,
    Status::Timeout,
    Status::Unreadable,
    Status::Correct,
    Status::Incomplete,
    Status::Wrong,
];

#[derive(clap::Args)]
pub struct Conditions {
    /// Pass those to which `check` or `verify` gives one of these statuses
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(STATUSES, Status::word))]
    status: Vec<Status>,

    /// Pass those with this many clues
    #[arg(long, value_name = "N|MIN-MAX", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// Pass the classic 9x9 puzzles with this rating, such as 4.2 or 7.0-7.5
    #[arg(long, value_name = "R|MIN-MAX", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Pass those of this level, or of any in a list
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name))]
    difficulty: Vec<Level>,

    /// Pass those whose path uses this technique, such as x-wing; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_parser = TechniqueName, hide_possible_values = true)]
    needs: Vec<Technique>,
}

fn is_verdict(status: &Status) -> bool {
    matches!(status, Status::Correct | Status::Incomplete | Status::Wrong)
}

impl Conditions {
    pub fn judges_attempts(&self) -> bool {
        self.status.iter().any(is_verdict)
    }

    pub fn searches(&self) -> bool {
        !self.status.is_empty() || self.path_flag().is_some()
    }

    /// The first of the conditions that take a person's path.
    pub fn path_flag(&self) -> Option<Flag> {
        let flags = [
            (!self.difficulty.is_empty(), Flag::Difficulty),
            (self.rating.is_some(), Flag::Rating),
            (!self.needs.is_empty(), Flag::Needs),
        ];
        flags.into_iter().find_map(|(is_given, flag)| is_given.then_some(flag))
    }

    /// A record with no puzzle has only its status, and fails whatever else is asked.
    pub fn at_a_glance(&self, record: &Record) -> Fate {
        match record.puzzle() {
            Some(puzzle) if self.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.clues())) => {
                Fate::Fails(Flag::Clues)
            }
            Some(_) => Fate::Meets,
            None => self.without_puzzle(status_in_place(record)),
        }
    }

    pub fn without_puzzle(&self, status: Status) -> Fate {
        let is_listed = self.status.contains(&status);
        match status {
            Status::Unreadable if !is_listed => Fate::Undecided(status),
            _ if self.clues.is_some() => Fate::Fails(Flag::Clues),
            _ if !self.status.is_empty() && !is_listed => Fate::Fails(Flag::Status),
            _ => self.path_flag().map_or(Fate::Meets, Fate::Fails),
        }
    }

    /// For records with puzzles. Only a unique puzzle has a path.
    pub fn by_status(&self, solver: &Solver, records: &[&Record]) -> Vec<Fate> {
        let needs_check = !self.status.iter().all(is_verdict) || self.path_flag().is_some();
        let puzzles = records.iter().filter(|_| needs_check).filter_map(|record| record.puzzle());
        let mut checked = solver.check_all(puzzles).into_iter();
        let attempts: Vec<Record> =
            records.iter().filter(|_| self.judges_attempts()).map(|&record| record.clone()).collect();
        let mut verdicts = verify_records(solver, &attempts).into_iter();
        let fate = |_| {
            let (status, verdict) = (checked.next(), verdicts.next().map(|verdict| verdict.status));
            let statuses =
                || status.into_iter().chain(verdict.filter(|own| is_verdict(own) || *own == Status::Timeout));
            let is_listed = self.status.is_empty() || statuses().any(|status| self.status.contains(&status));
            match self.path_flag().filter(|_| status != Some(Status::Unique)).or((!is_listed).then_some(Flag::Status)) {
                None => Fate::Meets,
                Some(_) if statuses().any(|status| status == Status::Timeout) => Fate::Undecided(Status::Timeout),
                Some(flag) => Fate::Fails(if is_listed { flag } else { Flag::Status }),
            }
        };
        records.iter().map(fate).collect()
    }

    /// For a unique puzzle. The rated path decides wherever it can, as it does for `rate` and `generate`.
    pub fn by_path(&self, solver: &Solver, clock: Clock, record: &Record, puzzle: &Grid) -> Fate {
        let is_classic = is_classic(puzzle);
        let player = || player_path(solver, record, puzzle).timeout(clock.left());
        let usual = || Path::new(puzzle).map_or_else(player, |path| path.timeout(clock.left()));
        // A path that was cut short has shown what it uses, but not what it does not, nor how hard it gets.
        let failing =
            |flag: Flag| if clock.has_run_out() { Fate::Undecided(Status::Timeout) } else { Fate::Fails(flag) };
        if self.rating.is_some() && !is_classic {
            return Fate::Fails(Flag::Rating);
        }
        if let Some(&highest) = self.difficulty.iter().max() {
            match usual().up_to_level(highest).level() {
                Level::Extreme if clock.has_run_out() => return Fate::Undecided(Status::Timeout),
                level if !self.difficulty.contains(&level) => return Fate::Fails(Flag::Difficulty),
                _ => {}
            }
        }
        let (rated_needs, player_needs): (Vec<Technique>, Vec<Technique>) =
            self.needs.iter().partition(|technique| is_classic && technique.is_on_scale());
        if self.rating.is_some() || !rated_needs.is_empty() {
            let grade = self.rating.iter().fold(usual(), |path, wanted| path.up_to_rating(*wanted.end())).grade();
            match &self.rating {
                Some(_) if grade.status == Status::Stuck => return Fate::Fails(Flag::Rating),
                Some(wanted) if grade.rating < *wanted.start() || grade.status != Status::Unique => {
                    return failing(Flag::Rating);
                }
                _ if !uses_all(&grade, &rated_needs) => return failing(Flag::Needs),
                _ => {}
            }
        }
        if player_needs.is_empty() || uses_all(&player().grade(), &player_needs) {
            Fate::Meets
        } else {
            failing(Flag::Needs)
        }
    }

    /// Whether `--rating` is asked of a puzzle that the scale is not for.
    pub fn cannot_rate(&self, puzzle: &Grid) -> bool {
        self.rating.is_some() && !is_classic(puzzle)
    }
}

/// Whether the rating scale is for it.
fn is_classic(puzzle: &Grid) -> bool {
    puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules()
}

fn uses_all(grade: &Grade, needs: &[Technique]) -> bool {
    needs.iter().all(|&needed| grade.uses(needed))
}
