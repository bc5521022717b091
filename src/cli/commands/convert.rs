//! `sudoku convert`.

use anyhow::Result;
use ninefold::internal::Columns;

use crate::cli::Exit;
use crate::cli::options::{InputArgs, OutputArgs};
use crate::cli::pace::Effort;
use crate::cli::pipeline::{Pipeline, puzzles};

const EXAMPLES: &str = "\
Examples:
  sudoku convert -f line puzzle.txt
  sudoku convert -f grid batch.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let hints = args.input.grid.hints()?;
    let pipeline = Pipeline::new(&args.input, &args.output, Columns::CONVERT, Effort::Light);
    let finished = pipeline.run(|records, report, _| {
        report.each(records, puzzles(records), |report, record, puzzle, _| report.converted(record, puzzle, &hints));
    })?;
    Ok(finished.exit)
}
