//! A place in the text at hand, and the lines from there on.

use std::ops::Range;

use super::classify;
use super::frames::{Frames, Line};
use crate::read::error::ReadError;
use crate::read::layout::InputLayout;
use crate::read::syntax::characters::count_line_ends;
use crate::read::syntax::window;

/// What follows the text at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputState {
    #[default]
    More,
    /// Nothing for now: records that no well-formed line could change are due.
    Paused,
    /// Nothing for a while: so are those that a further line only might change.
    Stalled,
    Ended,
}

/// The text at hand ends too soon to tell.
pub struct Wait;

/// Why framing does not go on.
pub enum Halt {
    Wait,
    Ended,
    /// The rest of the input cannot be read.
    Failed(ReadError),
}

impl From<Wait> for Halt {
    fn from(_: Wait) -> Self {
        Self::Wait
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextPosition {
    pub offset: usize,
    pub line: u64,
}

pub struct Scanner<'a> {
    pub text: &'a [u8],
    pub end: InputState,
    pub place: TextPosition,
    pub layout: &'a InputLayout,
    pub frames: &'a mut Frames,
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.place.offset..]
    }

    /// Goes on only if the input has come to this end, or a more final one.
    pub fn wait_unless(&self, end: InputState) -> Result<(), Wait> {
        if self.end >= end { Ok(()) } else { Err(Wait) }
    }

    /// Passes the rest of the line, and returns it without its line end. Nothing after the last.
    pub fn next_span(&mut self) -> Result<Option<Range<usize>>, Wait> {
        let (start, rest) = (self.place.offset, self.rest());
        match window::find(rest, *b"\n\r") {
            Some(length) => self.pass_line_end(start + length).map(|()| Some(start..start + length)),
            None => {
                self.wait_unless(InputState::Ended)?;
                self.place.offset = self.text.len();
                Ok((!rest.is_empty()).then_some(start..self.text.len()))
            }
        }
    }

    /// Moves to the line after the line end at `offset`.
    pub fn pass_line_end(&mut self, offset: usize) -> Result<(), Wait> {
        let length = match self.text[offset..] {
            [b'\r', b'\n', ..] => 2,
            // The LF of a CRLF may be yet to come.
            [b'\r'] => self.wait_unless(InputState::Ended).map(|()| 1)?,
            [] => 0,
            _ => 1,
        };
        self.place = TextPosition { offset: offset + length, line: self.place.line + length.min(1) as u64 };
        Ok(())
    }

    /// Where the line that was last passed ends, without its line end.
    pub fn last_line_end(&self) -> usize {
        let passed = &self.text[..self.place.offset];
        let passed = passed.strip_suffix(b"\n").unwrap_or(passed);
        passed.strip_suffix(b"\r").unwrap_or(passed).len()
    }

    /// Gives up on the input at the current line.
    pub fn fail<T>(&self, cause: impl Into<String>) -> Result<T, Halt> {
        Err(Halt::Failed(ReadError::on_line(self.place.line, cause)))
    }

    /// Moves on to an offset, however many lines lie between.
    pub fn move_to(&mut self, offset: usize) {
        let line = self.place.line + count_line_ends(&self.text[self.place.offset..offset]);
        self.place = TextPosition { offset, line };
    }

    pub fn next_raw(&mut self) -> Result<Option<&'a [u8]>, Wait> {
        Ok(self.next_span()?.map(|span| &self.text[span]))
    }

    /// Passes the next line, and says what it is.
    pub fn next_line(&mut self) -> Result<Option<Line>, Wait> {
        let number = self.place.line;
        Ok(self.next_span()?.map(|span| self.classify(span, number)))
    }

    /// The next line where it would only add to a whole record, and so is not waited for without end.
    pub fn further_line(&mut self) -> Result<Option<Line>, Wait> {
        if self.rest().is_empty() { self.wait_unless(InputState::Stalled).map(|()| None) } else { self.next_line() }
    }

    pub fn classify(&mut self, span: Range<usize>, number: u64) -> Line {
        classify::line(self.text, span, number, &mut self.frames.edited, self.layout.hints.symbols)
    }

    pub fn text_of(&self, line: &Line) -> &[u8] {
        line.text(self.text, &self.frames.edited)
    }

    /// Looks ahead, and comes back to the place where it was.
    pub fn peek<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (place, edited) = (self.place, self.frames.edited.len());
        let found = look(self);
        self.place = place;
        self.frames.edited.truncate(edited);
        found
    }
}
