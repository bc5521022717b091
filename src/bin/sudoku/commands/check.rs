//! `sudoku check`.

use anyhow::Result;
use ninefold::Status;
use ninefold::diagnose::diagnose_record;
use ninefold::report::Origin;

use crate::clock::Clock;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::{Columns, Improper, Placing, Report};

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
    let finished =
        Pipeline::new(&args.records, &args.output, Columns::CHECK, effort).run(|records, report, turn| {
            if !args.why {
                return report.each(records, solver.check_all(puzzles(records)), Report::checked);
            }
            report.each(records, puzzles(records), |report, record, puzzle, _| {
                let clock = Clock::start(args.search.timeout);
                let status = solver.check(puzzle);
                let improper = Improper { record, puzzle, status, origin: Origin::Known };
                let diagnose = || diagnose_record(&solver.timeout(clock.left()), record, status);
                match status {
                    Status::Unique => report.checked(record, puzzle, status),
                    _ => report.diagnosed(improper, Placing::Below, |page| turn.flush_if_due(page), diagnose),
                }
            });
        })?;
    Ok(finished.exit)
}
