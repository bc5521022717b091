//! The third stage: text in, frames out. A frame is the text of one record or one table.
//!
//! Framing is the only serial part of reading, and only it knows of pauses and line numbers.

mod block;
mod classify;
mod data_set;
pub mod frames;
mod json;
mod lead;
mod markup;
mod neighbours;
mod plain;
mod scanner;
mod sections;
mod series;
mod statements;
mod tidy;

use self::frames::Frames;
use self::plain::PlainText;
pub use self::scanner::InputState;
use self::scanner::{Halt, Scanner, TextPosition};
pub use self::sections::PITCH;
use super::detect::{self, TextKind};
use super::error::ReadError;
use super::layout::InputLayout;

/// Cuts one input into frames, as its text comes.
pub struct Framer {
    kind: Option<TextKind>,
    /// The line on which the text that is not yet framed starts.
    line: u64,
    plain: PlainText,
    xml: markup::OpenElements,
}

/// What a call of [`Framer::cut`] came to.
pub struct Cut {
    /// The bytes that are framed or passed. The rest must come again, with more after it.
    pub length: usize,
    /// Nothing more of this input is to be read.
    pub is_final: bool,
    pub failure: Option<ReadError>,
}

impl Framer {
    /// `is_code` if the text is known to be a program.
    pub fn new(is_code: bool) -> Self {
        Self { kind: None, line: 1, plain: PlainText::new(is_code), xml: markup::OpenElements::default() }
    }

    /// The line on which the text that is not yet framed starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The error for an input in which no puzzle was found.
    pub fn no_puzzle(&self) -> ReadError {
        self.plain.commented_grid.map_or_else(ReadError::no_puzzle, |line| {
            ReadError::on_line(line, "no puzzle found; a grid stands in a comment here, and comments are skipped")
        })
    }

    /// Adds to `frames` those that are whole in `text`.
    pub fn cut(&mut self, text: &[u8], end: InputState, layout: &InputLayout, frames: &mut Frames) -> Cut {
        let by_line = layout.options.by_line.then_some(TextKind::Plain);
        self.kind =
            self.kind.or(by_line).or_else(|| detect::kind(text, end == InputState::Ended, layout.options.format));
        let mut scanner = Scanner { text, end, place: TextPosition { offset: 0, line: self.line }, layout, frames };
        let (is_final, failure) = loop {
            let (place, lines) = (scanner.place, scanner.frames.lines.len());
            let step = match self.kind {
                None => Err(Halt::Wait),
                Some(TextKind::Plain) => self.plain.next(&mut scanner),
                Some(TextKind::Xml) => self.xml.next(&mut scanner),
                Some(TextKind::Html) => markup::whole_page(&mut scanner),
                Some(TextKind::Binary) => Err(Halt::Failed(ReadError::whole("this is binary data, not text"))),
            };
            match step {
                Ok(()) => {}
                Err(Halt::Ended) => break (true, None),
                Err(Halt::Failed(error)) => break (true, Some(error)),
                Err(Halt::Wait) => {
                    scanner.place = place;
                    scanner.frames.lines.truncate(lines);
                    break (false, None);
                }
            }
        };
        self.line = scanner.place.line;
        Cut { length: scanner.place.offset, is_final, failure }
    }
}
