//! `sudoku convert`.

use std::slice;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use ninefold::canon::{AsWritten, CellFields, Minlexer, Transform, Unmovable};
use ninefold::generate::minimize;
use ninefold::read::{Excerpt, Heading, Record};
use ninefold::report::remark;
use ninefold::{Grid, Solver, Status};

use crate::batch::OutputTurn;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs, seed_or_fresh};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, Wants};
use crate::report::{ChunkOutput, Columns, Kept, OTHER_HEADER, Report, text};
use crate::sources::Batch;

const EXAMPLES: &str = "\
Examples:
  sudoku convert -f line puzzle.txt
  sudoku convert -f grid batch.txt
  sudoku convert -f link puzzle.txt
  sudoku convert --canonical batch.txt
  sudoku convert --shuffle --copies 10 --seed 7 batch.txt
  sudoku convert --shuffle -f same -o shuffled.txt batch.txt
  sudoku convert --minimize puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("random").multiple(true))]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Write a standard form (minlex) that all shuffles of a puzzle share
    #[arg(long, conflicts_with = "shuffle")]
    canonical: bool,

    /// Swap digits, rows and columns at random, giving the same puzzle in disguise; kept solutions follow it
    #[arg(long, group = "random")]
    shuffle: bool,

    /// How many shuffles of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, requires = "shuffle", conflicts_with = "canonical", value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// Drop givens, in random order, until none can be spared
    #[arg(long, group = "random")]
    minimize: bool,

    /// The same seed and input give the same output [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

struct Converter<'a> {
    args: &'a Args,
    solver: Solver,
    seed: u64,
    /// With `-f same`, the header of the first record, which all others must have too.
    heading: OnceLock<Option<Arc<Heading>>>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let is_random = args.shuffle || args.minimize;
    let seed = if is_random { seed_or_fresh(args.seed)? } else { 0 };
    let converter = Converter { args, solver: args.search.solver()?, seed, heading: OnceLock::new() };
    if is_random && args.seed.is_none() && !args.output.run.quiet {
        say(&format!("Seed {seed}"));
    }
    let columns = if args.canonical { Columns::CANONICAL } else { Columns::CONVERT };
    let effort = if args.minimize || args.copies > 1 { Effort::Heavy } else { Effort::Slight };
    let pipeline = Pipeline::new(&args.records, &args.output, columns, effort).wanting(Wants {
        numbers: is_random,
        text: args.output.is_same(),
        ..Wants::default()
    });
    Ok(pipeline.run_batches(&|batch, report, turn| converter.answer(batch, report, turn))?.exit)
}

/// Takes a transform, the puzzle that it gives, and the automorphisms of a canonical form.
type OnResult<'a> = dyn FnMut(&mut Report<'_>, &Transform, &Grid, Option<u64>) -> Result<(), Unmovable> + 'a;

/// What one thread has for a batch.
struct Worker<'a> {
    converter: &'a Converter<'a>,
    minlexer: Minlexer,
    turn: &'a OutputTurn<'a, ChunkOutput>,
}

impl Converter<'_> {
    fn answer(&self, batch: &Batch, report: &mut Report<'_>, turn: &OutputTurn<'_, ChunkOutput>) {
        let numbered = || {
            (batch.earlier + 1..).zip(&batch.records).filter_map(|(number, record)| Some((number, record.puzzle()?)))
        };
        let minimal = if self.args.minimize { minimize(&self.solver, numbered(), self.seed) } else { Vec::new() };
        let (mut minimal, mut worker) = (minimal.iter(), Worker { converter: self, minlexer: Minlexer::new(), turn });
        if self.args.output.is_same() {
            return worker.rewrite_in_place(batch, minimal, report);
        }
        report.each(&batch.records, numbered(), |report, record, read, (number, _)| {
            let puzzle = match minimal.next().map_or(Ok(read), Result::as_ref) {
                Ok(puzzle) => puzzle,
                Err(&status) => return report.not_minimized(record, read, status),
            };
            if let Err(cause) = worker.write(record, puzzle, number, report) {
                report.refused(record, &text::escape(&format!("{cause}; leave it out of --keep")));
            }
        });
    }

    fn changes_puzzles(&self) -> bool {
        self.args.shuffle || self.args.canonical || self.args.minimize
    }
}

impl Worker<'_> {
    /// `puzzle` is the record's own, or what is left of that.
    fn write(&mut self, record: &Record, puzzle: &Grid, number: u64, report: &mut Report<'_>) -> Result<(), Unmovable> {
        if !self.converter.changes_puzzles() {
            report.converted(record, puzzle, None);
            return Ok(());
        }
        let kept = &report.layout.kept;
        let fields =
            (!matches!(kept, Kept::None)).then(|| CellFields::of(record, |field| kept.has(field))).transpose()?;
        let write = &mut |report: &mut Report<'_>, transform: &Transform, result: &Grid, automorphisms| {
            let moved = fields.as_ref().map(|fields| fields.moved_to(puzzle, transform, result.clone())).transpose()?;
            report.converted(moved.as_ref().unwrap_or(record), result, automorphisms);
            Ok(())
        };
        self.each_result(record, puzzle, number, report, write)
    }

    fn each_result(
        &mut self,
        record: &Record,
        puzzle: &Grid,
        number: u64,
        report: &mut Report<'_>,
        write: &mut OnResult<'_>,
    ) -> Result<(), Unmovable> {
        let Args { shuffle, canonical, copies, .. } = *self.converter.args;
        if shuffle {
            for copy in 1..=copies {
                let transform = Transform::random(puzzle, self.converter.seed, number, copy);
                write(report, &transform, &transform.apply(puzzle).expect("it was drawn for this puzzle"), None)?;
                if copy > 1 && report.page.is_full() {
                    self.turn.flush(report.page);
                }
            }
        } else if canonical {
            match self.minlexer.form(puzzle) {
                Ok(form) => write(report, &form.transform, &form.grid, Some(form.automorphisms))?,
                Err(reason) if self.converter.args.output.is_same() => report.note_refusal(record, &reason.to_string()),
                Err(reason) => report.refused(record, &reason.to_string()),
            }
        } else {
            write(report, &Transform::identity(puzzle.shape()), puzzle, None)?;
        }
        Ok(())
    }

    /// For `-f same`. A status word has no place in such a file, so a record with no result is left out, with an error.
    fn rewrite_in_place(
        &mut self,
        batch: &Batch,
        mut minimal: slice::Iter<'_, Result<Grid, Status>>,
        report: &mut Report<'_>,
    ) {
        if batch.records.is_empty() {
            return;
        } else if report.at_start {
            let heading = batch.excerpt(0).and_then(|first| first.heading().cloned());
            if let Some(heading) = &heading {
                report.page.bytes.extend_from_slice(heading.text());
                report.end_as_written(0, false);
            }
            self.converter.heading.get_or_init(|| heading);
        }
        let heading = self.converter.heading.wait().as_ref();
        for (index, record) in batch.records.iter().enumerate() {
            report.begin(record);
            let Some(read) = record.puzzle() else {
                report.note_no_puzzle(record);
                continue;
            };
            let refusal = match (minimal.next().map_or(Ok(read), Result::as_ref), batch.excerpt(index)) {
                (_, None) => {
                    Some("this record cannot be cut from its file; use -f csv or -f json, with --keep".to_owned())
                }
                (_, Some(excerpt)) if excerpt.heading() != heading => Some(OTHER_HEADER.to_owned()),
                (Err(&status), _) => remark(read, status).map(|remark| format!("not minimized: {remark}")),
                (Ok(puzzle), Some(excerpt)) => {
                    let written =
                        self.write_in_place(record, &excerpt, puzzle, batch.earlier + 1 + index as u64, report);
                    written.err().map(|cause| format!("{cause}; use -f csv or -f json, with --keep"))
                }
            };
            match refusal {
                Some(cause) => report.note_refusal(record, &text::escape(&cause)),
                None => report.page.summary.add(Status::Read),
            }
        }
    }

    fn write_in_place(
        &mut self,
        record: &Record,
        excerpt: &Excerpt<'_>,
        puzzle: &Grid,
        number: u64,
        report: &mut Report<'_>,
    ) -> Result<(), Unmovable> {
        let written = self.converter.changes_puzzles().then(|| AsWritten::of(record, excerpt)).transpose()?;
        self.each_result(record, puzzle, number, report, &mut |report, transform, result, _| {
            let start = report.page.bytes.len();
            match &written {
                Some(written) => written.write_moved(&mut report.page.bytes, puzzle, transform, result)?,
                None => report.page.bytes.extend_from_slice(excerpt.text()),
            }
            report.end_as_written(start, record.spans_lines() && excerpt.heading().is_none());
            Ok(())
        })
    }
}
