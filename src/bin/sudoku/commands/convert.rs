//! `sudoku convert`.

use anyhow::Result;
use ninefold::canon::{CellFields, Minlexer, Transform, Unmovable};
use ninefold::generate::minimize;
use ninefold::read::Record;
use ninefold::{Grid, Solver};

use crate::batch::Turn;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs, seed_or_fresh};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, Wants};
use crate::report::{Columns, Kept, Page, Report, text};
use crate::sources::Batch;

const EXAMPLES: &str = "\
Examples:
  sudoku convert -f line puzzle.txt
  sudoku convert -f grid batch.txt
  sudoku convert -f link puzzle.txt
  sudoku convert --canonical batch.txt
  sudoku convert --shuffle --copies 10 --seed 7 batch.txt
  sudoku convert --minimize puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("random").multiple(true))]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Write the minlex form, which is the same for all equivalent puzzles
    #[arg(long, conflicts_with = "shuffle")]
    canonical: bool,

    /// Write a random equivalent; a kept field with a value for each cell moves with its puzzle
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
}

pub fn run(args: &Args) -> Result<Exit> {
    let is_random = args.shuffle || args.minimize;
    let seed = if is_random { seed_or_fresh(args.seed)? } else { 0 };
    let converter = Converter { args, solver: args.search.solver()?, seed };
    if is_random && args.seed.is_none() && !args.output.run.quiet {
        say(&format!("Seed {seed}"));
    }
    let columns = if args.canonical { Columns::CANONICAL } else { Columns::CONVERT };
    let effort = if args.minimize || args.copies > 1 { Effort::Heavy } else { Effort::Slight };
    let pipeline = Pipeline::new(&args.records, &args.output, columns, effort)
        .wanting(Wants { numbers: is_random, ..Wants::default() });
    Ok(pipeline.run_batches(&|batch, report, turn| converter.answer(batch, report, turn))?.exit)
}

impl Converter<'_> {
    fn answer(&self, batch: &Batch, report: &mut Report<'_>, turn: &Turn<'_, Page>) {
        let numbered = || {
            (batch.earlier + 1..).zip(&batch.records).filter_map(|(number, record)| Some((number, record.puzzle()?)))
        };
        let minimal = if self.args.minimize { minimize(&self.solver, numbered(), self.seed) } else { Vec::new() };
        let (mut minimal, mut minlexer) = (minimal.iter(), Minlexer::new());
        report.each(&batch.records, numbered(), |report, record, read, (number, _)| {
            let puzzle = match minimal.next().map_or(Ok(read), Result::as_ref) {
                Ok(puzzle) => puzzle,
                Err(&status) => return report.not_minimized(record, read, status),
            };
            if let Err(cause) = self.write(record, puzzle, number, &mut minlexer, report, turn) {
                report.refused(record, &text::escape(&format!("{cause}; leave it out of --keep")));
            }
        });
    }

    /// `puzzle` is the record's own, or what is left of that.
    fn write(
        &self,
        record: &Record,
        puzzle: &Grid,
        number: u64,
        minlexer: &mut Minlexer,
        report: &mut Report<'_>,
        turn: &Turn<'_, Page>,
    ) -> Result<(), Unmovable> {
        let Args { shuffle, canonical, minimize, copies, .. } = *self.args;
        let has_fields_to_move = (shuffle || canonical || minimize) && !matches!(report.kept, Kept::None);
        let fields = has_fields_to_move.then(|| CellFields::of(record, |field| report.kept.has(field))).transpose()?;
        let write = |report: &mut Report<'_>, transform: &Transform, result: &Grid, automorphisms: Option<u64>| {
            let moved = fields.as_ref().map(|fields| fields.moved_to(puzzle, transform, result.clone())).transpose()?;
            report.converted(moved.as_ref().unwrap_or(record), result, automorphisms);
            Ok(())
        };
        if shuffle {
            for copy in 1..=copies {
                let transform = Transform::random(puzzle, self.seed, number, copy);
                write(report, &transform, &transform.apply(puzzle).expect("it was drawn for this puzzle"), None)?;
                if copy > 1 && report.page.is_full() {
                    turn.flush(report.page);
                }
            }
        } else if canonical {
            match minlexer.form(puzzle) {
                Ok(form) => write(report, &form.transform, &form.grid, Some(form.automorphisms))?,
                Err(reason) => report.refused(record, &reason.to_string()),
            }
        } else if minimize {
            write(report, &Transform::identity(puzzle.shape()), puzzle, None)?;
        } else {
            report.converted(record, puzzle, None);
        }
        Ok(())
    }
}
