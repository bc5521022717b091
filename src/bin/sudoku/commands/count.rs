//! `sudoku count`.

use anyhow::Result;
use ninefold::read::Record;
use ninefold::{Solver, Status};

use crate::batch::OutputTurn;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::{ChunkOutput, Columns, Format, Report};

const DEFAULT_LIMIT: u64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  sudoku count puzzle.txt
  sudoku count --no-limit --timeout 60 puzzle.txt
  sudoku count --estimate puzzle.txt
  sudoku count --list --limit 10 -f line puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Stop at this many solutions [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Count them all, however long it takes
    #[arg(long, conflicts_with = "limit")]
    no_limit: bool,

    /// Write the solutions instead of their number
    #[arg(long)]
    list: bool,

    /// Estimate a count that is too large to finish, with a 95% interval in json and csv
    #[arg(long, conflicts_with_all = ["limit", "no_limit", "list"])]
    estimate: bool,

    /// The same seed gives the same estimate
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate", conflicts_with_all = ["limit", "no_limit", "list"])]
    seed: u64,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (solver, threads) = (args.search.solver()?, args.output.run.threads());
    let limit = if args.no_limit { u64::MAX } else { args.limit.unwrap_or(DEFAULT_LIMIT) };
    let columns = match (args.list, args.estimate) {
        (true, _) => Columns::LIST,
        (_, true) => Columns::ESTIMATE,
        _ => Columns::COUNT,
    };
    let pipeline = Pipeline::new(&args.records, &args.output, columns, Effort::Heavy);
    let finished = pipeline.run(|records, report, turn| {
        if args.list {
            list(&solver, limit, records, report, turn);
        } else if args.estimate {
            report.each(records, puzzles(records).map(|puzzle| solver.estimate(puzzle, args.seed)), Report::estimated);
        } else {
            report.each(records, solver.count_all(puzzles(records), limit, threads), Report::counted);
        }
    })?;
    let stopped_unasked = finished.summary.limit_reached && args.limit.is_none();
    if stopped_unasked && !args.output.run.quiet {
        let or_estimate = if args.list { "" } else { ", or try --estimate" };
        crate::console::say(&format!(
            "sudoku: stopped at the default limit; raise it with --limit N or --no-limit{or_estimate}"
        ));
    }
    Ok(match finished.exit {
        Exit::Success | Exit::Improper if stopped_unasked => Exit::GaveUp,
        Exit::Improper => Exit::Success,
        exit => exit,
    })
}

fn list(solver: &Solver, limit: u64, records: &[Record], report: &mut Report<'_>, turn: &OutputTurn<'_, ChunkOutput>) {
    report.at_start = true;
    // Each solution's record carries the status, and the count where that is quick to find first.
    let is_counted = limit <= DEFAULT_LIMIT && matches!(report.format, Format::Json | Format::Csv);
    report.each(
        records,
        solver.count_all(puzzles(records), if is_counted { limit } else { 2 }, 1),
        |report, record, puzzle, verdict| {
            let count = match verdict.status {
                Status::Timeout | Status::Unsolvable => verdict,
                status => solver.list(puzzle, limit, |solution| {
                    report.listed(record, puzzle, status, is_counted.then_some(verdict), solution);
                    if report.page.is_full() {
                        turn.flush(report.page);
                    }
                }),
            };
            report.end_list(record, puzzle, count);
        },
    );
}
