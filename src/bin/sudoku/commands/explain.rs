//! `sudoku explain`.

use anyhow::Result;
use ninefold::rate::{Explanation, Order};

use super::rate::each_unique;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::report::Columns;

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
    path: Option<OrderName>,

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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OrderName {
    /// As the rating scale takes them, for classic 9x9 puzzles
    Rating,
    /// As players learn them, by the names they use
    Player,
}

pub fn run(args: &Args) -> Result<Exit> {
    let order = args.path.map(|name| if name == OrderName::Rating { Order::Rating } else { Order::Player });
    let solver = args.search.solver()?;
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::EXPLAIN, Effort::Uneven);
    let finished = pipeline.run(|records, report, turn| {
        each_unique(order, &solver, records, report, turn, |report, record, puzzle, path| {
            report.explained(record, puzzle, &Explanation::of(path, args.hint), args.marks);
        });
    })?;
    Ok(finished.exit)
}
