//! The fields of solutions, counts, and puzzles that were made or changed.

use std::time::Duration;

use super::diagnosis::remark;
use super::fields::{Fields, end, start};
use crate::generate::Generated;
use crate::grid::{Grid, Status};
use crate::solve::{Count, Estimate, Outcome};

/// The fields of `solve`.
#[inline]
pub fn solved(fields: &mut impl Fields, puzzle: &Grid, outcome: &Outcome, elapsed: Option<Duration>) {
    start(fields, puzzle, outcome.status);
    outcome.solution.iter().for_each(|solution| fields.grid("solution", solution));
    fields.number("calls", outcome.calls);
    fields.number("max_depth", outcome.max_depth.into());
    outcome.iterations.into_iter().for_each(|iterations| fields.number("iterations", iterations.into()));
    elapsed.into_iter().for_each(|elapsed| fields.number("elapsed_us", elapsed.as_micros() as u64));
    outcome.remaining.iter().for_each(|remaining| fields.nested("candidates", || remaining.to_string().into()));
    end(fields, puzzle, remark(puzzle, outcome.status).as_deref());
}

/// The fields of `check`.
#[inline]
pub fn checked(fields: &mut impl Fields, puzzle: &Grid, status: Status) {
    start(fields, puzzle, status);
    fields.number("clues", puzzle.clues() as u64);
    end(fields, puzzle, remark(puzzle, status).as_deref());
}

fn push_count(fields: &mut impl Fields, solutions: u64, limit_reached: bool) {
    fields.number("count", solutions);
    fields.flag("limit_reached", limit_reached);
}

/// The fields of `count`.
pub fn counted(fields: &mut impl Fields, puzzle: &Grid, count: Count) {
    start(fields, puzzle, count.status);
    if count.status != Status::Timeout {
        push_count(fields, count.solutions, count.limit_reached);
    }
    end(fields, puzzle, remark(puzzle, count.status).filter(|_| count.status != Status::Multiple).as_deref());
}

/// The fields of one solution in a list, with the whole count if that is known beforehand.
pub fn listed(fields: &mut impl Fields, puzzle: &Grid, status: Status, count: Option<Count>, solution: &Grid) {
    start(fields, puzzle, status);
    count.into_iter().for_each(|count| push_count(fields, count.solutions, count.limit_reached));
    fields.grid("solution", solution);
    end(fields, puzzle, None);
}

/// What an estimate needs said about it.
pub fn estimate_remark(puzzle: &Grid, found: &Estimate) -> Option<String> {
    const ROUGH: &str = "this estimate is too rough for an interval; the count may be well above it";
    match found.status {
        Status::Stuck => Some("no estimate, since too few random tries reached a solution".to_owned()),
        Status::Multiple => found.is_rough().then(|| ROUGH.to_owned()),
        status => remark(puzzle, status),
    }
}

/// The fields of an estimated count.
pub fn estimated(fields: &mut impl Fields, puzzle: &Grid, found: &Estimate) {
    start(fields, puzzle, found.status);
    found.exact.into_iter().for_each(|count| push_count(fields, count, false));
    end(fields, puzzle, estimate_remark(puzzle, found).as_deref());
    let known = match found.status {
        Status::Timeout | Status::Stuck => 0,
        _ if found.is_rough() => 1,
        _ => 3,
    };
    for (name, number) in
        [("estimate", found.estimate), ("low", found.low), ("high", found.high)].into_iter().take(known)
    {
        fields.decimal(name, &found.exact.map_or_else(|| format!("{number:.4}"), |count| count.to_string()));
    }
}

/// The fields of `convert`. A canonical form comes with its automorphisms.
#[inline]
pub fn converted(fields: &mut impl Fields, puzzle: &Grid, automorphisms: Option<u64>) {
    start(fields, puzzle, Status::Read);
    automorphisms.into_iter().for_each(|count| fields.nested("automorphisms", || count.into()));
    end(fields, puzzle, None);
}

/// The fields of `generate`.
pub fn generated(fields: &mut impl Fields, generated: &Generated, seed: u64) {
    let Generated { index, puzzle, solution, grade } = generated;
    start(fields, puzzle, Status::Unique);
    fields.grid("solution", solution);
    fields.number("clues", puzzle.clues() as u64);
    fields.long_number("seed", seed);
    fields.number("index", *index);
    if let Some(grade) = grade {
        if grade.is_rated() {
            fields.decimal("rating", &grade.rating.to_string());
        }
        fields.text("level", grade.level().name());
    }
    end(fields, puzzle, None);
}
