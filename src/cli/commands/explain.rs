//! `sudoku explain`.

use anyhow::Result;
use ninefold::internal::{Columns, Deadline, Reach};

use super::rate::each_unique;
use crate::cli::Exit;
use crate::cli::options::{InputArgs, OutputArgs, SearchArgs};
use crate::cli::pace::Effort;
use crate::cli::pipeline::Pipeline;

const EXAMPLES: &str = "\
Examples:
  sudoku explain puzzle.txt
  sudoku explain --hint --marks puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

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
    let pipeline = Pipeline::new(&args.input, &args.output, Columns::EXPLAIN, Effort::Uneven);
    let finished = pipeline.run(|records, report, _| {
        each_unique(&solver, records, report, |report, record, puzzle, board| {
            let reach = Reach { hint: args.hint, deadline: Deadline::after(args.search.timeout), ..Reach::WHOLE };
            report.explained(record, puzzle, board, reach, args.marks);
        });
    })?;
    Ok(finished.exit)
}
