//! Where the attempts of `verify` and `hint` come from: a field of each record, or an input of their own.

use std::ffi::OsStr;

use anyhow::{Result, bail, ensure};
use ninefold::Grid;
use ninefold::read::{AttemptField, Options, Record};

use crate::inputs::{self, AnyReader};
use crate::options::{AttemptArgs, InputArgs};
use crate::pace::Pace;
use crate::report::{AttemptSource, text};
use crate::sources::Batch;

pub struct Attempts<'a> {
    args: &'a AttemptArgs,
    /// The field to take where the arguments name none.
    fallback: AttemptField,
    /// For an input of their own, which is opened once the first puzzle has shown what to expect.
    options: Options,
    reader: Option<AnyReader<'a>>,
    failure: Option<String>,
    puzzles: u64,
    attempts: u64,
}

/// For messages about an attempt.
pub fn source(args: &AttemptArgs) -> AttemptSource {
    AttemptSource { input: args.attempt.as_deref().map(inputs::name), field: args.attempt_field.clone() }
}

impl<'a> Attempts<'a> {
    pub fn new(args: &'a AttemptArgs, fallback: AttemptField) -> Self {
        Self { args, fallback, options: Options::default(), reader: None, failure: None, puzzles: 0, attempts: 0 }
    }

    /// Settles how both inputs are read. `options` are those of the puzzles.
    pub fn prepare(&mut self, puzzles: &InputArgs, options: &mut Options) -> Result<()> {
        let field = self.args.attempt_field.clone();
        let Some(input) = &self.args.attempt else {
            options.attempt = field.map_or(self.fallback.clone(), AttemptField::Named);
            return Ok(());
        };
        ensure!(input != "-" || !puzzles.has_stdin(), "the puzzles and --attempt cannot both be standard input");
        let own = &mut self.options;
        (own.shape, own.symbols, own.by_line) = (options.shape, options.symbols, options.by_line);
        // An attempt's title says nothing of the puzzle's rules.
        (own.encoding, own.classic) = (options.encoding, true);
        // A field of its own is read as text, since the record may have no puzzle to read it by.
        (own.skip_fields, own.attempt) = (field.is_none(), AttemptField::Usual);
        own.field = field;
        Ok(())
    }

    /// Gives each record of a batch the next attempt of their input, and drops those that are left without one.
    pub fn pair(&mut self, batch: &mut Batch, pace: &Pace) {
        let Some(input) = &self.args.attempt else { return };
        pace.measure(batch.parse(), batch.records.len());
        if self.puzzles == 0 && !batch.records.is_empty() {
            self.open(input, batch.records.iter().find_map(Record::puzzle));
        }
        self.puzzles += batch.records.len() as u64;
        let mut paired = 0;
        while let Some(record) = batch.records.get_mut(paired)
            && let Some(attempt) = self.next()
        {
            match self.args.attempt_field.as_deref().and_then(|name| attempt.field(name)) {
                Some(field) => record.read_attempt(field.text()),
                None => record.take_attempt(&attempt),
            }
            paired += 1;
        }
        batch.records.truncate(paired);
    }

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

    fn next(&mut self) -> Option<Record> {
        match self.reader.as_mut()?.next()? {
            Ok(attempt) => {
                self.attempts += 1;
                Some(attempt)
            }
            Err(error) => {
                self.failure = Some(format!("{}: {error}", source(self.args).input.unwrap_or_default()));
                None
            }
        }
    }

    /// An error unless there was an attempt for each puzzle, and no more.
    pub fn finish(mut self) -> Result<()> {
        while self.next().is_some() {}
        if let Some(failure) = self.failure {
            bail!("{failure}");
        }
        ensure!(
            self.puzzles == self.attempts,
            "{}: {} for {}; attempt N belongs to puzzle N, so the numbers must be equal",
            source(self.args).input.unwrap_or_default(),
            text::counted(self.attempts, "attempt"),
            text::counted(self.puzzles, "puzzle"),
        );
        Ok(())
    }
}
