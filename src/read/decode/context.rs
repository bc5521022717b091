//! What every decoder is given: the layout, and a way from any part of its frame to a line and column.

use std::cell::{Cell, RefCell};

use super::cells::{self, SymbolTable};
use crate::grid::Grid;
use crate::read::error::{EXCERPT_REACH, ReadError};
use crate::read::frame::frames::{Frame, Line};
use crate::read::layout::{Hints, InputLayout};
use crate::read::record::{Content, Record, RecordExtras};
use crate::read::syntax::characters::{self, count_line_ends, offset_in};

/// Memory that one thread uses again from chunk to chunk.
#[derive(Default)]
pub struct Scratch {
    #[expect(clippy::vec_box, reason = "the boxes are what is used again")]
    extras: RefCell<Vec<Box<RecordExtras>>>,
    has_lent: Cell<bool>,
    /// The table of the symbols that are named or settled, if they are not the usual ones.
    spelling: Option<SymbolTable>,
}

impl Scratch {
    /// Empties `records`, and keeps what they had allocated.
    pub fn recycle(&mut self, records: &mut Vec<Record>) {
        if !records.is_empty() && self.has_lent.take() {
            let spare = self.extras.get_mut();
            spare.extend(records.iter_mut().filter_map(|record| record.extras.take()));
            // Only records with fields or attempts draw on them, so there must be a bound.
            spare.truncate(2 * records.len());
        }
        records.clear();
    }
}

pub struct Context<'a> {
    pub chunk: &'a [u8],
    edited: &'a [u8],
    pub layout: &'a InputLayout,
    scratch: &'a Scratch,
    /// The texts that this one was taken out of.
    pub depth: usize,
    pub is_in_code: bool,
    /// The value that the options name is being read.
    pub is_in_field: Cell<bool>,
    /// The lists and objects that are being read.
    pub nesting: Cell<usize>,
    /// An offset and its line. The next that is asked for is mostly near it.
    known: Cell<(usize, u64)>,
    /// The offset that stands for text that is not in the chunk, such as a string with its escapes undone.
    anchor: Cell<usize>,
    /// False where the text was restated, so that only its lines are the input's.
    has_columns: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        chunk: &'a [u8],
        edited: &'a [u8],
        layout: &'a InputLayout,
        scratch: &'a mut Scratch,
        depth: usize,
    ) -> Self {
        let hints = &layout.hints;
        // Symbols that were only settled leave a 0 open to doubt in each record.
        let settled =
            hints.settled.map(|(_, symbols)| symbols).filter(|symbols| symbols.as_bytes()[0].is_ascii_alphabetic());
        let symbols = hints.symbols.or(settled).filter(|symbols| !symbols.are_usual());
        scratch.spelling =
            symbols.and_then(|symbols| Some(SymbolTable::new(hints.shape_drawn_as(symbols.size(), None)?, symbols)));
        let (nesting, known, anchor) = (Cell::new(0), Cell::new((0, 1)), Cell::new(0));
        Self {
            chunk,
            edited,
            layout,
            scratch,
            depth,
            is_in_code: false,
            is_in_field: Cell::new(false),
            nesting,
            known,
            anchor,
            has_columns: true,
        }
    }

    pub fn enter(&mut self, frame: &Frame) {
        (self.known, self.anchor) = (Cell::new((frame.body.start, frame.line)), Cell::new(frame.body.start));
        self.is_in_code = frame.surroundings.is_in_code;
    }

    /// A context for text that restates the input from `at` on, line for line.
    pub fn restated<'b>(&'b self, text: &'b [u8], at: &[u8]) -> Context<'b> {
        let (known, anchor, nesting) = (Cell::new((0, self.line_of(at))), Cell::new(0), self.nesting.clone());
        Context {
            chunk: text,
            known,
            anchor,
            nesting,
            is_in_field: self.is_in_field.clone(),
            has_columns: false,
            ..*self
        }
    }

    /// The name of the field that is still to be found.
    pub fn field(&self) -> Option<&'a str> {
        self.layout.options.field.as_deref().filter(|_| !self.is_in_field.get())
    }

    pub fn keeps_fields(&self) -> bool {
        !self.layout.options.skip_fields || self.layout.options.attempt.is_label()
    }

    /// The grid, if the text is just its cells in the symbols that the input is known to have.
    #[inline(always)]
    pub fn bare_grid(&self, text: &[u8], hints: &Hints) -> Option<Grid> {
        match &self.scratch.spelling {
            Some(spelling) if spelling.cell_count() == text.len() && std::ptr::eq(hints, &self.layout.hints) => {
                spelling.read(text).ok()
            }
            _ if hints.symbols.is_some() => None,
            _ => cells::classic(text.try_into().ok()?),
        }
    }

    /// Adds a record with the [bare grid](Self::bare_grid) of these codes, if they are one. If not, it may add another.
    #[inline(always)]
    pub fn push_bare(&self, codes: &[u8; 81], line: u64, records: &mut Vec<Record>) -> Option<()> {
        // A constant is copied with no detour through the stack.
        const BLANK: Record =
            Record { line: 0, spans_lines: false, content: Content::Puzzle(Grid::classic(&[0; 81])), extras: None };
        records.extend(std::iter::once_with(|| BLANK));
        let record = records.last_mut()?;
        record.line = line;
        let Content::Puzzle(grid) = &mut record.content else { return None };
        match &self.scratch.spelling {
            None if self.layout.hints.symbols.is_none() => {
                cells::fill_classic(codes, grid.values_mut().try_into().ok()?).then_some(())
            }
            spelling => spelling.as_ref().filter(|spelling| spelling.cell_count() == 81)?.fill(codes, grid).ok(),
        }
    }

    /// Says that text which is not in the chunk stands at `at` from now on.
    pub fn anchor_at(&self, at: &[u8]) {
        self.anchor.set(offset_in(self.chunk, at).unwrap_or(self.anchor.get()));
    }

    pub fn line_of(&self, at: &[u8]) -> u64 {
        let (offset, (known, line)) = (offset_in(self.chunk, at).unwrap_or(self.anchor.get()), self.known.get());
        let between = &self.chunk[offset.min(known)..offset.max(known)];
        let ends = count_line_ends(between);
        let line = if offset < known { line.saturating_sub(ends).max(1) } else { line + ends };
        self.known.set((offset, line));
        line
    }

    /// An error at the start of `at`, which is a part of the frame.
    pub fn error(&self, at: &[u8], cause: impl Into<String>) -> ReadError {
        const LONGEST_COUNTED: usize = 1 << 16;
        let (line, offset) = (self.line_of(at), offset_in(self.chunk, at).unwrap_or(self.anchor.get()));
        let (before, after) = self.chunk.split_at(offset);
        let start = memchr::memrchr2(b'\n', b'\r', &before[offset.saturating_sub(LONGEST_COUNTED)..]);
        if !self.has_columns || start.is_none() && offset > LONGEST_COUNTED {
            return ReadError::on_line(line, cause);
        }
        let before =
            String::from_utf8_lossy(&before[start.map_or(0, |end| offset.saturating_sub(LONGEST_COUNTED) + end + 1)..]);
        let after = after[..after.len().min(4 * EXCERPT_REACH)].split(|byte| b"\r\n".contains(byte)).next();
        ReadError::at(
            line,
            before.chars().count(),
            [&before, &String::from_utf8_lossy(after.unwrap_or_default())],
            cause,
        )
    }

    /// A record that starts at `at`.
    pub fn record(&self, at: &[u8], content: impl Into<Content>) -> Record {
        Record::new(self.line_of(at), content)
    }

    pub fn refusal(&self, at: &[u8], cause: impl Into<String>) -> Record {
        Record::unreadable(self.error(at, cause))
    }

    /// Gives a record room for fields or an attempt, from an earlier one if there is any.
    pub fn equip(&self, record: &mut Record) {
        if record.extras.is_none() {
            self.scratch.has_lent.set(true);
            record.extras = self.scratch.extras.borrow_mut().pop();
            record.extras.iter_mut().for_each(|extras| extras.clear());
        }
    }

    pub fn raw(&self, line: &Line) -> &'a [u8] {
        &self.chunk[line.raw.clone()]
    }

    pub fn text(&self, line: &Line) -> &'a [u8] {
        line.text(self.chunk, self.edited)
    }

    /// What was written for some columns of a line's [text](Self::text).
    pub fn written(&self, line: &Line, columns: std::ops::Range<usize>) -> &'a [u8] {
        let skipped = line.skipped as usize;
        characters::written(self.raw(line), skipped + columns.start..skipped + columns.end)
    }
}
