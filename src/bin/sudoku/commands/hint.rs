//! `sudoku hint`.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use ninefold::hint::{HintError, Request, Reveal, hint};
use ninefold::read::{AttemptField, Record};
use ninefold::report::{Origin, no_game};
use ninefold::verify::Game;
use ninefold::{Solver, Status};

use crate::attempts::{self, Attempts};
use crate::batch::OutputTurn;
use crate::clock::Clock;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{AttemptArgs, RecordArgs, SearchArgs};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::{ChunkOutput, Columns, Format, Improper, Placing, Report, text};

const EXAMPLES: &str = "\
Examples:
  sudoku hint puzzle.txt
  sudoku hint puzzles/screenshot.png
  sudoku hint puzzle.txt --attempt so-far.txt --reveal pattern
  sudoku hint puzzle.txt --marks --reveal answer --step 1
  sudoku hint puzzle.txt --cell r1c2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    attempts: AttemptArgs,

    /// How much to give away
    #[arg(long, value_enum, default_value_t = RevealName::Nudge)]
    reveal: RevealName,

    /// The Nth step on the way to the next digit, once you have made those before it
    #[arg(long, value_name = "N")]
    step: Option<NonZeroUsize>,

    /// Also draw the candidates as they stand before the step
    #[arg(long)]
    marks: bool,

    /// With --reveal answer, give every link of a long chain, though it does not fit a screen
    #[arg(long)]
    full: bool,

    /// Give this cell's digit and nothing else
    #[arg(long, value_name = "r1c2", value_parser = parse_cell, conflicts_with_all = ["reveal", "step", "marks"])]
    cell: Option<(usize, usize)>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RevealName {
    /// How many mistakes there are; or the technique, and a house or a digit to look at
    Nudge,
    /// The boxes with mistakes; or the cells of the pattern, and how the technique works
    Pattern,
    /// The cells with mistakes; or each step up to the next digit
    Answer,
}

impl Args {
    fn request(&self) -> Request {
        let reveal = match self.reveal {
            RevealName::Nudge => Reveal::Nudge,
            RevealName::Pattern => Reveal::Pattern,
            RevealName::Answer => Reveal::Answer,
        };
        Request::default().reveal(reveal).step(self.step).full(self.full).marks(self.marks)
    }
}

/// A row and a column, counted from 1.
fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.parse::<usize>().ok().filter(|&number| number > 0);
    let parts = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.and_then(|(row, column)| number(row).zip(number(column))).ok_or("expected a cell such as r1c2")
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(!args.marks || args.output.format() != Some(Format::Csv), "CSV has no room for --marks; use -f json");
    let (solver, source) = (args.search.solver()?, attempts::source(&args.attempts));
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::HINT, Effort::Uneven);
    let finished =
        pipeline.with_attempts(Attempts::new(&args.attempts, AttemptField::Played)).run(|records, report, turn| {
            report.each(records, puzzles(records), |report, record, _, _| {
                let clock = Clock::start(args.search.timeout);
                match Game::of(&solver, record) {
                    Some(game) => answer(args, &solver, report, turn, record, &game, clock),
                    None => report.refused(record, &text::escape(&no_game(record, source.as_deref()))),
                }
            });
        })?;
    let has_two_files = args.records.input.inputs.len() == 2 && finished.summary.records() == 2;
    if has_two_files && source.is_none() && !args.output.run.quiet {
        say(
            "sudoku: warning: each file was taken for a puzzle; if the second is what you have filled in, put --attempt before it",
        );
    }
    Ok(finished.exit)
}

fn answer(
    args: &Args,
    solver: &Solver,
    report: &mut Report<'_>,
    turn: &OutputTurn<'_, ChunkOutput>,
    record: &Record,
    game: &Game,
    clock: Clock,
) {
    let (Game { puzzle, progress, .. }, solver) = (game, || solver.timeout(clock.left()));
    let size = puzzle.shape().size();
    if let Some((row, column)) = args.cell.filter(|&(row, column)| row.max(column) > size) {
        return report.refused(record, &format!("r{row}c{column} is not on this {size}x{size} grid"));
    }
    let status = if let Some((row, column)) = args.cell {
        let outcome = solver().solve(puzzle);
        match outcome.solution.filter(|_| outcome.status == Status::Unique) {
            Some(solution) => {
                return report.digit(record, puzzle, puzzle.symbol(solution.values()[(row - 1) * size + column - 1]));
            }
            None => outcome.status,
        }
    } else {
        match hint(&solver(), game, args.request()) {
            Ok(hint) => return report.hinted(record, progress, &hint),
            Err(HintError::Improper(status)) => status,
            Err(error) => return report.refused(record, &error.to_string()),
        }
    };
    let origin = Origin::of(record);
    let diagnose = || origin.diagnose(&solver(), puzzle, status);
    let placing = if report.format == Format::Line { Placing::Headline } else { Placing::Section };
    report.diagnosed(Improper { record, puzzle, status, origin }, placing, |page| turn.flush_if_due(page), diagnose);
}
