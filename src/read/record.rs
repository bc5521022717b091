//! What a file said about one puzzle.

use super::error::ReadError;
use crate::grid::{Grid, Place, Rule, Shape, Status};

/// One unit of input, which gets exactly one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) line: u64,
    pub(super) spans_lines: bool,
    pub(super) content: Content,
    extras: Option<Box<Extras>>,
    /// It is kept apart from the extras, since every row of a data set may have one.
    pub(super) attempt: Option<Box<Result<Grid, ReadError>>>,
}

/// What stands in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// The grid that commands work on.
    Puzzle(Grid),
    /// A status word that an earlier command left in place of a result.
    Status(Status),
    /// Something that was meant as a puzzle.
    Unreadable(Box<ReadError>),
}

/// What few records have, or few callers ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub fields: Vec<Field>,
    pub entries: Option<Grid>,
    pub warning: Option<&'static str>,
    pub doubt: Option<Doubt>,
    /// How far below the record's own line each rule stood, so that both move together. Those left out are on it.
    pub rule_lines: Vec<Option<i64>>,
}

/// A sign that a puzzle may have rules that were not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Title,
    /// A title that is the name of this rule.
    Named(&'static str),
    Other(&'static str),
}

/// A column, key or attribute of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) is_json: bool,
    pub(super) holds_puzzle: bool,
}

const LABEL: &str = "label";

impl Field {
    pub(super) fn new(name: &[u8], text: &[u8]) -> Self {
        let [name, text] = [name, text].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { name, text, is_json: false, holds_puzzle: false }
    }

    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value, with quotes and escapes undone.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text is JSON: a number, list or other value that was no string.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// Whether the record's puzzle was read from it.
    pub fn holds_puzzle(&self) -> bool {
        self.holds_puzzle
    }
}

impl From<Result<Grid, ReadError>> for Content {
    fn from(read: Result<Grid, ReadError>) -> Self {
        read.map_or_else(|error| Self::Unreadable(Box::new(error)), Self::Puzzle)
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, content: Content) -> Self {
        Self { line, spans_lines: false, content, extras: None, attempt: None }
    }

    pub(super) fn unreadable(error: ReadError) -> Self {
        Self::new(error.line(), Err(error).into())
    }

    /// The line that it starts on, or its row in a workbook, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the puzzle was laid out over several lines.
    pub fn spans_lines(&self) -> bool {
        self.spans_lines
    }

    /// The puzzle, or what stands in its place.
    #[inline]
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The grid to work on. It includes a player's entries only where the file has them in the grid
    /// itself, as HoDoKu and SudoCue do.
    #[inline]
    pub fn puzzle(&self) -> Option<&Grid> {
        match &self.content {
            Content::Puzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    /// The puzzle as it was set, with neither entries nor pencil marks.
    pub fn givens(&self) -> Option<Grid> {
        let mut givens = self
            .puzzle()
            .map(|puzzle| puzzle.with_values(puzzle.values()).with_rule_set(puzzle.rule_set().cloned()))?;
        self.entries().into_iter().flat_map(Grid::givens).for_each(|cell| givens.set(cell, 0));
        Some(givens)
    }

    /// What the player of a saved game has filled in, in an otherwise empty grid.
    pub fn entries(&self) -> Option<&Grid> {
        self.extras.as_ref()?.entries.as_ref()
    }

    /// The puzzle with the player's entries in it.
    pub(crate) fn progress(&self) -> Option<Grid> {
        let mut progress = self.puzzle()?.clone();
        if let Some(entries) = self.entries() {
            entries.givens().for_each(|cell| progress.set(cell, entries.values()[cell]));
        }
        Some(progress)
    }

    /// The grid in the field that [`Options::attempt`](super::Options::attempt) names, or the one that
    /// [`Record::take_attempt`] gave it, in the puzzle's shape and symbols; or why that is no such grid.
    #[inline]
    pub fn attempt(&self) -> Option<Result<&Grid, &ReadError>> {
        self.attempt.as_deref().map(Result::as_ref)
    }

    /// The givens with the digits of its attempt, or failing that with its entries. Nothing if the attempt is no grid.
    pub fn filled_in(&self) -> Option<Grid> {
        let filled = match self.attempt().transpose().ok()? {
            Some(attempt) => self.givens()?.filled_from(attempt),
            None => self.progress()?,
        };
        Some(filled.with_values(filled.values()))
    }

    pub(super) fn set_attempt(&mut self, read: Result<Grid, ReadError>) {
        let fitted = |puzzle: &Grid| {
            let (attempt, needed) = (read?, puzzle.shape().size());
            let size = attempt.shape().size();
            let misfit = || ReadError::whole(format!("it is {size}x{size}, and the puzzle {needed}x{needed}"));
            attempt.spelled_like(puzzle).ok_or_else(misfit)
        };
        self.attempt = self.puzzle().map(fitted).map(Box::new);
    }

    /// Its columns or keys, in the file's order. Plain text has only `label`.
    pub fn fields(&self) -> &[Field] {
        self.extras.as_ref().map_or(&[], |extras| &extras.fields)
    }

    /// The field of this name; failing that, one that differs only in case.
    pub fn field(&self, name: &str) -> Option<&Field> {
        let exact = self.fields().iter().find(|field| field.name == name);
        exact.or_else(|| self.fields().iter().find(|field| field.name.eq_ignore_ascii_case(name)))
    }

    /// The title above a grid, or the rest of a puzzle's line.
    pub fn label(&self) -> Option<&str> {
        self.field(LABEL).map(Field::text)
    }

    /// What the reader passed over here that may have mattered.
    #[inline]
    pub fn warning(&self) -> Option<&str> {
        self.extras.as_ref()?.warning
    }

    /// Why the puzzle may have rules that were not read. It is worth saying if there is no single solution.
    #[inline]
    pub fn doubt(&self) -> Option<&str> {
        self.cause_of(self.extras.as_ref()?.doubt?)
    }

    fn cause_of(&self, doubt: Doubt) -> Option<&str> {
        match doubt {
            Doubt::Named(name) if self.puzzle()?.has_rules() => {
                let is_missing = self.puzzle()?.rules().iter().all(|rule| rule.name() != name);
                is_missing.then_some("the title names a rule that is not among those given; add it to `rules:`")
            }
            Doubt::Title | Doubt::Named(_) => (!self.puzzle()?.has_rules()).then_some(
                "the title names a variant, but no rules are given; write them above the grid or use --rules",
            ),
            Doubt::Other(cause) => Some(cause),
        }
    }

    /// The line on which one of the puzzle's [`Grid::rules`] stood; for a cage of a map, that of its sum.
    /// Nothing for a rule that [`Options::rules`](super::Options::rules) added.
    pub fn rule_line(&self, rule: usize) -> Option<u64> {
        self.puzzle()?.rules().get(rule)?;
        let below = self.extras.as_ref().and_then(|extras| extras.rule_lines.get(rule).copied());
        self.line.checked_add_signed(below.unwrap_or(Some(0))?)
    }

    /// Adds rules, each with its line if it has one. One that does not fit makes the record unreadable.
    pub(super) fn add_rules(&mut self, more: impl IntoIterator<Item = (Rule, Option<u64>)>) {
        let Some(puzzle) = self.puzzle() else { return };
        let own = puzzle.rules().iter().enumerate().map(|(index, rule)| (rule.clone(), self.rule_line(index)));
        let mut rules: Vec<(Rule, Option<u64>)> = own.collect::<Vec<_>>();
        for (rule, line) in more {
            if *rule.place() != Place::Grid || rules.iter().all(|(known, _)| *known != rule) {
                rules.push((rule, line));
            }
        }
        if rules.len() == puzzle.rules().len() {
            return;
        }
        match puzzle.clone().with_rules(rules.iter().map(|(rule, _)| rule.clone())) {
            Ok(mut puzzle) => {
                // Text has no other way to name a variant's unusual boxes.
                if let Some(boxed) = puzzle.boxed().filter(|boxed| boxed.has_rules() && !boxed.shape().is_usual()) {
                    rules.retain(|(rule, _)| !matches!(rule.place(), Place::Map(_)));
                    puzzle = boxed;
                }
                self.content = Content::Puzzle(puzzle);
                self.set_rule_lines(rules.into_iter().map(|(_, line)| line));
            }
            Err(misfit) => {
                let line = rules[misfit.rule].1.unwrap_or(self.line);
                self.content = Err(ReadError::on_line(line, misfit.error.to_string())).into();
            }
        }
    }

    /// Of two, the one that is shown in more cases is kept.
    pub(super) fn add_doubt(&mut self, doubt: Option<Doubt>) {
        if doubt.is_some() {
            self.extras().doubt = doubt.max(self.extras().doubt);
        }
    }

    /// `text` is that of its `box` field. Beside a 9x9 grid, whose boxes are known, it may well mean something else.
    pub(super) fn doubt_box(&mut self, text: &[u8]) {
        let is_unread = |puzzle: &Grid| {
            let named = str::from_utf8(text).ok().and_then(|text| text.trim().parse::<Shape>().ok());
            puzzle.shape().size() != 9 && named.is_none_or(|shape| shape.size() != puzzle.shape().size())
        };
        if !text.is_empty() && self.puzzle().is_some_and(is_unread) {
            self.add_doubt(Some(Doubt::Other("its `box` is not read; write the height and width of a box, as 2x3")));
        }
    }

    pub(super) fn set_rule_lines(&mut self, lines: impl Iterator<Item = Option<u64>>) {
        let own = self.line;
        self.extras().rule_lines = lines.map(|line| line?.checked_signed_diff(own)).collect::<Vec<_>>();
    }

    pub(super) fn clear_warning(&mut self) {
        self.extras().warning = None;
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// A plain 9x9 puzzle, with nothing else to say but perhaps an attempt.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.extras.is_none() && self.puzzle().is_some_and(Grid::is_plain)
    }

    pub(super) fn is_unreadable(&self) -> bool {
        matches!(self.content, Content::Unreadable(_))
    }

    pub(super) fn set_label(&mut self, label: &[u8]) {
        if !label.is_empty() && self.label().is_none() {
            self.extras().fields.push(Field::new(LABEL.as_bytes(), label));
        }
    }

    /// Takes a value for each cell, with 0 where the player has entered none.
    pub(super) fn set_entries(&mut self, values: &[u8]) {
        let fits = |puzzle: &&Grid| Grid::new(puzzle.shape(), values).is_ok_and(|entries| entries.clues() > 0);
        if let Some(entries) = self.puzzle().filter(fits).map(|puzzle| puzzle.with_values(values)) {
            self.extras().entries = Some(entries);
        }
    }

    /// Takes as entries what a game in progress has in the cells that the puzzle leaves empty.
    pub(super) fn set_progress(&mut self, progress: &[u8]) {
        let givens = self.puzzle().map_or(&[][..], Grid::values);
        let entry = |(&value, &given): (&u8, &u8)| if given == 0 { value } else { 0 };
        self.set_entries(&progress.iter().zip(givens).map(entry).collect::<Vec<_>>());
    }

    /// For a record of a field's text: its puzzle on that field's line, with its entries. Prose is expected
    /// there, so what would be a warning is only a doubt.
    pub(super) fn within_field(self, line: u64) -> Self {
        let (mut record, Extras { entries, warning, doubt, .. }) =
            (Self::new(line, self.content), *self.extras.unwrap_or_default());
        record.add_doubt(doubt.or(warning.map(Doubt::Other)));
        if entries.is_some() {
            record.extras().entries = entries;
        }
        record
    }

    /// For a record of text that started on `first_line` of a larger input.
    pub(super) fn starting_at(self, first_line: u64) -> Self {
        self.relocated(|line| first_line + line.max(1) - 1, "")
    }

    /// For a record of text that was taken out of a larger input: gives each of its lines there.
    pub(super) fn relocated(mut self, line_of: impl Fn(u64) -> u64, within: &str) -> Self {
        let rules = self.puzzle().map_or(0, |puzzle| puzzle.rules().len());
        let rule_lines: Vec<Option<u64>> =
            (0..rules).map(|rule| self.rule_line(rule).map(&line_of)).collect::<Vec<_>>();
        self.line = line_of(self.line);
        if rules > 0 {
            self.set_rule_lines(rule_lines.into_iter());
        }
        if let Content::Unreadable(error) = &mut self.content {
            **error = error.moved_to(line_of(error.line()), within);
        }
        self
    }
}
