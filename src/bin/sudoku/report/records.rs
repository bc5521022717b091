//! A chunk's records as a page of output, and what every command does with those that are no puzzles.

use ninefold::read::Record;
use ninefold::report::{self, Fields};
use ninefold::{Grid, Shape, Status, prose};

use super::columns::Format;
use super::fields::FieldWriter;
use super::kept::Kept;
use super::layout::OutputLayout;
use super::summary::Summary;
use super::text;
use crate::destination;

/// A batch shows this many warnings, and counts the rest.
pub const WARNINGS_SHOWN: u64 = 10;

/// A message for standard error, already safe to show on a terminal.
#[derive(Clone, Debug)]
pub enum Note {
    Error(String),
    Warning(String),
    /// A note that holds for many records, and is shown for the first that has this key.
    Once(String, Box<Note>),
    Statistics(String),
}

/// A page that may grow without end is written whenever this much has gathered.
const FULL_BYTES: usize = 256 << 10;

/// Everything that one chunk of input produces.
#[derive(Debug, Default)]
pub struct ChunkOutput {
    pub bytes: Vec<u8>,
    pub notes: Vec<Note>,
    pub summary: Summary,
    /// Once its chunk is finished: how much of the work is then done, if that is known.
    pub progress: Option<Option<u64>>,
    /// With `-H`, the file and line of the record that is being answered.
    place: String,
}

impl ChunkOutput {
    pub fn is_full(&self) -> bool {
        self.bytes.len() > FULL_BYTES
    }
}

pub struct Report<'a> {
    pub page: &'a mut ChunkOutput,
    pub format: Format,
    pub layout: &'a OutputLayout,
    pub source: &'a str,
    /// No warning will be shown.
    pub is_quiet: bool,
    /// Nothing has been written before this, in the whole run.
    pub at_start: bool,
    /// The shape of the run's first puzzle, by which a reader of the output will judge the others.
    pub first_shape: Option<Shape>,
}

pub fn no_rules_in(command: &str, puzzle: &Grid) -> String {
    let rule = puzzle.rules().first().map_or("", |rule| rule.name());
    format!("{command} does not handle variants, and this puzzle has the rule `{rule}`")
}

impl Report<'_> {
    /// Calls `answer` for each puzzle with the next of `results`, and answers the other records.
    pub fn each<T>(
        &mut self,
        records: &[Record],
        results: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut Self, &Record, &Grid, T),
    ) {
        let mut results = results.into_iter();
        self.check_kept_fields(records);
        for record in records {
            self.begin(record);
            match record.puzzle() {
                Some(puzzle) => {
                    let result = results.next().expect("one result for each puzzle");
                    match self.layout.blank_fault(puzzle) {
                        Some(fault) => self.refused(record, &fault),
                        None => answer(self, record, puzzle, result),
                    }
                }
                None => {
                    self.note_no_puzzle(record);
                    self.write_no_puzzle(record);
                }
            }
        }
    }

    /// Says what the reader has passed over at a record.
    #[inline(always)]
    fn note_reading(&mut self, record: &Record) {
        if let Some(warning) = record.warning() {
            self.warn(record, || warning.to_owned());
        }
        if let Some(error) = record.left_out() {
            self.input_error(text::read_error(self.source, error));
        }
        if record.place_in_picture().is_some() {
            self.show_as_read(record);
        }
    }

    /// A person who is watching can then hold it against the picture.
    fn show_as_read(&mut self, record: &Record) {
        let is_watched = self.format == Format::Grid && !self.is_quiet && destination::is_terminal();
        if let Some((givens, seen)) =
            record.puzzle().zip(record.filled_in()).filter(|_| is_watched && !self.layout.columns.writes_puzzles)
        {
            self.start_grid();
            let entries =
                record.entries().map_or(String::new(), |own| format!(", and {} of the player's", own.clues()));
            let heading =
                self.located(record, &format!("read {}{entries}", prose::counted(givens.clues() as u64, "given")));
            self.page.bytes.extend(heading.bytes().chain([b'\n']));
            seen.write_frame(&mut self.page.bytes, givens, self.layout.style);
        }
    }

    /// Something of the input is lost, though its record is answered.
    pub fn input_error(&mut self, message: String) {
        self.page.notes.push(Note::Error(message));
        self.page.summary.input_failed = true;
    }

    /// Reports an error only once, for something that many records may lose.
    pub fn error_once(&mut self, key: String, message: String) {
        self.page.summary.input_failed = true;
        self.once(key, Note::Error(message));
    }

    /// A warning about the whole run, which no number of others crowds out.
    pub fn warn_once(&mut self, record: &Record, message: &str) {
        self.once(message.to_owned(), Note::Warning(self.located(record, message)));
    }

    fn once(&mut self, key: String, note: Note) {
        if !matches!(self.page.notes.last(), Some(Note::Once(last, _)) if *last == key) {
            self.page.notes.push(Note::Once(key, Box::new(note)));
        }
    }

    /// Counts a record that has no puzzle, and gives its error.
    pub fn note_no_puzzle(&mut self, record: &Record) {
        let status = record.status_in_place();
        self.page.summary.add(status);
        if let Some(error) = record.error() {
            self.page.notes.push(Note::Error(text::read_error(self.source, error)));
        } else if status == Status::Unreadable {
            self.page.notes.push(Note::Error(self.located(record, "an earlier command could not read this record")));
        }
    }

    pub fn write_no_puzzle(&mut self, record: &Record) {
        let message = record.error().map(|error| format!("{}: {error}", self.source));
        self.without_puzzle(record, record.status_in_place(), message.as_deref());
    }

    /// Gives an error for each field that was asked for and is lost.
    pub fn check_kept_fields(&mut self, records: &[Record]) {
        if matches!(self.layout.kept, Kept::None) {
            return;
        }
        for record in records {
            self.layout.kept.note_names_in(record);
            for name in self.layout.kept.without_column(record) {
                let cause = format!(
                    "`{name}` has no column, since the first record lacked it; name it in --keep, or use -f json"
                );
                self.error_once(name.to_owned(), self.located(record, &text::escape(&cause)));
            }
            if let Some(name) = self.layout.kept.garbled(record) {
                let cause = format!("`{}` is not UTF-8; name the file's encoding with --encoding", text::escape(name));
                self.input_error(self.located(record, &cause));
            }
        }
    }

    /// A puzzle that this command cannot work on at all.
    pub fn refused(&mut self, record: &Record, cause: &str) {
        self.note_refusal(record, cause);
        self.without_puzzle(record, Status::Unreadable, Some(cause));
    }

    pub fn note_refusal(&mut self, record: &Record, cause: &str) {
        self.page.notes.push(Note::Error(self.located(record, cause)));
        self.page.summary.add(Status::Unreadable);
    }

    fn without_puzzle(&mut self, record: &Record, status: Status, message: Option<&str>) {
        if self.is_structured() {
            self.row(record, |row| report::plain(row, record.puzzle(), status, message));
        } else {
            self.no_result(status);
        }
    }

    /// What stands in `line` and `grid` for a record that has no result.
    pub(super) fn no_result(&mut self, status: Status) {
        if self.layout.columns.draws_grids {
            self.start_grid();
        }
        if self.layout.columns.tabular {
            self.start_line();
            self.page.bytes.extend_from_slice(b"\t\t");
        }
        self.word(status.word());
        if self.layout.columns.spaced {
            self.page.bytes.push(b'\n');
        }
    }

    pub fn is_structured(&self) -> bool {
        matches!(self.format, Format::Json | Format::Csv)
    }

    /// Writes a record in JSON or CSV, with the fields that `fill` gives it.
    #[inline(always)]
    pub(super) fn row(&mut self, record: &Record, fill: impl FnOnce(&mut FieldWriter<'_>)) {
        let mut row = FieldWriter::new(&mut self.page.bytes, self.format, self.layout);
        row.text("source", self.source);
        row.number("line", record.line());
        fill(&mut row);
        row.finish(Some(record));
    }

    /// With `-H`, has the results that follow start with this record's place.
    #[inline(always)]
    pub fn begin(&mut self, record: &Record) {
        if self.layout.names_sources {
            self.page.place = format!("{}:{}:", text::escape(self.source), record.line());
        }
        self.note_reading(record);
    }

    /// Writes that place, if a line starts here.
    #[inline(always)]
    pub(super) fn start_line(&mut self) {
        if self.layout.names_sources && self.page.bytes.last().is_none_or(|&last| last == b'\n') {
            self.page.bytes.extend_from_slice(self.page.place.as_bytes());
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, word: &str) {
        if !word.is_empty() {
            self.start_line();
        }
        self.page.bytes.extend_from_slice(word.as_bytes());
        self.page.bytes.push(b'\n');
    }

    /// Starts something of several lines. With `-H`, its place stands above it.
    pub(super) fn start_drawing(&mut self) {
        self.start_grid();
        self.head_with_place();
    }

    pub(super) fn head_with_place(&mut self) {
        if self.layout.names_sources {
            self.start_line();
            self.page.bytes.push(b'\n');
        }
    }

    /// Has `write` add a grid's line, without its end.
    #[inline(always)]
    pub(super) fn cells(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.start_line();
        let start = self.page.bytes.len();
        write(&mut self.page.bytes);
        self.layout.mark_blanks(&mut self.page.bytes[start..]);
    }

    pub(super) fn start_grid(&mut self) {
        if !std::mem::take(&mut self.at_start) && self.format == Format::Grid {
            self.page.bytes.push(b'\n');
        }
    }

    #[inline(always)]
    pub(super) fn grid(&mut self, grid: &Grid, puzzle: &Grid) {
        if self.format == Format::Grid {
            self.start_drawing();
            grid.write_frame(&mut self.page.bytes, puzzle, self.layout.style);
        } else {
            self.line(grid);
        }
    }

    /// A puzzle, unlike a solution, says all that it takes to read it back.
    #[inline(always)]
    pub(super) fn puzzle(&mut self, puzzle: &Grid) {
        if self.format == Format::Grid {
            self.start_drawing();
            puzzle.write_puzzle_frame(&mut self.page.bytes, self.layout.style);
        } else {
            let first = self.first_shape.unwrap_or(puzzle.shape());
            self.cells(|out| puzzle.write_puzzle_line_after(out, first));
            self.page.bytes.push(b'\n');
        }
    }

    #[inline(always)]
    pub(super) fn line(&mut self, grid: &Grid) {
        self.cells(|out| grid.write_line(out));
        self.page.bytes.push(b'\n');
    }

    pub fn located(&self, record: &Record, message: &str) -> String {
        match record.place_in_picture() {
            Some("") => format!("{}: {message}", text::escape(self.source)),
            Some(place) => format!("{}: {place}: {message}", text::escape(self.source)),
            None => format!("{}: line {}: {message}", text::escape(self.source), record.line()),
        }
    }

    /// The message is made only if it might be shown.
    pub fn warn(&mut self, record: &Record, message: impl FnOnce() -> String) {
        if self.page.summary.warnings < WARNINGS_SHOWN {
            self.page.notes.push(Note::Warning(self.located(record, &message())));
        }
        self.page.summary.warnings += 1;
    }
}
