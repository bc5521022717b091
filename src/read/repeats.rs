//! Puzzles that are written just like one before them, kept as their cells alone.

use std::ops::Range;

use super::record::{Content, Record};
use crate::grid::Grid;

/// The records that [`Chunk::parse_apart`](super::Chunk::parse_apart) has set apart, in their order. Each is a
/// plain 9x9 puzzle and nothing more, but for its attempt if those are asked for.
#[derive(Debug, Default)]
pub struct Repeats {
    pub(crate) cells: Vec<[u8; 81]>,
    /// One for each, or none at all.
    pub(crate) attempts: Vec<[u8; 81]>,
    pub(super) runs: Vec<Run>,
}

/// Repeats that follow each other.
#[derive(Debug)]
pub(super) struct Run {
    /// How many of the other records come before it.
    pub after: usize,
    indices: Range<usize>,
    pub first_line: u64,
    lines_each: u64,
    spans_lines: bool,
}

impl Repeats {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// Forgets them all, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.attempts.clear();
        self.runs.clear();
    }

    /// Drops the last `spare`, and makes a run of the rest that are in none.
    pub(super) fn end_run(
        &mut self,
        spare: usize,
        after: usize,
        [first_line, lines_each]: [u64; 2],
        spans_lines: bool,
    ) {
        let indices = self.runs.last().map_or(0, |run| run.indices.end)..self.count() - spare;
        self.cells.truncate(indices.end);
        self.attempts.truncate(indices.end);
        if !indices.is_empty() {
            self.runs.push(Run { after, indices, first_line, lines_each, spans_lines });
        }
    }

    /// The record that one stands for; nothing past the last.
    #[inline]
    pub fn record(&self, index: usize) -> Option<Record> {
        let run = self.runs.get(self.runs.partition_point(|run| run.indices.end <= index))?;
        let line = run.first_line + (index - run.indices.start) as u64 * run.lines_each;
        let mut record = Record::new(line, Content::Puzzle(Grid::classic(&self.cells[index])));
        record.attempt = self.attempts.get(index).map(|values| Box::new(Ok(Grid::classic(values))));
        record.spans_lines = run.spans_lines;
        Some(record)
    }

    /// The order of the input, as turns of some of the `others` of the same parse and then some repeats.
    pub fn among<'a>(&'a self, others: &'a [Record]) -> impl Iterator<Item = (&'a [Record], Range<usize>)> {
        let mut rest = 0;
        (0..=self.runs.len()).map(move |turn| {
            let (end, indices) =
                self.runs.get(turn).map_or((others.len(), 0..0), |run| (run.after, run.indices.clone()));
            (others.get(std::mem::replace(&mut rest, end)..end).unwrap_or_default(), indices)
        })
    }
}
