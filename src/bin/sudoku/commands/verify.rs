//! `sudoku verify`.

use anyhow::Result;
use ninefold::Status;
use ninefold::read::AttemptField;
use ninefold::verify::verify_records;

use crate::attempts::{self, Attempts};
use crate::console::say;
use crate::exit::Exit;
use crate::options::{AttemptArgs, RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::report::Columns;

const EXAMPLES: &str = "\
Examples:
  sudoku solve -q puzzle.txt | sudoku verify puzzle.txt --attempt -
  sudoku solve -q -f csv batch.txt | sudoku verify
  sudoku verify --attempt-field reply --keep id -f csv replies.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    attempts: AttemptArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (solver, source) = (args.search.solver()?, attempts::source(&args.attempts));
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::VERIFY, Effort::Slight);
    let pipeline = pipeline.with_attempts(Attempts::new(&args.attempts, AttemptField::Usual));
    let finished = pipeline.run(|records, report, _| {
        let verdicts = verify_records(&solver, records);
        report
            .each(records, &verdicts, |report, record, _, verdict| report.verified(record, verdict, source.as_deref()));
    })?;
    finished.summary.score().filter(|_| !args.output.run.quiet).inspect(|line| say(line));
    // A status word in place of a puzzle is no correct attempt, whatever it says.
    let are_all_correct = finished.summary.count(Status::Correct) == finished.summary.records();
    Ok(if finished.exit == Exit::Success && !are_all_correct { Exit::Improper } else { finished.exit })
}
