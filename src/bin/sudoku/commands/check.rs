//! `sudoku check`.

use anyhow::Result;
use ninefold::Status;
use ninefold::diagnose::diagnose;

use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::Columns;

const EXAMPLES: &str = "\
Examples:
  sudoku check batch.txt | sort | uniq -c
  sudoku check --why puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Explain each puzzle that is not unique, and what would mend it
    #[arg(long)]
    why: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.search.solver()?;
    let effort = if args.why { Effort::Heavy } else { Effort::Light };
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::CHECK, effort);
    let finished = pipeline.run(|records, report, _| {
        report.each(records, solver.check_all(puzzles(records)), |report, record, puzzle, status| {
            let diagnosis = if args.why { diagnose(&solver, puzzle, status) } else { None };
            if args.why && diagnosis.is_none() && matches!(status, Status::Unsolvable | Status::Multiple) {
                report.warn(record, || "the time limit came before a diagnosis".to_owned());
            }
            report.checked(record, puzzle, status, diagnosis.as_ref());
        });
    })?;
    Ok(finished.exit)
}
