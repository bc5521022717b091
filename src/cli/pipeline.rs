//! Runs a command over its inputs: read a chunk, answer it, print it in order.

use std::time::Instant;

use anyhow::Result;
use ninefold::Grid;
use ninefold::internal::{Columns, Content, Format, Note, Page, Record, Report, Summary, Supply, Turn, run_batch};

use super::Exit;
use super::console::{self, Console};
use super::options::{InputArgs, OutputArgs, RunArgs};
use super::pace::{Effort, Pace};
use super::sources::{Chunk, Sources};

pub struct Pipeline<'a> {
    pub input: &'a InputArgs,
    /// Nothing for a command that writes no records.
    pub output: Option<&'a OutputArgs>,
    pub run: &'a RunArgs,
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

impl<'a> Pipeline<'a> {
    pub fn new(input: &'a InputArgs, output: &'a OutputArgs, columns: Columns, effort: Effort) -> Self {
        Self { input, output: Some(output), run: &output.run, columns, effort }
    }

    pub fn run(self, answer: impl Fn(&[Record], &mut Report<'_>, &Turn<'_, Page>) + Sync) -> Result<Finished> {
        let mut sources = Sources::new(&self.input.inputs, self.input.grid.hints()?);
        let mut format = self.output.and_then(OutputArgs::format);
        let style = self.output.map(OutputArgs::style).unwrap_or_default();
        if format == Some(Format::Csv) {
            console::write(self.columns.csv_header().as_bytes());
        }

        let mut console = Console::new(self.run);
        let bar = if sources.is_interactive() { None } else { console.watch(|| sources.total_bytes()) };
        let pace = Pace::new(self.effort);
        let (mut records_read, mut input_failed, mut first_puzzle) = (0, false, None);
        let read = |task: &mut Task| -> Supply {
            let supply = sources.fill(&mut task.chunk, pace.wanted());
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
            pace.record(records.len(), start.elapsed());
        };
        run_batch(|| self.run.threads(), read, work, |page| console.print(page));
        let summary = console.finish();
        Ok(Finished {
            exit: Exit::of(&summary, input_failed),
            summary,
            only_puzzle: first_puzzle.filter(|_| records_read == 1),
        })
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
