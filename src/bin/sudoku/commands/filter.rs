//! `sudoku filter`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::ValueHint;
use ninefold::canon::{Fingerprint, Same};
use ninefold::filter::{Condition, Conditions, Filter, Judgement, Outcome};
use ninefold::logic::{Level, Rating, Technique};
use ninefold::read::{AttemptField, Record};
use ninefold::{Grid, Shape, Status};

use crate::batch::{OutputTurn, lock};
use crate::console::say;
use crate::exit::Exit;
use crate::options::{RecordArgs, SearchArgs, one_of, range};
use crate::output_options::OutputArgs;
use crate::pace::Effort;
use crate::pipeline::{Pipeline, Wants, puzzles};
use crate::report::{ChunkOutput, Columns, Passed, Report, Verbatim, text};
use crate::sources::Batch;
use crate::technique_name::TechniqueName;

/// The statuses of `check`, and then those of `verify`.
const STATUSES: &[Status] = &[
    Status::Unique,
    Status::Multiple,
    Status::Unsolvable,
    Status::Timeout,
    Status::Unreadable,
    Status::Correct,
    Status::Incomplete,
    Status::Wrong,
];

const EXAMPLES: &str = "\
Examples:
  sudoku filter --distinct batch.txt
  sudoku filter --not-in puzzle.txt batch.txt
  sudoku filter --clues 17-30 --difficulty easy,medium batch.txt
  sudoku filter -v --status unique batch.txt puzzles/several-solutions.txt

Exit status:
  0 if any record passed, 1 if none did, 2 on an error";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("compares").multiple(true))]
pub struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Keep the puzzles to which `check` or `verify` gives one of these statuses
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(STATUSES, Status::word))]
    status: Vec<Status>,

    /// Keep the puzzles with this many clues
    #[arg(long, value_name = "N|MIN-MAX", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// Keep the classic 9x9 puzzles with this rating, such as 4.2 or 7.0-7.5
    #[arg(long, value_name = "R|MIN-MAX", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Keep the puzzles of this level, or of any in a list
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name))]
    difficulty: Vec<Level>,

    /// Keep the puzzles that are solved with this technique, such as x-wing; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_parser = TechniqueName, hide_possible_values = true)]
    needs: Vec<Technique>,

    /// The column or key that --status correct, incomplete and wrong judge, as for verify
    #[arg(long, value_name = "NAME", requires = "status")]
    attempt_field: Option<String>,

    /// Drop each puzzle that is the same as an earlier one
    #[arg(long, group = "compares")]
    distinct: bool,

    /// Drop each puzzle that is the same as one in this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, group = "compares")]
    not_in: Vec<OsString>,

    /// What makes two puzzles the same
    #[arg(long, value_enum, default_value_t = SameName::Equivalent, requires = "compares")]
    same: SameName,

    /// Keep the puzzles that would be dropped, and drop the others; for records that cannot be read, use --status unreadable
    #[arg(short = 'v', long)]
    invert: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SameName {
    /// The same cells
    Exact,
    /// One is a shuffle of the other
    Equivalent,
    /// Equivalent solutions
    Solution,
}

struct FilterRun<'a> {
    args: &'a Args,
    filter: Filter,
    /// Records are to pass as they were written.
    is_verbatim: bool,
    /// Only the batch whose turn it is touches these.
    so_far: Mutex<(Passed, Verbatim)>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let is_verbatim = args.output.is_same() || !args.output.asks_for_rewriting();
    ensure!(
        !is_verbatim || args.output.blank.is_none() && !args.records.with_filename,
        "filter passes records just as they were written; for --blank or -H, add a format such as -f line"
    );
    let filter = Filter::new(args.conditions(), args.search.solver()?);
    if !args.not_in.is_empty() {
        read_excluded(args, &filter)?;
    }
    let conditions = filter.conditions();
    let effort = match conditions.takes_paths() {
        true => Effort::Uneven,
        false if conditions.searches() || conditions.same == Same::Solution => Effort::Light,
        false => Effort::Slight,
    };
    let own_attempts = match &args.attempt_field {
        _ if !conditions.judges_attempts() => AttemptField::None,
        Some(name) => AttemptField::Named(name.clone()),
        None => AttemptField::Usual,
    };
    let verbatim = Verbatim::new(args.output.is_terminal(), args.records.input.options()?);
    let run = FilterRun { args, filter, is_verbatim, so_far: Mutex::new((Passed::default(), verbatim)) };
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::CONVERT, effort).also_reading(&args.not_in);
    let pipeline = pipeline.wanting(Wants { text: is_verbatim, own_attempts, ..Wants::default() });
    let finished = pipeline.run_batches(&|batch, report, turn| run.answer(batch, report, turn))?;
    let (passed, _) = &*lock(&run.so_far);
    passed.summary(args.invert).filter(|_| !args.output.run.quiet).inspect(|line| say(line));
    Ok(match passed.count(args.invert) {
        _ if finished.exit == Exit::Trouble => Exit::Trouble,
        0 => Exit::Improper,
        _ => Exit::Success,
    })
}

impl Args {
    fn conditions(&self) -> Conditions {
        let mut own = Conditions::default();
        (own.clues, own.statuses, own.levels) = (self.clues.clone(), self.status.clone(), self.difficulty.clone());
        (own.rating, own.needs, own.distinct) = (self.rating.clone(), self.needs.clone(), self.distinct);
        own.same = match self.same {
            SameName::Exact => Same::Exact,
            SameName::Equivalent => Same::Equivalent,
            SameName::Solution => Same::Solution,
        };
        own
    }
}

fn read_excluded(args: &Args, filter: &Filter) -> Result<()> {
    let input = args.records.input.with_inputs(&args.not_in);
    ensure!(
        !input.has_stdin() || !args.records.input.has_stdin(),
        "the puzzles and --not-in cannot both be standard input"
    );
    let finished = Pipeline::without_output(&input, &args.output.run, Effort::Light).run(|records, report, _| {
        let prints = filter.exclude(&puzzles(records).collect::<Vec<&Grid>>());
        report.each(records, prints, |report, record, _, print| match print {
            Some(print) => {
                report.page.summary.add(Status::Read);
                note_fingerprint(report, record, print);
            }
            None => report.refused(record, "gave up at the time limit"),
        });
    })?;
    // Whatever passed would look clean without being so.
    ensure!(finished.exit != Exit::Trouble, "not all of --not-in was read, so nothing is passed");
    Ok(())
}

impl FilterRun<'_> {
    fn answer(&self, batch: &Batch, report: &mut Report<'_>, turn: &OutputTurn<'_, ChunkOutput>) {
        let mut judgements = self.filter.judge(&batch.records);
        turn.flush(report.page);
        self.filter.settle(&mut judgements);
        let (passed, verbatim) = &mut *lock(&self.so_far);
        verbatim.overhang(report, batch.overhang());
        report.check_kept_fields(&batch.records);
        for (index, (record, Judgement { outcome, fingerprint, .. })) in
            batch.records.iter().zip(judgements).enumerate()
        {
            fingerprint.into_iter().for_each(|print| note_fingerprint(report, record, print));
            remark(report, record, outcome);
            let passes =
                if self.args.invert { matches!(outcome, Outcome::Fails(_)) } else { outcome == Outcome::Meets };
            if !passes {
                verbatim.skip();
                record.puzzle().inspect(|_| report.page.summary.add(Status::Read));
            } else if !self.write(report, verbatim, batch, index) {
                passed.leave_out();
                continue;
            }
            passed.add(outcome);
        }
    }

    /// False if it has to be left out.
    fn write(&self, report: &mut Report<'_>, verbatim: &mut Verbatim, batch: &Batch, index: usize) -> bool {
        let record = &batch.records[index];
        match (batch.excerpts.as_ref().filter(|_| self.is_verbatim && !report.is_structured()), record.puzzle()) {
            (Some((excerpts, first)), _) => {
                return verbatim.write(report, record, batch.input, (excerpts, first + index));
            }
            (None, Some(puzzle)) => match report.layout.blank_fault(puzzle) {
                Some(fault) => report.refused(record, &fault),
                None => report.converted(record, puzzle, None),
            },
            (None, None) => report.write_no_puzzle(record),
        }
        true
    }
}

fn remark(report: &mut Report<'_>, record: &Record, outcome: Outcome) {
    report.begin(record);
    if let Some(cause) = record.cannot_be_judged() {
        return report.note_refusal(record, &text::escape(cause));
    }
    match (record.puzzle(), outcome) {
        (None, _) => report.note_no_puzzle(record),
        (_, Outcome::Undecided(_)) => {
            report.input_error(report.located(record, "gave up at the time limit, so it is left out; raise --timeout"))
        }
        (Some(puzzle), Outcome::Fails(Condition::Rating)) if puzzle.shape() != Shape::CLASSIC || puzzle.has_rules() => {
            report.warn_once(record, "only classic 9x9 puzzles have a rating; for others use --difficulty");
        }
        _ => {}
    }
}

fn note_fingerprint(report: &mut Report<'_>, record: &Record, print: Fingerprint) {
    if print.lacks_solution {
        report.warn_once(record, "no single solution; all with none are compared as puzzles");
    }
}
