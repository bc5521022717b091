//! The records of `verify`.

use ninefold::prose;
use ninefold::read::Record;
use ninefold::verify::Verdict;
use ninefold::{Grid, ReadError, Status};

use super::diagnosis_fields::candidate;
use super::records::Report;
use super::text;

/// A message names this many wrong cells; JSON has them all.
const CELLS_SHOWN: usize = 12;

/// What the user said about where the attempts are.
pub struct AttemptSource {
    /// The name of an input of their own.
    pub input: Option<String>,
}

impl AttemptSource {
    pub fn no_grid(&self, error: &ReadError) -> String {
        let place = self.input.as_ref().map(|input| format!("{input}: ")).unwrap_or_default();
        text::escape(&format!("the attempt is no grid for this puzzle: {place}{error}")).into_owned()
    }
}

/// What a verdict needs said about it.
fn remark(record: &Record, puzzle: &Grid, verdict: &Verdict, source: &AttemptSource) -> Option<String> {
    if let Some(Err(error)) = record.attempt() {
        return Some(source.no_grid(error));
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

impl Report<'_> {
    pub fn verified(&mut self, record: &Record, verdict: &Verdict, source: &AttemptSource) {
        if let Some(cause) = record.cannot_be_judged() {
            return self.refused(record, &text::escape(cause));
        }
        let Some(grid) = record.puzzle() else { return };
        self.page.summary.add_verdict(verdict);
        let remark = || remark(record, grid, verdict, source);
        if !self.is_structured() {
            if matches!(verdict.status, Status::Wrong | Status::Timeout) {
                self.warn(record, || remark().unwrap_or_default());
            }
            return self.word(verdict.status.word());
        }
        let givens = record.entries().and_then(|_| record.givens());
        let mut fields = self.fields_with(record, givens.as_ref().or(Some(grid)), verdict.status);
        if let Some(attempt) = record.filled_in() {
            fields.grid("attempt", &attempt);
            fields.number("filled", verdict.filled as u64);
            if verdict.status != Status::Timeout {
                let cell = |&(cell, digit): &(usize, u8)| candidate(grid.shape(), cell, digit);
                fields.number("mistakes", verdict.wrong_cells.len() as u64);
                fields.nested("wrong_cells", || verdict.wrong_cells.iter().map(cell).collect());
            }
        }
        fields.finish(remark().as_deref());
    }
}
