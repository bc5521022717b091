//! What every stage works on: the text at hand, the place in it, and the records so far.

use std::ops::Range;

use super::error::{EXCERPT_REACH, ReadError};
use super::hints::Hints;
use super::limits;
use super::line::{Line, trim_separators};
use super::options::{AttemptField, Options};
use super::pieces::Piece;
use super::record::{Content, Record};
use super::repeats::Repeats;
use super::state::{Form, State};
use super::trace::Trace;

/// Text within a field within a text is as deep as real files go.
const DEEPEST_TEXT: usize = 3;

/// What follows the text at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    #[default]
    More,
    /// Nothing for now: records that no further line could change are due.
    Paused,
    /// Nothing for a while: so are those that a further line only might change.
    Stalled,
    Ended,
}

/// With its delimiter. It is slow to make, and so is kept from one chunk to the next.
pub type CsvParser = (u8, Box<csv_core::Reader>);

/// The text at hand ends too soon to tell.
pub struct Wait;

/// Where the next step starts, if a form has taken the text up to there.
pub type Taken = Result<Option<usize>, Wait>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub offset: usize,
    pub line: u64,
    /// The characters before it on its line.
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, column: 0 };

    /// The place some bytes on, which are known to hold this many line ends.
    pub fn past(self, text: &[u8], bytes: usize, lines: u64) -> Self {
        let last_line_end = memchr::memrchr2(b'\n', b'\r', &text[self.offset..][..bytes]);
        let from = last_line_end.map_or(self, |end| Self {
            offset: self.offset + end + 1,
            line: self.line + lines,
            column: 0,
        });
        from.advanced(text, self.offset + bytes)
    }

    /// The place of a later offset in the same text.
    pub fn advanced(self, text: &[u8], offset: usize) -> Self {
        let passed = &text[self.offset..offset.max(self.offset)];
        let characters = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        match memchr::memrchr2(b'\n', b'\r', passed) {
            None => Self { offset, line: self.line, column: self.column + characters(passed) },
            Some(last) => {
                let is_line_end = |&index: &usize| !text[self.offset + index..].starts_with(b"\r\n");
                let ends = memchr::memchr2_iter(b'\n', b'\r', passed).filter(is_line_end).count();
                Self { offset, line: self.line + ends as u64, column: characters(&passed[last + 1..]) }
            }
        }
    }
}

pub struct Context<'a> {
    pub text: &'a [u8],
    pub end: End,
    /// Where the step that is under way started.
    pub place: Place,
    pub options: &'a Options,
    pub state: State,
    pub records: Vec<Record>,
    /// Where the shortcut's records go, if they are to be set apart.
    pub repeats: Option<&'a mut Repeats>,
    /// Where the step found its cells, if the shortcut wants to know.
    pub trace: Option<Trace>,
    /// What the steps so far took, if the text is kept.
    pub pieces: Vec<Piece>,
    /// Where the step's records end, if it has several that lie one under another. The last may be left out.
    pub partings: Vec<usize>,
    pub csv_parser: Option<CsvParser>,
    /// Reads to the end, for [`Context::read_within`].
    parse: fn(&mut Context<'_>),
    depth: usize,
    /// The last place that was worked out, since the next is mostly just after it.
    known: std::cell::Cell<Place>,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a [u8], end: End, options: &'a Options, parse: fn(&mut Context<'_>)) -> Self {
        let (place, state, records) = (Place::START, State::default(), Vec::new());
        Self {
            text,
            end,
            place,
            options,
            state,
            records,
            repeats: None,
            trace: None,
            pieces: Vec::new(),
            partings: Vec::new(),
            csv_parser: None,
            parse,
            depth: 0,
            known: place.into(),
        }
    }

    pub fn hints(&self) -> Hints {
        let Options { shape, symbols, .. } = *self.options;
        let hints = Hints { shape, symbols, last: self.state.last, ..Hints::default() };
        self.state.pending.as_ref().map_or(hints, |stated| stated.hints(hints))
    }

    /// Whether the text was taken out of a field, a table or a page.
    pub fn is_within_text(&self) -> bool {
        self.depth > 0
    }

    pub fn field_name(&self) -> Option<&'a str> {
        self.options.field.as_deref()
    }

    pub fn keeps_fields(&self) -> bool {
        !self.options.skip_fields || self.options.attempt.is_label()
    }

    /// Whether the field of attempts is read for this record.
    pub fn wants_attempt_of(&self, record: &Record) -> bool {
        self.options.attempt != AttemptField::Usual || record.entries().is_none()
    }

    /// Goes on only if the input has come to this end, or a more final one.
    pub fn wait_unless(&self, end: End) -> Result<(), Wait> {
        if self.end >= end { Ok(()) } else { Err(Wait) }
    }

    /// The line that starts at `start`, cut short if it is past the limit. Nothing after the last.
    #[inline]
    pub fn line(&self, start: usize) -> Result<Option<Line<'a>>, Wait> {
        let rest = &self.text[start..self.text.len().min(start + limits::LINE + 1)];
        let (length, line_end) = match memchr::memchr2(b'\n', b'\r', rest) {
            Some(length) => (length, 1 + usize::from(self.text[start + length..].starts_with(b"\r\n"))),
            None if rest.len() <= limits::LINE && self.end < End::Ended => return Err(Wait),
            None if rest.is_empty() => return Ok(None),
            None => (rest.len(), 0),
        };
        Ok(Some(Line::new(&rest[..length], start, start + length + line_end)))
    }

    /// A line that would only add to the record before it, and so is not waited for without end.
    pub fn further_line(&self, start: usize) -> Result<Option<Line<'a>>, Wait> {
        self.line(start).or_else(|Wait| {
            if start == self.text.len() { self.wait_unless(End::Stalled).map(|()| None) } else { Err(Wait) }
        })
    }

    /// What a line says beside some of its columns.
    pub fn beside(&self, line: &Line<'_>, columns: Range<usize>) -> Vec<u8> {
        let sides = [0..columns.start, columns.end..line.text.len()];
        sides.map(|side| trim_separators(line.written(side))).join(&b' ').trim_ascii().to_vec()
    }

    pub fn place_of(&self, offset: usize) -> Place {
        let known = self.known.get();
        let from = if (self.place.offset + 1..=offset).contains(&known.offset) { known } else { self.place };
        self.known.set(from.advanced(self.text, offset.min(self.text.len())));
        self.known.get()
    }

    pub fn move_to(&mut self, place: Place) {
        (self.place, self.known) = (place, place.into());
    }

    pub fn error(&self, offset: usize, cause: impl Into<String>) -> ReadError {
        let Place { offset, line, column } = self.place_of(offset);
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (before, after) = self.text.split_at(offset);
        let before = before[offset.saturating_sub(4 * EXCERPT_REACH).max(self.place.offset.min(offset))..]
            .rsplit(is_line_end)
            .next();
        let after = after[..after.len().min(4 * EXCERPT_REACH)].split(is_line_end).next();
        let [before, after] = [before, after].map(|part| String::from_utf8_lossy(part.unwrap_or_default()));
        ReadError::at(line, column, [&before, &after], cause)
    }

    /// A record that starts at `offset`.
    pub fn record(&self, offset: usize, content: impl Into<Content>) -> Record {
        Record::new(self.place_of(offset).line, content.into())
    }

    /// Adds a record, and settles what it shows about the rest of the file.
    pub fn emit(&mut self, mut record: Record, form: Form) {
        self.state.hush_repeated_prose(&mut record);
        if let Some(puzzle) = record.puzzle() {
            self.state.last = self.hints().after(puzzle).last;
        }
        self.state.last_form = Some(form);
        self.records.push(record);
    }

    pub fn refuse(&mut self, offset: usize, cause: impl Into<String>) {
        self.emit(Record::unreadable(self.error(offset, cause)), self.state.last_form.unwrap_or(Form::Other));
    }

    /// The records of text that was taken out of a field or a table, with lines counted within it.
    pub fn read_within(&self, text: &[u8], hints: &Hints, field: Option<&str>) -> Vec<Record> {
        self.read_part(text, hints, field, AttemptField::None)
    }

    /// The same for a table, whose columns are the input's own.
    pub fn read_table(&self, text: &[u8]) -> Vec<Record> {
        self.read_part(text, &self.hints(), self.field_name(), self.options.attempt.clone())
    }

    fn read_part(&self, text: &[u8], hints: &Hints, field: Option<&str>, attempt: AttemptField) -> Vec<Record> {
        if self.depth == DEEPEST_TEXT {
            return Vec::new();
        }
        let (shape, symbols, field) = (hints.shape, hints.symbols, field.map(str::to_owned));
        let options =
            Options { shape, symbols, field, attempt, skip_fields: !self.keeps_fields(), ..Options::default() };
        let mut inner = Context { depth: self.depth + 1, ..Context::new(text, End::Ended, &options, self.parse) };
        inner.state.last = hints.last;
        inner.read_all()
    }

    /// For a text that is all at hand.
    pub fn read_all(mut self) -> Vec<Record> {
        (self.parse)(&mut self);
        if let super::state::Mode::Stopped(Some(error)) = self.state.mode {
            self.records.push(Record::unreadable(error));
        }
        self.records
    }
}
