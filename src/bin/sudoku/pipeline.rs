//! Runs a command over its inputs: read a chunk, answer it, print it in order.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ninefold::read::{AttemptField, Record};
use ninefold::{Grid, Shape, Status};

use crate::attempts::Attempts;
use crate::batch::{self, RunningTotal, Supply, Turn};
use crate::console::{self, Console};
use crate::exit::Exit;
use crate::options::{InputArgs, OutputArgs, RecordArgs, RunArgs};
use crate::pace::{Effort, Pace};
use crate::report::{Columns, Format, Kept, Note, Page, Report, Summary};
use crate::sources::{Batch, Sources};

/// What a command does with each batch.
type Answer<'a> = dyn Fn(&Batch, &mut Report<'_>, &Turn<'_, Page>) + Sync + 'a;

pub struct Pipeline<'a> {
    input: &'a InputArgs,
    /// Nothing for a command that writes no records.
    output: Option<&'a OutputArgs>,
    run: &'a RunArgs,
    kept: Kept,
    columns: Columns,
    effort: Effort,
    attempts: Option<Attempts<'a>>,
    wants: Wants,
}

/// What a command needs of its batches beyond their records.
#[derive(Clone, Default)]
pub struct Wants {
    /// [`Batch::earlier`].
    pub numbers: bool,
    /// [`Batch::excerpts`].
    pub text: bool,
    /// The attempt in a field of each record.
    pub own_attempts: AttemptField,
}

pub struct Finished {
    pub summary: Summary,
    pub exit: Exit,
    /// The record, if the input held just one.
    pub only_record: Option<Record>,
}

#[derive(Default)]
struct Task {
    batch: Batch,
    format: Format,
    kept: Arc<Kept>,
    at_start: bool,
    first_shape: Option<Shape>,
    progress: Option<u64>,
}

impl<'a> Pipeline<'a> {
    pub fn new(records: &'a RecordArgs, output: &'a OutputArgs, columns: Columns, effort: Effort) -> Self {
        Self {
            input: &records.input,
            output: Some(output),
            run: &output.run,
            kept: Kept::new(&records.keep, columns),
            columns,
            effort,
            attempts: None,
            wants: Wants::default(),
        }
    }

    pub fn without_output(input: &'a InputArgs, run: &'a RunArgs, effort: Effort) -> Self {
        Self {
            input,
            output: None,
            run,
            kept: Kept::None,
            columns: Columns::CHECK,
            effort,
            attempts: None,
            wants: Wants::default(),
        }
    }

    /// Gives each record its attempt.
    pub fn with_attempts(self, attempts: Attempts<'a>) -> Self {
        Self { attempts: Some(attempts), ..self }
    }

    pub fn wanting(self, wants: Wants) -> Self {
        Self { wants, ..self }
    }

    pub fn run(self, answer: impl Fn(&[Record], &mut Report<'_>, &Turn<'_, Page>) + Sync) -> Result<Finished> {
        self.run_batches(&|batch, report, turn| answer(&batch.records, report, turn))
    }

    pub fn run_batches(mut self, answer: &Answer<'_>) -> Result<Finished> {
        let mut format = self.output.and_then(OutputArgs::format);
        ensure!(
            format != Some(Format::Link) || self.columns.writes_puzzles,
            "-f link gives a puzzle to play, so only `convert`, `filter` and `generate` take it"
        );
        let style = self.output.map(OutputArgs::style).unwrap_or_default();
        // Records that pass as they were written have all their fields.
        let mut kept = Arc::new(if self.wants.text { Kept::None } else { std::mem::take(&mut self.kept) });
        ensure!(
            matches!(*kept, Kept::None) || matches!(format, Some(Format::Json | Format::Csv)),
            "--keep needs -f json or -f csv, since no other format has room for fields"
        );
        let mut options = self.input.options()?;
        options.skip_fields = matches!(*kept, Kept::None);
        options.keep_text = self.wants.text;
        options.attempt = self.wants.own_attempts.clone();
        let mut attempts = self.attempts.take();
        attempts.iter_mut().try_for_each(|attempts| attempts.prepare(self.input, &mut options))?;
        let mut sources = Sources::new(&self.input.inputs, options);
        let write_header = |kept: &Kept| console::write(&self.columns.csv_header(kept.header()));
        let awaits_header =
            |kept: &Kept, format: Option<Format>| format == Some(Format::Csv) && matches!(kept, Kept::All);
        if format == Some(Format::Csv) && !awaits_header(&kept, format) {
            write_header(&kept);
        }

        let mut console = Console::new(self.run);
        if !sources.is_interactive() {
            console.watch(|| sources.total_bytes());
        }
        let (pace, records_so_far) = (Pace::new(self.effort), RunningTotal::default());
        let (mut at_start, mut first_record, mut first_shape) = (true, None, None);
        let read = |task: &mut Task| -> Supply {
            let supply = sources.fill(&mut task.batch, &pace);
            attempts.iter_mut().for_each(|attempts| attempts.pair(&mut task.batch, &pace));
            let records = &task.batch.records;
            format = format.or_else(|| format_following(records));
            if awaits_header(&kept, format) && (!records.is_empty() || supply == Supply::Ended) {
                kept = Arc::new(Kept::as_first(records.first(), self.columns));
                write_header(&kept);
            }
            (task.format, task.kept, task.at_start) = (format.unwrap_or_default(), Arc::clone(&kept), at_start);
            if at_start {
                first_record = records.first().cloned();
            }
            at_start &= records.is_empty();
            first_shape = first_shape.or_else(|| puzzles(records).next().map(Grid::shape));
            task.first_shape = first_shape;
            task.progress = sources.bytes_handed_out();
            supply
        };
        let work = |task: &mut Task, page: &mut Page, turn: &Turn<'_, Page>| {
            let Task { batch, format, kept, at_start, first_shape, progress } = task;
            pace.measure(batch.parse(), batch.records.len());
            if self.wants.numbers {
                batch.earlier = records_so_far.add(turn, batch.records.len() as u64);
            }
            let start = Instant::now();
            let (format, columns, source, at_start) = (*format, self.columns, &batch.source, *at_start);
            let (is_quiet, first_shape) = (self.run.quiet, *first_shape);
            answer(
                batch,
                &mut Report { page, format, style, columns, kept, source, is_quiet, at_start, first_shape },
                turn,
            );
            page.summary.input_failed |= batch.failure.is_some();
            page.notes.extend(batch.failure.take().map(Note::Error));
            page.progress = Some(*progress);
            pace.record(batch.records.len(), start.elapsed());
        };
        batch::run(
            || self.run.threads(),
            read,
            work,
            |page| {
                if self.output.is_none() {
                    page.bytes.clear();
                }
                console.print(page);
            },
        );
        let summary = console.finish();
        attempts.into_iter().try_for_each(Attempts::finish)?;
        if let Some(name) = kept.first_unfound().filter(|_| summary.records() > summary.count(Status::Unreadable)) {
            bail!("no record has a field `{name}` to keep; `--keep all -f json` shows those that they have");
        }
        Ok(Finished { exit: Exit::of(&summary), only_record: first_record.filter(|_| summary.records() == 1), summary })
    }
}

/// `auto` in a pipe answers in the layout of the first puzzle.
fn format_following(records: &[Record]) -> Option<Format> {
    let first = records.iter().find(|record| record.puzzle().is_some())?;
    Some(if first.spans_lines() { Format::Grid } else { Format::Line })
}

pub fn puzzles(records: &[Record]) -> impl Iterator<Item = &Grid> {
    records.iter().filter_map(Record::puzzle)
}
