//! `sudoku solve`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;
use ninefold::diagnose::diagnose_record;
use ninefold::read::Record;
use ninefold::report::{Origin, Subject, describe};
use ninefold::{Engine, Grid, Outcome, Shape, Solver, Status};

use crate::console::say;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::{Columns, Report, no_rules_in};

const EXAMPLES: &str = "\
Examples:
  sudoku solve puzzle.txt
  sudoku solve --engine backtrack puzzle.txt
  cat batch.txt | sudoku solve -q -f line > solutions.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// How to solve
    #[arg(long, value_enum, default_value_t = EngineName::Fast)]
    engine: EngineName,

    /// Stop at the first solution, without looking for a second
    #[arg(long)]
    first: bool,

    /// Solve each puzzle on its own, and report its time, calls and depth
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// Elimination and backtracking on the vector kernel
    Fast,
    /// The textbook recursion; stops at the first solution
    Backtrack,
    /// Singles and locked candidates, with no guessing; may get stuck
    Logic,
}

thread_local! {
    /// The outcomes of the last batch, whose memory the next one uses.
    static OUTCOMES: Cell<Vec<Outcome>> = const { Cell::new(Vec::new()) };
}

pub fn run(args: &Args) -> Result<Exit> {
    let start = Instant::now();
    let (engine, effort) = match args.engine {
        EngineName::Fast => (Engine::Fast, Effort::Light),
        EngineName::Backtrack => (Engine::Backtrack, Effort::Uneven),
        EngineName::Logic => (Engine::Logic, Effort::Light),
    };
    let fast = args.search.solver()?;
    let solver = fast.engine(engine).first(args.first);
    let finished = Pipeline::new(&args.records, &args.output, Columns::SOLVE, effort).run(|records, report, _| {
        if args.stats {
            return report.each(records, puzzles(records), |report, record, puzzle, _| {
                let start = Instant::now();
                let outcome = solver.solve(puzzle);
                let elapsed = start.elapsed();
                report.page.summary.solving += elapsed;
                answer(engine, report, record, puzzle, &outcome, Some(elapsed));
            });
        }
        let start = Instant::now();
        let mut outcomes = OUTCOMES.take();
        solver.solve_into(puzzles(records), &mut outcomes);
        report.page.summary.solving += start.elapsed();
        report.each(records, &outcomes, |report, record, puzzle, outcome| {
            answer(engine, report, record, puzzle, outcome, None)
        });
        OUTCOMES.set(outcomes);
    })?;
    if !args.output.run.quiet {
        let statistics = finished.summary.statistics(start.elapsed());
        let improper =
            [Status::Unsolvable, Status::Multiple].into_iter().find(|&status| finished.summary.count(status) > 0);
        let only = finished.only_record.as_ref().and_then(|record| Some((record, record.puzzle()?)));
        if let Some(((record, puzzle), status)) = only.zip(improper) {
            let time_left = args.search.timeout.map(|timeout| timeout.saturating_sub(finished.summary.solving));
            say_why(args, &fast.timeout(time_left), record, puzzle, status);
        }
        // `--stats` has already said all there is to say about a single puzzle.
        statistics.filter(|_| !(args.stats && only.is_some())).inspect(|line| say(line));
    }
    Ok(finished.exit)
}

#[inline(always)]
fn answer(
    engine: Engine,
    report: &mut Report<'_>,
    record: &Record,
    puzzle: &Grid,
    outcome: &Outcome,
    elapsed: Option<Duration>,
) {
    if engine == Engine::Logic && puzzle.has_rules() {
        report.refused(record, &no_rules_in("the logic engine", puzzle));
    } else if engine == Engine::Logic && puzzle.shape() != Shape::CLASSIC {
        report.refused(record, "the logic engine is for 9x9 puzzles only");
    } else {
        report.solved(record, puzzle, outcome, elapsed);
    }
}

fn say_why(args: &Args, solver: &Solver, record: &Record, puzzle: &Grid, status: Status) {
    // A diagnosis is hundreds of searches, which on a large grid is not done unasked.
    if puzzle.shape().size() <= 9
        && let Some(found) = diagnose_record(solver, record, status)
    {
        say(describe(Subject { puzzle, record: Some(record) }, &found, Origin::Known, args.output.message_style())
            .trim_end());
    }
}
