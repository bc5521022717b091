//! `sudoku convert`.

use anyhow::Result;

use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::Columns;

const EXAMPLES: &str = "\
Examples:
  sudoku convert -f line puzzle.txt
  sudoku convert -f grid batch.txt
  sudoku convert -f link puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.records.input.options()?;
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::CONVERT, Effort::Light);
    let finished = pipeline.run(|records, report, _| {
        report.each(records, puzzles(records), |report, record, puzzle, _| report.converted(record, puzzle, &options));
    })?;
    Ok(finished.exit)
}
