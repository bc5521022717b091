//! `sudoku hint`.

use std::time::Duration;

use anyhow::Result;
use ninefold::diagnose::{diagnose, diagnose_in_progress};
use ninefold::logic::{Path, Position, Step};
use ninefold::read::{AttemptField, Record};
use ninefold::verify::{Game, verify};
use ninefold::{Grid, Solver, Status};

use crate::attempts::{self, Attempts};
use crate::batch::Turn;
use crate::clock::Clock;
use crate::exit::Exit;
use crate::options::{AttemptArgs, OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::report::diagnosis::Origin;
use crate::report::{Advice, Columns, Format, Improper, Mistakes, Page, Placing, Report, Reveal, text, way_to_digit};

const EXAMPLES: &str = "\
Examples:
  sudoku hint puzzle.txt
  sudoku hint puzzle.txt --attempt so-far.txt --reveal pattern
  sudoku hint puzzle.txt --cell r1c2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    attempts: AttemptArgs,

    /// How much to give away
    #[arg(long, value_enum, default_value_t = Reveal::Nudge)]
    reveal: Reveal,

    /// With --reveal answer, give every link of a long chain, though it does not fit a screen
    #[arg(long)]
    full: bool,

    /// Give this cell's digit and nothing else
    #[arg(long, value_name = "r1c2", value_parser = parse_cell, conflicts_with = "reveal")]
    cell: Option<(usize, usize)>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

/// A row and a column, counted from 1.
fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.parse::<usize>().ok().filter(|&number| number > 0);
    let parts = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.and_then(|(row, column)| number(row).zip(number(column))).ok_or("expected a cell such as r1c2")
}

pub fn run(args: &Args) -> Result<Exit> {
    let (solver, source) = (args.search.solver()?, attempts::source(&args.attempts));
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::HINT, Effort::Uneven);
    let finished =
        pipeline.with_attempts(Attempts::new(&args.attempts, AttemptField::Played)).run(|records, report, turn| {
            report.each(records, puzzles(records), |report, record, _, _| {
                let clock = Clock::start(args.search.timeout);
                let no_grid = || record.attempt()?.err().map(|error| source.no_grid(error));
                match (
                    record.cannot_be_judged().map(|cause| text::escape(cause).into_owned()).or_else(no_grid),
                    Game::of(&solver, record),
                ) {
                    (None, Some(game)) => answer(args, &solver, report, turn, record, &game, clock),
                    (cause, _) => report.refused(record, &cause.unwrap_or_default()),
                }
            });
        })?;
    Ok(finished.exit)
}

fn answer(
    args: &Args,
    solver: &Solver,
    report: &mut Report<'_>,
    turn: &Turn<'_, Page>,
    record: &Record,
    game: &Game,
    clock: Clock,
) {
    let (Game { puzzle, progress, .. }, solver) = (game, || solver.timeout(clock.left()));
    let size = puzzle.shape().size();
    if let Some((row, column)) = args.cell.filter(|&(row, column)| row.max(column) > size) {
        return report.refused(record, &format!("r{row}c{column} is not on this {size}x{size} grid"));
    }
    let is_full = !progress.values().contains(&0);
    if is_full && args.cell.is_none() && verify(&solver(), puzzle, progress).status == Status::Correct {
        return report.nothing_left(record);
    }
    let outcome = solver().solve(puzzle);
    let Some(solution) = outcome.solution.filter(|_| outcome.status == Status::Unique) else {
        // With no attempt beside it, the grid may be the player's own.
        let is_alone = record.attempt().is_none() && record.entries().is_none() && puzzle.clues() > 0;
        let (status, origin) = (outcome.status, if is_alone { Origin::Unknown } else { Origin::Known });
        let diagnose = || if is_alone { diagnose_in_progress } else { diagnose }(&solver(), puzzle, status);
        let placing = if report.format == Format::Line { Placing::Headline } else { Placing::Section };
        let improper = Improper { record, puzzle, status, origin };
        return report.diagnosed(improper, placing, |page| turn.flush_if_due(page), diagnose);
    };
    if let Some((row, column)) = args.cell {
        return report.digit(record, puzzle.symbol(solution.values()[(row - 1) * size + column - 1]));
    }
    // A wrong entry takes true digits out of the marks around it, so those are judged only once it is mended.
    match (game.wrong_entries(&solution), game.wrong_marks(&solution)) {
        (entries, _) if !entries.is_empty() => {
            report.mistaken(record, progress, &Mistakes::Entries(entries), args.reveal)
        }
        (_, marks) if !marks.is_empty() => report.mistaken(record, progress, &Mistakes::Marks(marks), args.reveal),
        _ => report.advised(record, &next_step(puzzle, progress, &solution, args, clock.left())),
    }
}

/// The easiest way on from `progress`, which has no mistake and is not full.
fn next_step(set: &Grid, progress: &Grid, solution: &Grid, args: &Args, timeout: Option<Duration>) -> Advice {
    let position = Position::in_progress(set, progress).unwrap_or_else(|| Position::new(progress));
    let mut path = Path::player(position).solution(solution).timeout(timeout);
    // Every reveal is about the same step, which must be one that the next digit needs.
    let steps = path.to_next_digit();
    let (status, technique) = (path.status(), steps.first().map(Step::technique));
    let text = match (steps.first(), args.reveal) {
        (None, _) => "The time limit came before a step was found.".to_owned(),
        (Some(step), Reveal::Nudge) => step.nudge(),
        (Some(step), Reveal::Pattern) => step.outline(),
        (_, Reveal::Answer) => way_to_digit(&steps, args.full),
    };
    Advice { status, technique, text, steps: if args.reveal == Reveal::Answer { steps } else { Vec::new() } }
}
