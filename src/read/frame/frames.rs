//! What framing hands to decoding.

use std::ops::Range;
use std::sync::Arc;

use crate::read::layout::Heading;
use crate::read::record::Record;
use crate::read::sheet::Sheet;
use crate::read::syntax::characters::{Classes, Profile};
use crate::read::syntax::tokens::CellSpacing;

/// The frames of one chunk. Places are offsets in the chunk's text.
#[derive(Debug, Default)]
pub struct Frames {
    pub list: Vec<Frame>,
    /// The lines above frames, and those of grids in rows.
    pub lines: Vec<Line>,
    /// The text of the lines that were folded or tidied.
    pub edited: Vec<u8>,
    pub headings: Vec<Arc<Heading>>,
    /// Members of the objects around items of a long JSON list, as an object.
    pub wrappers: Vec<Vec<u8>>,
    pub sheets: Vec<Sheet>,
    /// The records of a picture's page, once it has been read.
    pub pictured: Vec<Record>,
    pub refusals: Vec<String>,
}

impl Frames {
    pub fn clear(&mut self) {
        self.list.clear();
        self.lines.clear();
        self.edited.clear();
        self.headings.clear();
        self.wrappers.clear();
        self.sheets.clear();
        self.pictured.clear();
        self.refusals.clear();
    }

    /// Adds a frame that has nothing above it.
    pub fn push(&mut self, form: Form, body: Range<usize>, line: u64) {
        let (start, end, surroundings) = (body.start, body.end, Surroundings::default());
        self.list.push(Frame { form, start, body, end, line, lines: 0..0, lead_length: 0, surroundings });
    }

    /// The form of a row of a data set.
    pub fn row_under(&mut self, heading: &Arc<Heading>) -> Form {
        if self.headings.last().is_none_or(|last| !Arc::ptr_eq(last, heading)) {
            self.headings.push(Arc::clone(heading));
        }
        Form::DataRow(self.headings.len() as u32 - 1)
    }

    /// The form of a frame that is only an error.
    pub fn refusal(&mut self, cause: impl Into<String>) -> Form {
        self.refusals.push(cause.into());
        Form::Refusal(self.refusals.len() as u32 - 1)
    }
}

/// The text of one record, or of one table or document.
#[derive(Clone, Debug)]
pub struct Frame {
    pub form: Form,
    /// Where the titles and comments above it start.
    pub start: usize,
    /// Without its last line end.
    pub body: Range<usize>,
    pub end: usize,
    /// The line on which the body starts.
    pub line: u64,
    /// Among [`Frames::lines`]: the titles and rules above it, and then its rows if it has any.
    pub lines: Range<usize>,
    pub lead_length: u32,
    pub surroundings: Surroundings,
}

impl Frame {
    /// The frames of the single lines that [`Form::BareLines`] stands for.
    pub fn bare_lines(&self, pitch: u32) -> impl Iterator<Item = Self> {
        (self.start..self.end).step_by(pitch as usize).zip(self.line..).map(move |(start, line)| Self {
            form: Form::Line,
            start,
            body: start..start + 81,
            end: start + pitch as usize,
            line,
            lines: 0..0,
            ..*self
        })
    }
}

/// A frame's form and body, the line that it starts on, and whether it must be a record.
pub struct Body(pub Form, pub Range<usize>, pub u64, pub bool);

/// What the text around a frame says of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// It stands among records, so it is one, even if it holds no puzzle.
    pub is_required: bool,
    /// It is part of a program, which has many lists that are no grids.
    pub is_in_code: bool,
    /// Rules or a variant's name stood above an earlier puzzle of its list, and nothing since.
    pub is_under_earlier_rules: bool,
    /// The rules above it touch the grid before and not its own.
    pub has_stray_rules: bool,
}

/// Which decoder a frame is for. A number is a place in one of the lists of [`Frames`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A puzzle on one line, a link or a status word.
    Line,
    /// Lines of nothing but 81 digits and dots, which start so many bytes apart. One frame for all is quicker.
    BareLines(u32),
    Rows(BlockExtent),
    /// Nine rows of nine single characters or fields, with nothing else but spaces, bars and borders.
    Grid,
    /// A grid of Simple Sudoku, and the player's moves or pencil marks after so many lines.
    SimpleSudoku(u32),
    /// A grid with a line of walls between any two rows.
    Walls,
    Triples,
    /// Lists of the rows, the columns and the values of the givens.
    Coordinates,
    /// A row of a data set, under this heading.
    DataRow(u32),
    Json,
    /// An item or member of a JSON value that is too long to hold, within this wrapper.
    JsonEntry(u32),
    /// The lines of a literal in source code.
    Literal,
    Xml,
    Html,
    Latex,
    Workbook,
    Picture,
    Sdk,
    /// The form with this index in `TEXT_FORMS`.
    Listed(u32),
    /// Rules with no grid under them, which are a puzzle with no givens if nothing came before.
    RulesAlone {
        is_first: bool,
    },
    Refusal(u32),
}

/// How far a block of rows is known to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockExtent {
    Whole,
    /// It is all of an input that has exactly nine lines, so that an empty one is a row.
    NineLines,
    /// It was cut from a longer run of grids with nothing between them.
    Cut,
}

/// A line of plain text, with what framing has found out about it.
#[derive(Clone, Debug)]
pub struct Line {
    pub kind: LineKind,
    pub number: u64,
    /// As it was written, without its line end.
    pub raw: Range<usize>,
    /// Its text among [`Frames::edited`], unless that is just as it was written.
    pub edited: Option<Range<usize>>,
    /// The columns that were cut off before that text.
    pub skipped: u32,
    /// Its cells stood in quotes or brackets.
    pub is_literal: bool,
    pub profile: Profile,
    pub style: CellSpacing,
    /// The cells that it has as a row.
    pub width: usize,
}

impl Line {
    /// One of which only its kind is known.
    pub fn new(kind: LineKind, number: u64, raw: Range<usize>) -> Self {
        let (profile, style) = Default::default();
        Self { kind, number, raw, edited: None, skipped: 0, is_literal: false, profile, style, width: 0 }
    }

    /// Its text in ASCII, without what stands around the cells of a row.
    pub fn text<'a>(&self, chunk: &'a [u8], edited: &'a [u8]) -> &'a [u8] {
        self.edited.clone().map_or_else(|| &chunk[self.raw.clone()], |span| &edited[span])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Empty,
    Comment,
    Border,
    /// Only marks of this class: a row where they are the grid's blanks, and else a border.
    Marks(Classes),
    Row,
    /// A title such as `12` or `DECAF`, unless it fits among the rows around it.
    TitleOrRow,
    /// Three small numbers: a given's row, column and value, unless it fits among the rows around it.
    Triple,
    /// A small puzzle on one line, unless it fits among the rows of a grid that wide.
    PuzzleOrRow,
    /// Nine cells of pencil marks, with a place for each candidate.
    SukakuRow,
    Title,
    Puzzle,
    /// The first line of a rule, or of several.
    Statement,
    /// A line that goes on with a rule's cells or sums.
    Continuation,
    MapRow,
}

impl LineKind {
    pub fn may_be_row(self) -> bool {
        matches!(self, Self::Row | Self::TitleOrRow | Self::Triple | Self::PuzzleOrRow | Self::SukakuRow)
    }
}
