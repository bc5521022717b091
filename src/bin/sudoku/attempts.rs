//! Where the attempts of `verify` and `hint` come from: a field of each record, or an input of their own.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use ninefold::Grid;
use ninefold::prose;
use ninefold::read::{AttemptField, Options, Record};
use ninefold::verify::Pairing;

use crate::inputs::{self, AnyReader};
use crate::options::{AttemptArgs, InputArgs};
use crate::pace::Pace;
use crate::sources::Batch;

pub struct Attempts<'a> {
    args: &'a AttemptArgs,
    /// The field to take where the arguments name none.
    fallback: AttemptField,
    input: AttemptInput<'a>,
    pairing: Pairing,
    puzzles: u64,
}

/// What `--attempt` names. It is opened once the first puzzle has shown what to expect.
#[derive(Default)]
struct AttemptInput<'a> {
    name: String,
    options: Options,
    reader: Option<AnyReader<'a>>,
    failure: Option<String>,
    records: u64,
}

/// For messages about an attempt, the name of an input of their own.
pub fn source(args: &AttemptArgs) -> Option<String> {
    args.attempt.as_deref().map(inputs::name)
}

impl<'a> Attempts<'a> {
    pub fn new(args: &'a AttemptArgs, fallback: AttemptField) -> Self {
        Self { args, fallback, input: AttemptInput::default(), pairing: Pairing::default(), puzzles: 0 }
    }

    /// What `--attempt` names.
    pub fn input(&self) -> Option<&'a OsString> {
        self.args.attempt.as_ref()
    }

    /// Settles how both inputs are read. `options` are those of the puzzles.
    pub fn prepare(&mut self, puzzles: &InputArgs, options: &mut Options) -> Result<()> {
        let named = self.args.attempt_field.clone().map(AttemptField::Named);
        let Some(input) = &self.args.attempt else {
            options.attempt = named.unwrap_or_else(|| self.fallback.clone());
            return Ok(());
        };
        ensure!(input != "-" || !puzzles.has_stdin(), "the puzzles and --attempt cannot both be standard input");
        self.input.name = inputs::name(input);
        // Opening a named pipe to compare it would wait for a writer.
        let is_same = |other| Path::new(other).is_file() && same_file::is_same_file(input, other).unwrap_or(false);
        ensure!(
            named.is_some() || !Path::new(input).is_file() || !puzzles.inputs.iter().any(is_same),
            "{}: this file is being graded against itself, so nothing was filled in; name the file of attempts, or \
             their field with --attempt-field",
            self.input.name
        );
        let own = &mut self.input.options;
        (own.shape, own.symbols, own.by_line) = (options.shape, options.symbols, options.by_line);
        // An attempt's title says nothing of the puzzle's rules.
        (own.encoding, own.classic) = (options.encoding, true);
        (own.attempt, own.attempts_only) = (named.unwrap_or(AttemptField::Usual), true);
        // Ids may say which attempt is whose.
        options.skip_fields = false;
        Ok(())
    }

    /// Gives each record of a batch its attempt from their input, and drops those that are left without one.
    pub fn pair(&mut self, batch: &mut Batch, pace: &Pace) {
        let Some(input) = &self.args.attempt else { return };
        pace.measure(batch.parse(), batch.records.len());
        if self.puzzles == 0 && !batch.records.is_empty() {
            self.input.open(input, batch.records.iter().find_map(Record::puzzle));
        }
        self.puzzles += batch.records.len() as u64;
        batch.records.retain_mut(|record| self.pairing.pair(record, &mut self.input));
    }

    /// An error unless there was an attempt for each puzzle, and no more.
    pub fn finish(mut self) -> Result<()> {
        self.input.by_ref().for_each(drop);
        let AttemptInput { name, failure, records, .. } = self.input;
        if let Some(failure) = failure {
            bail!("{failure}");
        }
        if let Some((field, attempt)) = self.pairing.first_unpaired() {
            let id = attempt.field(field).map_or("", |id| id.text());
            bail!("{name}: line {}: no puzzle is left for this attempt, whose {field} is `{id}`", attempt.line());
        }
        ensure!(
            self.puzzles == records,
            "{name}: {} for {}; each puzzle needs one attempt, so the numbers must be equal",
            prose::counted(records, "attempt"),
            prose::counted(self.puzzles, "puzzle"),
        );
        Ok(())
    }
}

impl<'a> AttemptInput<'a> {
    /// A few entries, or some that clash, may not show the size and symbols of their grid.
    fn open(&mut self, input: &'a OsStr, first: Option<&Grid>) {
        if let Some(puzzle) = first.filter(|puzzle| !puzzle.is_plain()) {
            self.options.shape.get_or_insert(puzzle.shape());
            self.options.symbols = self.options.symbols.or(Some(puzzle.symbols()).filter(|own| !own.are_usual()));
        }
        match inputs::open(input, &self.options) {
            Ok((_, reader)) => self.reader = Some(reader),
            Err(failure) => self.failure = Some(failure),
        }
    }
}

impl Iterator for AttemptInput<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let read = self.reader.as_mut()?.next()?;
        self.records += u64::from(read.is_ok());
        read.inspect_err(|error| self.failure = Some(format!("{}: {error}", self.name))).ok()
    }
}
