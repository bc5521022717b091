//! A puzzle's record given an attempt that was read apart from it.

use super::attempt;
use super::context::{Context, End};
use super::error::ReadError;
use super::options::Options;
use super::parser;
use super::record::{Content, Record};

impl Record {
    /// Takes as its [attempt](Record::attempt) what a record of another input holds: that one's own attempt, or
    /// else its grid with any entries. A record that is no puzzle takes none.
    pub fn take_attempt(&mut self, other: &Self) {
        let line = other.line;
        self.set_attempt(match (other.attempt(), &other.content) {
            (Some(own), _) => own.cloned().map_err(ReadError::clone),
            (None, Content::Unreadable(error)) => Err(ReadError::clone(error)),
            (None, Content::Status(status)) => Err(ReadError::whole(format!("it is the word `{status}`"))),
            (None, Content::Puzzle(_)) => other.progress().ok_or_else(ReadError::no_puzzle),
        });
        if let Some(Err(error)) = self.attempt.as_deref_mut()
            && error.line() == 0
        {
            *error = error.moved_to(line, "");
        }
    }

    /// Takes as its [attempt](Record::attempt) the grid that is the whole of some text, or else the last full one in it.
    pub fn read_attempt(&mut self, text: &str) {
        let options = Options { skip_fields: true, ..Options::default() };
        attempt::add(&Context::new(&[], End::Ended, &options, parser::parse), self, text.as_bytes());
    }

    pub(super) fn take_label_as_attempt(&mut self) {
        if let Some(label) = self.label().map(str::to_owned) {
            self.read_attempt(&label);
        }
    }
}
