//! `sudoku rate`, and the part of it that `explain` shares.

use std::io::{IsTerminal, stderr};

use anyhow::Result;
use ninefold::diagnose::diagnose_record;
use ninefold::logic::Path;
use ninefold::rate::{NoPath, Order, paths};
use ninefold::read::Record;
use ninefold::report::Origin;
use ninefold::{Grid, Solver};

use crate::batch::OutputTurn;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::report::{ChunkOutput, Columns, Format, Improper, Placing, Report};

const EXAMPLES: &str = "\
Examples:
  sudoku rate puzzle.txt
  sudoku rate batch.txt | sort -k2,2n
  sudoku rate --timeout 10 -f csv batch.txt

In JSON and CSV, `rating` is that of the hardest step, `ep` that of the hardest step up to the first
digit, and `ed` that of the first step.";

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
    // A puzzle on a line is wider than a terminal, so there the verdict stands without it.
    let is_for_people = args.output.format() == Some(Format::Grid) && args.output.is_terminal();
    let columns = if is_for_people { Columns::EXPLAIN } else { Columns::RATE };
    let finished =
        Pipeline::new(&args.records, &args.output, columns, Effort::Uneven).run(|records, report, turn| {
            each_unique(None, &solver, records, report, turn, |report, record, puzzle, path| {
                let counts_techniques = report.format == Format::Json;
                report.rated(record, puzzle, &if counts_techniques { path.grade() } else { path.grade_by_hardest() });
            });
        })?;
    if !args.output.run.quiet && stderr().is_terminal() {
        finished.summary.grades.chart(finished.summary.records()).inspect(|chart| say(chart));
    }
    Ok(finished.exit)
}

/// Calls `answer` for each unique puzzle, and answers all other records itself. With no order, it is the
/// scale's wherever that is defined.
pub fn each_unique(
    order: Option<Order>,
    solver: &Solver,
    records: &[Record],
    report: &mut Report<'_>,
    turn: &OutputTurn<'_, ChunkOutput>,
    answer: impl Fn(&mut Report<'_>, &Record, &Grid, Path),
) {
    report.each(records, paths(solver, records, order), |report, record, puzzle, path| match path {
        Ok(path) => answer(report, record, puzzle, path),
        Err(NoPath::Improper(status)) => {
            let placing = if report.layout.columns.tabular { Placing::Warning } else { Placing::Section };
            let improper = Improper { record, puzzle, status, origin: Origin::Known };
            report.diagnosed(
                improper,
                placing,
                |page| turn.flush_if_due(page),
                || diagnose_record(solver, record, status),
            );
        }
        Err(error) => report.refused(record, &error.to_string()),
    });
}
