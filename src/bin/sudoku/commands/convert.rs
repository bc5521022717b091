//! `sudoku convert`.

use anyhow::Result;
use ninefold::{Grid, Solver, Status};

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
        report.each(records, puzzles(records), |report, record, puzzle, _| {
            // What raised the doubt is not written, so no later command could warn of it.
            if let Some(doubt) = record.doubt().filter(|_| !is_sound_classic(puzzle)) {
                report.warn(record, || doubt.to_owned());
            }
            report.converted(record, puzzle, &options);
        });
    })?;
    Ok(finished.exit)
}

/// Other puzzles may take too long to solve for a command that only converts.
fn is_sound_classic(puzzle: &Grid) -> bool {
    !puzzle.has_rules() && puzzle.shape().size() <= 9 && Solver::new().solve(puzzle).status == Status::Unique
}
