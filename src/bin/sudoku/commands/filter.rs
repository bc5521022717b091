//! `sudoku filter`.

use std::ffi::OsString;
use std::io::{IsTerminal, stdout};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::ValueHint;
use ninefold::canon::{Fingerprint, Fingerprinter, Same};
use ninefold::read::{AttemptField, Record};
use ninefold::{Grid, Solver, Status};

use crate::batch::{Turn, lock};
use crate::clock::Clock;
use crate::console::say;
use crate::exit::Exit;
use crate::options::{OutputArgs, RecordArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, Wants, puzzles};
use crate::report::{Columns, Page, Report, Verbatim, text};
use crate::select::{Conditions, Fate, Fates, Fingerprints, Flag};
use crate::sources::Batch;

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

    #[command(flatten)]
    conditions: Conditions,

    /// The column or key that --status correct, incomplete and wrong judge, as for verify
    #[arg(long, value_name = "NAME", requires = "status")]
    attempt_field: Option<String>,

    /// Pass the first of each set of same puzzles
    #[arg(long, group = "compares")]
    distinct: bool,

    /// Pass those with no same puzzle in this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, group = "compares")]
    not_in: Vec<OsString>,

    /// What makes two puzzles the same
    #[arg(long, value_enum, default_value_t = SameName::Equivalent, requires = "compares")]
    same: SameName,

    /// Pass the others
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

struct Filter<'a> {
    args: &'a Args,
    same: Same,
    solver: Solver,
    /// Those of `--not-in`.
    barred: Fingerprints,
    so_far: Mutex<SoFar>,
}

/// What depends on the records before, and so is touched only by the batch whose turn it is.
#[derive(Default)]
struct SoFar {
    seen: Fingerprints,
    fates: Fates,
    verbatim: Verbatim,
}

/// A record on its way through the conditions.
struct Entry<'a> {
    record: &'a Record,
    /// Nothing if the record lacks it, or the attempt at it.
    puzzle: Option<&'a Grid>,
    fate: Fate,
}

pub fn run(args: &Args) -> Result<Exit> {
    let so_far =
        SoFar { verbatim: Verbatim::new(stdout().is_terminal(), args.records.input.options()?), ..SoFar::default() };
    let (solver, same) = (args.search.solver()?, args.same.into());
    let mut filter = Filter { args, same, solver, barred: Fingerprints::default(), so_far: Mutex::new(so_far) };
    if !args.not_in.is_empty() {
        filter.read_barred()?;
    }
    let effort = match args.conditions.path_flag() {
        Some(_) => Effort::Uneven,
        None if args.conditions.searches() || same == Same::Solution => Effort::Light,
        None => Effort::Slight,
    };
    let own_attempts = match &args.attempt_field {
        _ if !args.conditions.judges_attempts() => AttemptField::None,
        Some(name) => AttemptField::Named(name.clone()),
        None => AttemptField::Usual,
    };
    let wants = Wants { text: !args.output.names_format(), own_attempts, ..Wants::default() };
    let pipeline = Pipeline::new(&args.records, &args.output, Columns::CONVERT, effort).wanting(wants);
    let finished = pipeline.run_batches(&|batch, report, turn| filter.answer(batch, report, turn))?;
    let fates = &lock(&filter.so_far).fates;
    fates.summary(args.invert).filter(|_| !args.output.run.quiet).inspect(|line| say(line));
    Ok(match fates.passed(args.invert) {
        _ if finished.exit == Exit::Trouble => Exit::Trouble,
        0 => Exit::Improper,
        _ => Exit::Success,
    })
}

impl From<SameName> for Same {
    fn from(name: SameName) -> Self {
        match name {
            SameName::Exact => Self::Exact,
            SameName::Equivalent => Self::Equivalent,
            SameName::Solution => Self::Solution,
        }
    }
}

impl Filter<'_> {
    fn fingerprints(&self, puzzles: &[&Grid]) -> Vec<Option<Fingerprint>> {
        Fingerprinter::new().of_all(self.same, &self.solver, puzzles)
    }

    fn read_barred(&mut self) -> Result<()> {
        let (args, barred) = (self.args, Mutex::new(Fingerprints::default()));
        let input = args.records.input.with_inputs(&args.not_in);
        ensure!(
            !input.has_stdin() || !args.records.input.has_stdin(),
            "the puzzles and --not-in cannot both be standard input"
        );
        let finished =
            Pipeline::without_output(&input, &args.output.run, Effort::Light).run(|records, report, _| {
                let prints = self.fingerprints(&puzzles(records).collect::<Vec<&Grid>>());
                let mut barred = lock(&barred);
                report.each(records, prints, |report, record, _, print| match print {
                    Some(print) => {
                        report.page.summary.add(Status::Read);
                        note_fingerprint(report, record, print);
                        barred.insert(print.hash);
                    }
                    None => report.refused(record, "gave up at the time limit"),
                });
            })?;
        // Whatever passed would look clean without being so.
        ensure!(finished.exit != Exit::Trouble, "not all of --not-in was read, so nothing is passed");
        self.barred = barred.into_inner()?;
        Ok(())
    }

    fn answer(&self, batch: &Batch, report: &mut Report<'_>, turn: &Turn<'_, Page>) {
        let (entries, prints) = self.judge(&batch.records);
        turn.flush(report.page);
        let so_far = &mut *lock(&self.so_far);
        so_far.verbatim.overhang(report, batch.overhang());
        report.check_kept_fields(&batch.records);
        let mut prints = prints.into_iter().peekable();
        for (index, Entry { record, mut fate, .. }) in entries.into_iter().enumerate() {
            if let Some((_, print)) = prints.next_if(|&(own, _)| own == index) {
                note_fingerprint(report, record, print);
                if self.args.distinct && fate == Fate::Meets && !so_far.seen.insert(print.hash) {
                    fate = Fate::Fails(Flag::Distinct);
                }
            }
            self.remark(report, record, fate);
            if !fate.passes(self.args.invert) {
                so_far.verbatim.skip();
                record.puzzle().inspect(|_| report.page.summary.add(Status::Read));
            } else if !self.write(report, &mut so_far.verbatim, batch, index) {
                fate = Fate::Undecided(Status::Unreadable);
            }
            so_far.fates.add(fate);
        }
    }

    /// Every condition but `--distinct`, the cheap ones first. Each fingerprint comes with its record's index.
    fn judge<'a>(&self, records: &'a [Record]) -> (Vec<Entry<'a>>, Vec<(usize, Fingerprint)>) {
        let (Args { conditions, search, .. }, mut prints) = (self.args, Vec::new());
        let glance = |record: &'a Record| match record.cannot_be_judged().is_some() {
            true => Entry { record, puzzle: None, fate: conditions.without_puzzle(Status::Unreadable) },
            false => Entry { record, puzzle: record.puzzle(), fate: conditions.at_a_glance(record) },
        };
        let mut entries: Vec<Entry<'_>> = records.iter().map(glance).collect();
        if conditions.searches() {
            let records: Vec<&Record> = open(&mut entries).map(|(_, entry, _)| entry.record).collect();
            let fates = conditions.by_status(&self.solver, &records);
            open(&mut entries).zip(fates).for_each(|((_, entry, _), fate)| entry.fate = fate);
        }
        if self.args.distinct || !self.args.not_in.is_empty() {
            let puzzles: Vec<&Grid> = open(&mut entries).map(|(_, _, puzzle)| puzzle).collect();
            for ((index, entry, _), print) in open(&mut entries).zip(self.fingerprints(&puzzles)) {
                entry.fate = match print {
                    Some(print) if self.barred.contains(print.hash) => Fate::Fails(Flag::NotIn),
                    Some(_) => Fate::Meets,
                    None => Fate::Undecided(Status::Timeout),
                };
                prints.extend(print.map(|print| (index, print)));
            }
        }
        if conditions.path_flag().is_some() {
            for (_, entry, puzzle) in open(&mut entries) {
                entry.fate = conditions.by_path(&self.solver, Clock::start(search.timeout), entry.record, puzzle);
            }
        }
        (entries, prints)
    }

    fn remark(&self, report: &mut Report<'_>, record: &Record, fate: Fate) {
        report.note_reading(record);
        if let Some(cause) = record.cannot_be_judged() {
            return report.note_refusal(record, &text::escape(cause));
        }
        match (record.puzzle(), fate) {
            (None, _) => report.note_no_puzzle(record),
            (_, Fate::Undecided(_)) => report
                .input_error(report.located(record, "gave up at the time limit, so it is left out; raise --timeout")),
            (Some(puzzle), Fate::Fails(Flag::Rating)) if self.args.conditions.cannot_rate(puzzle) => {
                report.warn_once(record, "only classic 9x9 puzzles have a rating; for others use --difficulty");
            }
            _ => {}
        }
    }

    /// False if it has to be left out.
    fn write(&self, report: &mut Report<'_>, verbatim: &mut Verbatim, batch: &Batch, index: usize) -> bool {
        let record = &batch.records[index];
        match (batch.excerpts.as_ref().filter(|_| !self.args.output.names_format()), record.puzzle()) {
            (Some((excerpts, first)), _) => {
                return verbatim.write(report, record, batch.input, (excerpts, first + index));
            }
            (None, Some(puzzle)) => report.converted(record, puzzle, None),
            (None, None) => report.write_no_puzzle(record),
        }
        true
    }
}

/// The puzzles that have met every condition so far, with their indices.
fn open<'a, 'b>(entries: &'b mut [Entry<'a>]) -> impl Iterator<Item = (usize, &'b mut Entry<'a>, &'a Grid)> {
    entries.iter_mut().enumerate().filter_map(|(index, entry)| {
        let puzzle = entry.puzzle.filter(|_| entry.fate == Fate::Meets)?;
        Some((index, entry, puzzle))
    })
}

fn note_fingerprint(report: &mut Report<'_>, record: &Record, print: Fingerprint) {
    if print.lacks_solution {
        report.warn_once(record, "no single solution; all with none are compared as puzzles");
    }
}
