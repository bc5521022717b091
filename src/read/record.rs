//! What a file said about one puzzle.

use std::borrow::Cow;

use super::error::ReadError;
use super::fields::{Field, FieldStore, Flags, LABEL};
use crate::grid::{Grid, Place, Rule, Status};

/// One unit of input, which gets exactly one answer. A plain 9x9 puzzle is stored within it, with no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) line: u64,
    pub(super) spans_lines: bool,
    pub(super) content: Content,
    pub(super) extras: Option<Box<RecordExtras>>,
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
pub struct RecordExtras {
    pub fields: FieldStore,
    pub attempt: Option<Result<Grid, Box<ReadError>>>,
    /// In an input of attempts, the text of this one. It is read once its puzzle is known.
    pub attempt_text: Option<Box<str>>,
    pub bar_to_judging: Option<Box<str>>,
    pub entries: Option<Box<Grid>>,
    /// A grid with the pencil marks that a picture shows. They are the player's notes, and no part of the puzzle.
    pub players_marks: Option<Box<Grid>>,
    /// In a picture, its page and its number there, as a message names them.
    pub place_in_picture: Option<Box<str>>,
    pub warning: Option<Box<str>>,
    pub left_out: Option<Box<ReadError>>,
    pub doubt: Option<Doubt>,
    /// It states its own boxes or symbols, which then say nothing of the records after it.
    pub has_own_layout: bool,
    /// The line of each rule; nothing for one from the options. Those past the end are on the record's own line.
    pub rule_lines: Vec<Option<u64>>,
}

impl RecordExtras {
    /// Empties it for another record, and keeps the memory of its fields.
    pub fn clear(&mut self) {
        self.fields.clear();
        self.rule_lines.clear();
        (self.attempt, self.entries, self.warning, self.left_out, self.doubt) = (None, None, None, None, None);
        (self.attempt_text, self.bar_to_judging, self.has_own_layout) = (None, None, false);
        (self.players_marks, self.place_in_picture) = (None, None);
    }
}

/// A sign that a puzzle may have rules that were not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// A sign that is explained if the puzzle has any rules, such as the title `Killer 12`.
    UnlessRuled(&'static str),
    Always(&'static str),
}

impl From<Result<Grid, ReadError>> for Content {
    fn from(read: Result<Grid, ReadError>) -> Self {
        read.map_or_else(|error| Self::Unreadable(Box::new(error)), Self::Puzzle)
    }
}

/// A record of nothing but a puzzle.
impl From<Grid> for Record {
    #[inline]
    fn from(puzzle: Grid) -> Self {
        Self { line: 1, spans_lines: false, content: Content::Puzzle(puzzle), extras: None }
    }
}

/// A record that is unreadable.
impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Self::unreadable(error)
    }
}

impl Record {
    pub(super) fn new(line: u64, content: impl Into<Content>) -> Self {
        Self { line, spans_lines: false, content: content.into(), extras: None }
    }

    /// A record on the same line with another puzzle, and with these texts in its fields.
    pub(crate) fn with_puzzle(&self, puzzle: Grid, texts: &[Cow<'_, str>]) -> Self {
        let fields = self.extras.as_ref().map(|extras| extras.fields.with_texts(texts));
        let extras = fields.map(|fields| Box::new(RecordExtras { fields, ..RecordExtras::default() }));
        Self { content: Content::Puzzle(puzzle), extras, ..*self }
    }

    /// A record of its puzzle, with these fields in place of its own.
    pub(crate) fn with_fields<'a>(&self, named_texts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let mut record = Self { content: self.content.clone(), extras: None, ..*self };
        named_texts
            .into_iter()
            .for_each(|(name, text)| record.extras().fields.push(name.as_bytes(), text, Flags::default()));
        record
    }

    pub(super) fn unreadable(error: ReadError) -> Self {
        Self::new(error.line(), Err(error))
    }

    /// A grid on a page of a picture. With no puzzle, it is yet to be refused.
    #[cfg(feature = "pictures")]
    pub(super) fn pictured(page: usize, place: String, puzzle: Option<Grid>) -> Self {
        let extras = Some(Box::new(RecordExtras { place_in_picture: Some(place.into()), ..RecordExtras::default() }));
        let content = puzzle.map_or(Content::Status(Status::Unreadable), Content::Puzzle);
        Self { line: page as u64, spans_lines: true, content, extras }
    }

    /// For a grid in a picture, where it is, such as `page 3, grid 2`. That is empty for the only grid of an image.
    pub fn place_in_picture(&self) -> Option<&str> {
        self.extras.as_ref()?.place_in_picture.as_deref()
    }

    /// The line that it starts on, its row in a workbook or its page in a picture, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the puzzle was laid out over several lines.
    pub fn spans_lines(&self) -> bool {
        self.spans_lines
    }

    /// The puzzle, or what stands in its place.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The grid to work on. It includes a player's entries only where the file has them in the grid
    /// itself, as HoDoKu and SudoCue do.
    pub fn puzzle(&self) -> Option<&Grid> {
        match &self.content {
            Content::Puzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    /// The status of a record that has no puzzle: the word that stood in its place, or else `Unreadable`.
    pub fn status_in_place(&self) -> Status {
        if let Content::Status(status) = self.content { status } else { Status::Unreadable }
    }

    /// Why it is unreadable, if it is.
    pub fn error(&self) -> Option<&ReadError> {
        match &self.content {
            Content::Unreadable(error) => Some(error),
            _ => None,
        }
    }

    /// The puzzle as it was set, with neither entries nor pencil marks.
    pub fn givens(&self) -> Option<Grid> {
        let puzzle = self.puzzle()?;
        let mut givens = puzzle.with_values(puzzle.values()).with_rule_set(puzzle.rule_set().cloned());
        self.entries().into_iter().flat_map(Grid::givens).for_each(|cell| givens.set(cell, 0));
        Some(givens)
    }

    /// What the player of a saved game has filled in, in an otherwise empty grid.
    pub fn entries(&self) -> Option<&Grid> {
        self.extras.as_ref()?.entries.as_deref()
    }

    /// The puzzle with the player's entries in it.
    pub(crate) fn progress(&self) -> Option<Grid> {
        let mut progress = self.puzzle()?.clone();
        if let Some(entries) = self.entries() {
            entries.givens().for_each(|cell| progress.set(cell, entries.values()[cell]));
        }
        let marks = self.extras.as_ref().and_then(|extras| extras.players_marks.as_deref());
        Some(marks.map(|marks| progress.filled_from(marks)).unwrap_or(progress))
    }

    /// The grid in the field that [`Options::attempt`](super::Options::attempt) names, or the one that
    /// [`Record::take_attempt`] gave it, in the puzzle's shape and symbols; or why that is no such grid.
    pub fn attempt(&self) -> Option<Result<&Grid, &ReadError>> {
        Some(self.extras.as_ref()?.attempt.as_ref()?.as_ref().map_err(Box::as_ref))
    }

    /// The givens with the digits of its attempt, or failing that with its entries. Nothing if the attempt is no grid.
    pub fn filled_in(&self) -> Option<Grid> {
        let filled = match self.attempt().transpose().ok()? {
            Some(attempt) => self.givens()?.filled_from(attempt),
            None => self.progress()?,
        };
        Some(filled.with_values(filled.values()))
    }

    /// Why the record can be neither right nor wrong: the field or the input that has the attempts has none for it,
    /// two fields could be its attempt, or its puzzle leaves nothing to fill in.
    pub fn cannot_be_judged(&self) -> Option<&str> {
        self.extras.as_ref()?.bar_to_judging.as_deref()
    }

    /// The first cause is kept.
    pub(crate) fn bar_from_judging(&mut self, cause: impl Into<Box<str>>) {
        self.extras().bar_to_judging.get_or_insert_with(|| cause.into());
    }

    pub(super) fn set_attempt(&mut self, read: Result<Grid, ReadError>) {
        let Some(puzzle) = self.puzzle() else { return };
        let fitted = read.and_then(|attempt| {
            let (size, needed) = (attempt.shape().size(), puzzle.shape().size());
            let misfit = || ReadError::whole(format!("it is {size}x{size}, and the puzzle {needed}x{needed}"));
            attempt.spelled_like(puzzle).ok_or_else(misfit)
        });
        self.extras().attempt = Some(fitted.map_err(Box::new));
    }

    /// Its columns or keys, in the file's order. Plain text has only `label`.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.extras.as_ref().map_or(FieldStore::NONE, |extras| &extras.fields).iter()
    }

    /// The field of this name; failing that, one that differs only in case.
    pub fn field(&self, name: &str) -> Option<Field<'_>> {
        let exact = self.fields().find(|field| field.name() == name);
        exact.or_else(|| self.fields().find(|field| field.name().eq_ignore_ascii_case(name)))
    }

    /// The title above a grid, or the rest of a puzzle's line.
    pub fn label(&self) -> Option<&str> {
        self.field(LABEL).map(|label| label.text())
    }

    /// What the reader passed over here, which leaves the record right: a workbook's hidden sheet, say.
    pub fn warning(&self) -> Option<&str> {
        self.extras.as_ref()?.warning.as_deref()
    }

    /// A second puzzle on this record's line, which is no record itself. The input is then not read in full.
    pub fn left_out(&self) -> Option<&ReadError> {
        self.extras.as_ref()?.left_out.as_deref()
    }

    /// Why the puzzle may have rules that were not read, such as a title that names a variant.
    ///
    /// Further rules could only take solutions away, so a puzzle that has a single one is right as it stands.
    /// [`Solver::refuse_doubtful`](crate::Solver::refuse_doubtful) makes the others unreadable.
    pub fn doubt(&self) -> Option<&str> {
        match self.extras.as_ref()?.doubt? {
            Doubt::UnlessRuled(cause) => (!self.puzzle()?.has_rules()).then_some(cause),
            Doubt::Always(cause) => self.puzzle().map(|_| cause),
        }
    }

    /// The line on which one of the puzzle's [`Grid::rules`] stood; for a cage of a map, that of its sum.
    /// Nothing for a rule that [`Options::rules`](super::Options::rules) added.
    pub fn rule_line(&self, rule: usize) -> Option<u64> {
        self.puzzle()?.rules().get(rule)?;
        self.extras.as_ref().and_then(|extras| extras.rule_lines.get(rule).copied()).unwrap_or(Some(self.line))
    }

    /// Makes it unreadable, for a cause on its own line.
    pub(crate) fn refuse(&mut self, cause: impl Into<String>) {
        self.refuse_with_drawing(cause, "");
    }

    /// Makes it unreadable, with a drawing of what a picture seems to show.
    pub(super) fn refuse_with_drawing(&mut self, cause: impl Into<String>, drawing: &str) {
        let error = ReadError::on_line(self.line, cause);
        self.content =
            Err(self.place_in_picture().into_iter().fold(error, |own, place| own.in_picture(place, drawing))).into();
    }

    /// Adds rules, each with its line if it has one. One that does not fit makes the record unreadable.
    pub(super) fn add_rules(&mut self, more: impl IntoIterator<Item = (Rule, Option<u64>)>) {
        let Some(puzzle) = self.puzzle() else { return };
        let own = puzzle.rules().iter().enumerate().map(|(index, rule)| (rule.clone(), self.rule_line(index)));
        let mut rules: Vec<(Rule, Option<u64>)> = own.collect();
        for (rule, line) in more {
            if *rule.place() != Place::Grid || rules.iter().all(|(known, _)| *known != rule) {
                rules.push((rule, line));
            }
        }
        if rules.len() == puzzle.rules().len() {
            return;
        }
        let (rules, mut lines): (Vec<Rule>, Vec<Option<u64>>) = rules.into_iter().unzip();
        match puzzle.clone().with_rules(rules) {
            Ok(mut puzzle) => {
                // Text has no other way to name a variant's unusual boxes.
                if let Some(boxed) = puzzle.boxed().filter(|boxed| boxed.has_rules() && !boxed.shape().is_usual()) {
                    let map = puzzle.rules().iter().position(|rule| matches!(rule.place(), Place::Map(_)));
                    map.map(|map| lines.remove(map));
                    puzzle = boxed;
                }
                self.content = Content::Puzzle(puzzle);
                self.extras().rule_lines = lines;
            }
            Err(misfit) => {
                let line = lines[misfit.rule].unwrap_or(self.line);
                self.content = Err(ReadError::on_line(line, misfit.error.to_string())).into();
            }
        }
    }

    /// Of two doubts, the one that holds in more cases is kept.
    pub(super) fn add_doubt(&mut self, doubt: Option<Doubt>) {
        if doubt.is_some() {
            self.extras().doubt = doubt.max(self.extras().doubt);
        }
    }

    pub(super) fn extras(&mut self) -> &mut RecordExtras {
        self.extras.get_or_insert_default()
    }

    pub(super) fn set_label(&mut self, label: &[u8]) {
        if !label.is_empty() && self.label().is_none() {
            self.extras().fields.push(LABEL.as_bytes(), label, Flags::default());
        }
    }

    /// Takes a value for each cell, with 0 where the player has entered none.
    pub(super) fn set_entries(&mut self, values: &[u8]) {
        let fits = |puzzle: &&Grid| Grid::new(puzzle.shape(), values).is_ok_and(|entries| entries.clues() > 0);
        if let Some(entries) = self.puzzle().filter(fits).map(|puzzle| puzzle.with_values(values)) {
            self.extras().entries = Some(Box::new(entries));
        }
    }

    /// Takes as entries what a game in progress has in the cells that the puzzle leaves empty.
    pub(super) fn set_progress(&mut self, progress: &[u8]) {
        let givens = self.puzzle().map_or(&[][..], Grid::values);
        let entry = |(&value, &given): (&u8, &u8)| if given == 0 { value } else { 0 };
        self.set_entries(&progress.iter().zip(givens).map(entry).collect::<Vec<u8>>());
    }

    /// For a record of text that was taken out of a larger input: gives each of its lines there.
    /// `within` goes before the cause of an error.
    pub(super) fn relocate(&mut self, line_of: impl Fn(u64) -> u64, within: &str) {
        self.line = line_of(self.line);
        if let Content::Unreadable(error) = &mut self.content {
            **error = error.moved_to(line_of(error.line()), within);
        }
        if let Some(extras) = &mut self.extras {
            extras.rule_lines.iter_mut().flatten().for_each(|line| *line = line_of(*line));
            extras.left_out.iter_mut().for_each(|error| **error = error.moved_to(line_of(error.line()), within));
        }
    }
}
