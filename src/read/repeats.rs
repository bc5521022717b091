//! Puzzles that are written just like one before them, kept as their cells alone.

use std::ops::Range;

use super::record::{Content, Record};
use crate::grid::{Grid, Shape};

/// The records that [`Chunk::parse_apart`](super::Chunk::parse_apart) has set apart, in their order. Each is a
/// plain 9x9 puzzle and nothing more.
#[derive(Debug, Default)]
pub struct Repeats {
    pub(crate) cells: Vec<[u8; 81]>,
    pub(super) runs: Vec<Run>,
}

/// Repeats that follow each other.
#[derive(Debug)]
pub(super) struct Run {
    /// How many of the other records come before it.
    pub after: usize,
    pub indices: Range<usize>,
    pub first_line: u64,
    pub lines_each: u64,
    pub spans_lines: bool,
}

impl Repeats {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// Forgets them all, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.runs.clear();
    }

    /// The record that one stands for; nothing past the last.
    #[inline]
    pub fn record(&self, index: usize) -> Option<Record> {
        let run = self.runs.get(self.runs.partition_point(|run| run.indices.end <= index))?;
        let line = run.first_line + (index - run.indices.start) as u64 * run.lines_each;
        let mut record = Record::new(line, Content::Puzzle(Grid::from_checked(Shape::CLASSIC, &self.cells[index])));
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
