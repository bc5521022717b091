//! `sudoku rate`, and the part of it that `explain` shares.

use std::io::{IsTerminal, stderr, stdout};

use anyhow::Result;
use ninefold::diagnose::diagnose_record;
use ninefold::logic::Path;
use ninefold::read::Record;
use ninefold::{Grid, Solver, Status};

use crate::batch::Turn;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::player::player_path;
use crate::report::diagnosis::Origin;
use crate::report::{Columns, Format, Improper, Page, Placing, Report};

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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    /// As the rating scale takes them, for classic 9x9 puzzles
    Rating,
    /// As players learn them, by the names they use
    Player,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.search.solver()?;
    // A puzzle on a line is wider than a terminal, so there the verdict stands without it.
    let is_for_people = args.output.format() == Some(Format::Grid) && stdout().is_terminal();
    let columns = if is_for_people { Columns::EXPLAIN } else { Columns::RATE };
    let finished =
        Pipeline::new(&args.records, &args.output, columns, Effort::Uneven).run(|records, report, turn| {
            each_unique(None, &solver, records, report, turn, |report, record, puzzle, path| {
                let (path, counts_techniques) =
                    (path.timeout(args.search.timeout), matches!(report.format, Format::Json | Format::Csv));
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
    turn: &Turn<'_, Page>,
    answer: impl Fn(&mut Report<'_>, &Record, &Grid, Path),
) {
    report.each(records, solver.check_all(puzzles(records)), |report, record, puzzle, status| {
        match (order != Some(Order::Player)).then(|| Path::new(puzzle)).flatten() {
            None if order == Some(Order::Rating) => {
                report.refused(record, "the rating scale is for classic 9x9 puzzles only; use --path player");
            }
            _ if status != Status::Unique => {
                let placing = if report.columns.tabular { Placing::Warning } else { Placing::Section };
                let (improper, diagnose) = (Improper { record, puzzle, status, origin: Origin::Known }, || {
                    diagnose_record(solver, record, status)
                });
                report.diagnosed(improper, placing, |page| turn.flush_if_due(page), diagnose);
            }
            Some(path) => answer(report, record, puzzle, path),
            None => answer(report, record, puzzle, player_path(solver, record, puzzle)),
        }
    });
}
