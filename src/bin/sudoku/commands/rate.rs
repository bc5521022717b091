//! `sudoku rate`, and the part of it that `explain` shares.

use anyhow::Result;
use ninefold::diagnose::diagnose;
use ninefold::logic::Path;
use ninefold::read::Record;
use ninefold::{Grid, Solver, Status};

use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::report::{Columns, Report};

const EXAMPLES: &str = "\
Examples:
  sudoku rate puzzle.txt
  sudoku rate batch.txt | sort -k2,2n
  sudoku rate --timeout 10 -f csv batch.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.search.solver()?;
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::RATE, Effort::Uneven);
    let finished = pipeline.run(|records, report, _| {
        each_unique("`rate`", &solver, records, report, |report, record, puzzle, path| {
            report.rated(record, puzzle, &path.timeout(args.search.timeout).grade());
        });
    })?;
    Ok(finished.exit)
}

/// Calls `answer` for each unique 9x9 puzzle, and answers all other records itself.
pub fn each_unique(
    command: &str,
    solver: &Solver,
    records: &[Record],
    report: &mut Report<'_>,
    answer: impl Fn(&mut Report<'_>, &Record, &Grid, Path),
) {
    report.each_without_rules(
        records,
        command,
        |puzzles| solver.check_all(puzzles),
        |report, record, puzzle, status| match Path::new(puzzle) {
            None => report.refused(record, "the rating scale and its techniques are for 9x9 puzzles only"),
            Some(path) if status == Status::Unique => answer(report, record, puzzle, path),
            Some(_) => {
                let diagnosis = report.would_show_diagnosis().then(|| diagnose(solver, puzzle, status)).flatten();
                report.not_rated(record, puzzle, status, diagnosis.as_ref());
            }
        },
    );
}
