//! `sudoku explain`.

use anyhow::Result;

use super::rate::{Order, each_unique};
use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::report::{Columns, Explanation};

const EXAMPLES: &str = "\
Examples:
  sudoku explain puzzle.txt
  sudoku explain --path player puzzle.txt
  sudoku explain --hint --marks puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// The order of the techniques [default: rating for classic 9x9, else player]
    #[arg(long, value_enum, value_name = "ORDER")]
    path: Option<Order>,

    /// Only the steps up to the next digit that can be placed
    #[arg(long)]
    hint: bool,

    /// Draw the candidates for each step that is not a single
    #[arg(long)]
    marks: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.search.solver()?;
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::EXPLAIN, Effort::Uneven);
    let finished = pipeline.run(|records, report, turn| {
        each_unique(args.path, &solver, records, report, turn, |report, record, puzzle, path| {
            let mut path = path.hint(args.hint).timeout(args.search.timeout);
            let (start, steps, end) = (path.grid(), path.by_ref().collect(), path.grid());
            let explanation = Explanation { start, steps, end, grade: path.grade(), is_hint: args.hint };
            report.explained(record, puzzle, &explanation, args.marks);
        });
    })?;
    Ok(finished.exit)
}
