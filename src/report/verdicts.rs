//! The verdict on an attempt, in words and fields.

use super::fields::{Fields, candidate, end, start};
use crate::grid::Status;
use crate::prose;
use crate::read::{ReadError, Record};
use crate::verify::Verdict;

/// A message names this many wrong cells; the fields have them all.
const CELLS_SHOWN: usize = 12;

/// Why a record with a puzzle is no [`Game`](crate::verify::Game). `input` names the input of attempts, if they have one of
/// their own.
pub fn no_game(record: &Record, input: Option<&str>) -> String {
    let no_grid = || record.attempt()?.err().map(|error| no_grid(error, input));
    record.cannot_be_judged().map(str::to_owned).or_else(no_grid).unwrap_or_default()
}

fn no_grid(error: &ReadError, input: Option<&str>) -> String {
    let place = input.map(|input| format!("{input}: ")).unwrap_or_default();
    format!("the attempt is no grid for this puzzle: {place}{error}")
}

/// What a verdict needs said about it. `input` is as for [`no_game`].
pub fn verdict_remark(record: &Record, verdict: &Verdict, input: Option<&str>) -> Option<String> {
    let puzzle = record.puzzle()?;
    if let Some(Err(error)) = record.attempt() {
        return Some(no_grid(error, input));
    }
    if verdict.status == Status::Timeout {
        return Some("gave up at the time limit".to_owned());
    }
    let (puzzle_status, cells) = (verdict.puzzle_status?, &verdict.wrong_cells);
    let mut names: Vec<String> =
        cells.iter().take(CELLS_SHOWN).map(|&(cell, _)| puzzle.shape().cell_name(cell)).collect();
    names.extend((cells.len() > CELLS_SHOWN).then(|| format!("{} more", cells.len() - CELLS_SHOWN)));
    let mistakes = format!("{}, at {}", prose::counted(cells.len() as u64, "mistake"), prose::list(&names, "and"));
    Some(match (puzzle_status, cells.is_empty()) {
        (Status::Unique, _) => mistakes,
        (Status::Unsolvable, true) => "the puzzle itself has no solution".to_owned(),
        (Status::Unsolvable, false) => format!("{mistakes}; the puzzle itself has no solution"),
        (_, true) => "nothing clashes, but it cannot be completed".to_owned(),
        (_, false) => format!("{mistakes}; with no single solution to go by, there may be others"),
    })
}

/// The fields of `verify`, for a record with a puzzle.
pub fn verified(fields: &mut impl Fields, record: &Record, verdict: &Verdict, message: Option<&str>) {
    let givens = record.entries().and_then(|_| record.givens());
    let Some(puzzle) = givens.as_ref().or(record.puzzle()) else { return };
    start(fields, puzzle, verdict.status);
    if let Some(attempt) = record.filled_in() {
        fields.grid("attempt", &attempt);
        fields.number("filled", verdict.filled as u64);
        if verdict.status != Status::Timeout {
            let cell = |&(cell, digit): &(usize, u8)| candidate(puzzle.shape(), cell, digit);
            fields.number("mistakes", verdict.wrong_cells.len() as u64);
            fields.nested("wrong_cells", || verdict.wrong_cells.iter().map(cell).collect());
        }
    }
    end(fields, puzzle, message);
    match verdict.status {
        Status::Timeout => {}
        Status::Correct => fields.decimal("score", "1.0"),
        _ => fields.decimal("score", &format!("{:?}", verdict.score())),
    }
}
