//! Runs a command over its inputs: read a chunk, answer it, print it in order.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ninefold::read::{AttemptField, Record};
use ninefold::{Grid, Shape, Status};

use crate::attempts::Attempts;
use crate::batch::{self, OutputTurn, RunningTotal, Supply};
use crate::console::{self, Console};
use crate::destination;
use crate::exit::Exit;
use crate::options::{InputArgs, RecordArgs, RunArgs};
use crate::output_options::OutputArgs;
use crate::pace::{Effort, Pace};
use crate::report::{ChunkOutput, Columns, Format, Kept, Note, OutputLayout, Report, Summary};
use crate::sources::{Batch, Sources};

/// What a command does with each batch.
type BatchHandler<'a> = dyn Fn(&Batch, &mut Report<'_>, &OutputTurn<'_, ChunkOutput>) + Sync + 'a;

pub struct Pipeline<'a> {
    input: &'a InputArgs,
    /// Nothing for a command that writes no records.
    output: Option<&'a OutputArgs>,
    run: &'a RunArgs,
    layout: OutputLayout,
    /// Files that the command reads besides its puzzles and attempts.
    other_inputs: &'a [OsString],
    effort: Effort,
    attempts: Option<Attempts<'a>>,
    wants: Wants,
}

/// What a command needs of its batches beyond their records.
#[derive(Clone, Default)]
pub struct Wants {
    /// [`Batch::earlier`].
    pub numbers: bool,
    /// [`Batch::excerpts`], to write records as their file had them. A file name that calls for another format overrules it.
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
struct ChunkJob {
    batch: Batch,
    format: Format,
    /// Nothing until the first record has settled it.
    layout: Option<Arc<OutputLayout>>,
    at_start: bool,
    first_shape: Option<Shape>,
    progress: Option<u64>,
}

impl<'a> Pipeline<'a> {
    pub fn new(records: &'a RecordArgs, output: &'a OutputArgs, columns: Columns, effort: Effort) -> Self {
        let mut layout = OutputLayout::new(columns, &records.keep);
        (layout.style, layout.blank) = (output.style(), output.blank);
        let is_watched = output.is_terminal() && records.input.inputs.len() > 1;
        layout.names_sources = records.with_filename || is_watched;
        Self {
            input: &records.input,
            output: Some(output),
            run: &output.run,
            layout,
            other_inputs: &[],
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
            layout: OutputLayout::new(Columns::CHECK, &[]),
            other_inputs: &[],
            effort,
            attempts: None,
            wants: Wants::default(),
        }
    }

    /// Gives each record its attempt.
    pub fn with_attempts(self, attempts: Attempts<'a>) -> Self {
        Self { attempts: Some(attempts), ..self }
    }

    pub fn also_reading(self, other_inputs: &'a [OsString]) -> Self {
        Self { other_inputs, ..self }
    }

    pub fn wanting(self, wants: Wants) -> Self {
        Self { wants, ..self }
    }

    pub fn run(
        self,
        answer: impl Fn(&[Record], &mut Report<'_>, &OutputTurn<'_, ChunkOutput>) + Sync,
    ) -> Result<Finished> {
        self.run_batches(&|batch, report, turn| answer(&batch.records, report, turn))
    }

    /// Checks the flags of the output, and opens it. Gives its format, unless the input is to decide that.
    fn open_output(&mut self) -> Result<Option<Format>> {
        let Some(output) = self.output else { return Ok(None) };
        let format = output.format();
        ensure!(
            format != Some(Format::Link) || self.layout.columns.writes_puzzles,
            "-f link gives a puzzle to play, so only `convert`, `filter` and `generate` take it"
        );
        if output.is_same() {
            ensure!(
                self.wants.text,
                "-f same rewrites puzzles where they stand, so only `convert` and `filter` take it"
            );
            ensure!(
                !output.asks_for_rewriting(),
                "-f same keeps the input's fields and blanks, so it takes no flag for them"
            );
        }
        let has_room_for_fields = matches!(format, Some(Format::Json | Format::Csv));
        // Records that are written as they were have all their fields.
        if self.wants.text && !has_room_for_fields {
            self.layout.kept = Kept::None;
        }
        ensure!(
            matches!(self.layout.kept, Kept::None) || has_room_for_fields,
            "--keep needs -f json or -f csv, since no other format has room for fields"
        );
        self.layout.choose(&output.fields, format)?;
        let attempts = self.attempts.as_ref().and_then(Attempts::input);
        output.open(self.input.inputs.iter().chain(self.other_inputs).chain(attempts))?;
        Ok(format)
    }

    pub fn run_batches(mut self, answer: &BatchHandler<'_>) -> Result<Finished> {
        let mut format = self.open_output()?;
        let mut options = self.input.options()?;
        // A link shows the title and the author.
        options.skip_fields = matches!(self.layout.kept, Kept::None) && format != Some(Format::Link);
        options.keep_text = self.wants.text;
        options.attempt = self.wants.own_attempts.clone();
        let mut attempts = self.attempts.take();
        attempts.iter_mut().try_for_each(|attempts| attempts.prepare(self.input, &mut options))?;
        let mut sources = Sources::new(&self.input.inputs, options);
        let mut console = Console::new(self.run);
        if !sources.is_interactive() {
            console.watch(|| sources.total_bytes());
        }
        let (pace, records_so_far) = (Pace::new(self.effort), RunningTotal::default());
        let (mut unsettled, mut layout) = (Some(self.layout), None::<Arc<OutputLayout>>);
        let (mut first_record, mut first_shape) = (None, None);
        let read = |task: &mut ChunkJob| -> Supply {
            let supply = sources.fill(&mut task.batch, &pace);
            attempts.iter_mut().for_each(|attempts| attempts.pair(&mut task.batch, &pace));
            let records = &task.batch.records;
            task.at_start = unsettled.is_some();
            if let Some(mut own) = unsettled.take_if(|_| !records.is_empty() || supply == Supply::Ended) {
                format = format.filter(|&format| !(self.wants.text && is_written_in(format, &task.batch)));
                if format == Some(Format::Csv) {
                    own.settle_for_csv(records.first());
                    console::write(&own.csv_header());
                }
                (layout, first_record) = (Some(own.into()), records.first().cloned());
            }
            format = format.or_else(|| format_following(records));
            first_shape = first_shape.or_else(|| puzzles(records).next().map(Grid::shape));
            (task.format, task.layout, task.first_shape) = (format.unwrap_or_default(), layout.clone(), first_shape);
            task.progress = sources.bytes_handed_out();
            supply
        };
        let work = |task: &mut ChunkJob, page: &mut ChunkOutput, turn: &OutputTurn<'_, ChunkOutput>| {
            let ChunkJob { ref mut batch, format, ref layout, at_start, first_shape, progress } = *task;
            pace.measure(batch.parse(), batch.records.len());
            if self.wants.numbers {
                batch.earlier = records_so_far.add(turn, batch.records.len() as u64);
            }
            let (start, source, is_quiet) = (Instant::now(), &batch.source, self.run.quiet);
            if let Some(layout) = layout {
                answer(batch, &mut Report { page, format, layout, source, is_quiet, at_start, first_shape }, turn);
            }
            page.summary.input_failed |= batch.failure.is_some();
            page.notes.extend(batch.failure.take().map(Note::Error));
            page.progress = Some(progress);
            pace.record(batch.records.len(), start.elapsed());
        };
        let print = |page: &mut ChunkOutput| {
            if self.output.is_none() {
                page.bytes.clear();
            }
            console.print(page);
        };
        batch::run(|| self.run.threads(), read, work, print);
        let summary = console.finish();
        attempts.into_iter().try_for_each(Attempts::finish)?;
        let has_answers = summary.records() > summary.count(Status::Unreadable);
        if let Some(name) = layout.as_ref().and_then(|layout| layout.kept.first_unfound()).filter(|_| has_answers) {
            bail!("no record has a field `{name}`; `-f json --keep all` shows all that there are");
        }
        let exit = Exit::of(&summary);
        // A slip in an input's name must not put an empty file in place of a good one.
        if self.output.is_some() && (has_answers || exit != Exit::Trouble) {
            destination::finish()?;
        }
        Ok(Finished { exit, only_record: first_record.filter(|_| summary.records() == 1), summary })
    }
}

/// Whether a batch's first record is in this format already.
fn is_written_in(format: Format, batch: &Batch) -> bool {
    let first = batch.excerpt(0);
    match format {
        Format::Csv => first.is_some_and(|first| first.heading().is_some()),
        Format::Json => first.is_some_and(|first| first.is_json()),
        _ => false,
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
