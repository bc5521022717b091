//! Runs a command over its inputs: read a chunk, answer it, print it in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ninefold::Grid;
use ninefold::internal::{Columns, Content, Format, Note, Page, Record, Report, Summary, Supply, Turn, run_batch};

use super::Exit;
use super::console::{self, Console};
use super::options::{InputArgs, OutputArgs};
use super::sources::{Chunk, Sources};

/// Enough for the kernel's lanes to be full nearly throughout, and few enough to stay in cache.
const MOST_RECORDS: usize = 4096;

/// Slow work gets smaller chunks, which keeps threads evenly busy and results flowing.
const CHUNK_TIME: Duration = Duration::from_millis(50);

/// How much work a record is likely to be, which sets the size of chunks.
#[derive(Clone, Copy)]
pub enum Effort {
    Light,
    Heavy,
    /// From microseconds to minutes, so that a large chunk could hold up the rest for long.
    Uneven,
}

impl Effort {
    /// The records in the first chunk, and the most in any.
    fn chunk_sizes(self) -> (usize, usize) {
        match self {
            Self::Light => (MOST_RECORDS, MOST_RECORDS),
            Self::Heavy => (1, MOST_RECORDS),
            Self::Uneven => (1, 256),
        }
    }
}

pub struct Pipeline<'a> {
    pub input: &'a InputArgs,
    pub output: &'a OutputArgs,
    pub columns: Columns,
    pub effort: Effort,
}

pub struct Finished {
    pub summary: Summary,
    pub exit: Exit,
    /// The puzzle, if the input held just that.
    pub only_puzzle: Option<Grid>,
}

#[derive(Default)]
struct Task {
    chunk: Chunk,
    format: Format,
    at_start: bool,
}

impl Pipeline<'_> {
    pub fn run(self, answer: impl Fn(&[Record], &mut Report<'_>, &Turn<'_, Page>) + Sync) -> Finished {
        let (mut format, style) = (self.output.format(), self.output.style());
        if format == Some(Format::Csv) {
            console::write(self.columns.csv_header().as_bytes());
        }
        let mut sources = Sources::new(&self.input.inputs);
        let mut console = Console::new(&self.output.run);
        let bar = if sources.is_interactive() { None } else { console.watch(|| sources.total_bytes()) };
        let (first_size, largest) = self.effort.chunk_sizes();
        let wanted = AtomicUsize::new(first_size);
        let (mut records_read, mut input_failed, mut first_puzzle) = (0, false, None);
        let read = |task: &mut Task| -> Supply {
            let supply = sources.fill(&mut task.chunk, wanted.load(Relaxed));
            let records = &task.chunk.records;
            format = format.or_else(|| format_following(records));
            (task.format, task.at_start) = (format.unwrap_or_default(), records_read == 0);
            if records_read == 0 {
                first_puzzle = records.first().and_then(Record::puzzle).cloned();
            }
            records_read += records.len();
            input_failed |= task.chunk.failure.is_some();
            bar.iter().for_each(|bar| bar.set_position(sources.bytes_read()));
            supply
        };
        let work = |task: &Task, page: &mut Page, turn: &Turn<'_, Page>| {
            let Task { chunk: Chunk { source, records, failure }, format, at_start } = task;
            let start = Instant::now();
            answer(
                records,
                &mut Report { page, format: *format, style, columns: self.columns, source, at_start: *at_start },
                turn,
            );
            page.notes.extend(failure.clone().map(Note::Error));
            let in_time = records.len() as f64 * CHUNK_TIME.as_secs_f64() / start.elapsed().as_secs_f64();
            wanted.store((in_time as usize).clamp(1, largest.min(4 * wanted.load(Relaxed))), Relaxed);
        };
        run_batch(|| self.output.run.threads(), read, work, |page| console.print(page));
        let summary = console.finish();
        Finished {
            exit: Exit::of(&summary, input_failed),
            summary,
            only_puzzle: first_puzzle.filter(|_| records_read == 1),
        }
    }
}

/// `auto` in a pipe answers in the layout of the first puzzle.
fn format_following(records: &[Record]) -> Option<Format> {
    let first = records.iter().find(|record| matches!(record.content, Content::Puzzle(_)))?;
    Some(if first.tall { Format::Grid } else { Format::Line })
}

pub fn puzzles(records: &[Record]) -> impl Iterator<Item = &Grid> {
    records.iter().filter_map(Record::puzzle)
}
