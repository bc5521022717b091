//! An input as records, or as chunks for several threads to parse.

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem, vec};

use super::chunk::{Chunk, HEADROOM, Relay};
use super::context::{Context, End};
use super::error::ReadError;
use super::options::Options;
use super::parser;
use super::record::{Content, Record};
use super::source::{self, Opened, Readiness, Source};
use super::syntax::workbook;
use crate::grid::Grid;

/// What the iterator reads at a time.
const ITERATOR_BYTES: usize = 64 << 10;

/// Reads the records of a file or stream, in bounded memory.
///
/// As an iterator it gives each record in turn, damaged ones too. An `Err` is about the input as a
/// whole, such as one with no puzzle, and is the last item.
pub struct Reader<R> {
    input: Input<R>,
    relay: Arc<Relay>,
    chunks: u64,
    bytes_read: u64,
    /// What the iterator has parsed and not yet given.
    pending: (Chunk, vec::IntoIter<Record>, Option<ReadError>),
}

enum Input<R> {
    Unopened(R, Option<Readiness>),
    Open(Box<Source<R>>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// Nothing is read until it is asked for.
    pub fn new(input: R, options: Options) -> Self {
        let relay = Arc::new(Relay::new(options));
        Self { input: Input::Unopened(input, None), relay, chunks: 0, bytes_read: 0, pending: Default::default() }
    }

    /// Gives a way to wait for input up to some time, which says whether any has come.
    ///
    /// A record that a further line might change is then held up for a second at most. Without this,
    /// every short read counts as a pause, and such a record waits for that line.
    #[must_use]
    pub fn with_readiness(mut self, is_ready: impl FnMut(Duration) -> bool + Send + 'static) -> Self {
        if let Input::Unopened(_, readiness) = &mut self.input {
            *readiness = Some(Box::new(is_ready));
        }
        self
    }

    /// The bytes taken from the input so far.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Whether the last chunk has been given out.
    pub fn is_finished(&self) -> bool {
        matches!(self.input, Input::Ended)
    }

    /// Fills `chunk` with about `bytes` of input, or less at a pause. False if there is no more.
    ///
    /// This only reads. Each chunk must then be [parsed](Chunk::parse), which other threads may do
    /// side by side; the records are the same as the iterator's. Refilling or dropping a chunk that
    /// was never parsed ends the input.
    pub fn next_chunk(&mut self, chunk: &mut Chunk, bytes: usize) -> bool {
        chunk.abandon();
        if self.is_finished() || self.relay.is_stopped() {
            self.input = Input::Ended;
            return false;
        }
        chunk.buffer.resize(chunk.buffer.len().max(HEADROOM), 0);
        chunk.text = HEADROOM..HEADROOM;
        let end = self.fill(chunk, bytes.max(1));
        // A record that an error has cut short is not read, but the whole ones before it are.
        (chunk.end, chunk.failure) = (*end.as_ref().unwrap_or(&End::Stalled), end.err());
        if chunk.end == End::Ended || chunk.failure.is_some() {
            self.input = Input::Ended;
        }
        chunk.turn = Some((self.chunks, Arc::clone(&self.relay)));
        self.chunks += 1;
        true
    }

    fn fill(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<End, ReadError> {
        let mut source = match mem::replace(&mut self.input, Input::Ended) {
            Input::Open(source) => source,
            Input::Ended => return Ok(End::Ended),
            Input::Unopened(input, is_ready) => match source::open(input, is_ready, self.relay.options.keep_text)? {
                Opened::Text(source) => source,
                Opened::Zip(archive) => {
                    self.bytes_read = archive.len() as u64;
                    chunk.records =
                        workbook::read(&Context::new(&[], End::Ended, &self.relay.options, parser::parse), &archive)?;
                    return Ok(End::Ended);
                }
            },
        };
        let end = source.fill(&mut chunk.buffer, &mut chunk.text.end, bytes);
        chunk.has_bom = source.has_bom;
        (self.bytes_read, self.input) = (source.bytes_read(), Input::Open(source));
        end
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.pending.1.next().map(Ok).or_else(|| self.pending.2.take().map(Err)) {
                return Some(item);
            }
            let (mut chunk, mut records) = (mem::take(&mut self.pending.0), Vec::new());
            if !self.next_chunk(&mut chunk, ITERATOR_BYTES) {
                return None;
            }
            let failure = chunk.parse(&mut records).err();
            self.pending = (chunk, records.into_iter(), failure);
        }
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle, in any form that the command line reads.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let options = Options { skip_fields: true, ..Options::default() };
        let mut records = Context::new(text.as_bytes(), End::Ended, &options, parser::parse).read_all().into_iter();
        match (records.next().map(|record| record.content), records.next()) {
            (Some(Content::Unreadable(error)), _) => Err(*error),
            (Some(Content::Puzzle(puzzle)), None) => Ok(puzzle),
            (_, Some(second)) => Err(ReadError::on_line(second.line, "more than one record; one puzzle needed")),
            _ => Err(ReadError::no_puzzle()),
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reader").field("bytes_read", &self.bytes_read).finish_non_exhaustive()
    }
}
