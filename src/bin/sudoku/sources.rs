//! The inputs named on the command line, one after another, as batches for the workers.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::sync::Arc;
use std::{mem, slice};

use ninefold::Solver;
use ninefold::read::{Chunk, Excerpt, Excerpts, Options, Record};

use crate::batch::Supply;
use crate::inputs::{self, AnyReader};
use crate::pace::Pace;
use crate::report::text;
use crate::typing;

/// What is read at a time to be parsed here. One puzzle should touch little memory.
const SAMPLE_BYTES: usize = 4 << 10;

/// Records of one source, or the text that they are in.
#[derive(Default)]
pub struct Batch {
    pub source: String,
    pub records: Vec<Record>,
    /// What went wrong with the source as a whole, after these records.
    pub failure: Option<String>,
    /// Which input it is from, counted from 1.
    pub input: usize,
    /// The records before these in all inputs, if the pipeline is numbered.
    pub earlier: u64,
    /// The text of the chunk that the records are from, and the index of the first among that chunk's.
    pub excerpts: Option<(Arc<Excerpts>, usize)>,
    chunk: Chunk,
    is_parsed: bool,
}

impl Batch {
    /// Returns the bytes that it parsed.
    pub fn parse(&mut self) -> usize {
        if mem::replace(&mut self.is_parsed, true) {
            return 0;
        }
        let parsed = self.chunk.parse(&mut self.records);
        Solver::new().refuse_doubtful(&mut self.records);
        self.failure = parsed.err().map(|error| text::read_error(&self.source, &error));
        self.excerpts = Some((Arc::clone(self.chunk.excerpts()), 0));
        self.chunk.size()
    }

    /// The record of this index as it was written, if the pipeline keeps text and it can be cut from its file.
    pub fn excerpt(&self, index: usize) -> Option<Excerpt<'_>> {
        self.excerpts.as_ref().and_then(|(excerpts, first)| excerpts.excerpt(first + index))
    }

    /// Text that belongs to the last record before these.
    pub fn overhang(&self) -> &[u8] {
        self.excerpts.as_ref().filter(|(_, first)| *first == 0).map_or(&[], |(excerpts, _)| excerpts.overhang())
    }
}

pub struct Sources<'a> {
    waiting: slice::Iter<'a, OsString>,
    options: Options,
    wants_stdin: bool,
    current: Option<Open<'a>>,
    opened: usize,
    has_first_puzzle: bool,
    bytes_of_earlier: u64,
}

struct Open<'a> {
    name: String,
    reader: AnyReader<'a>,
    /// In a zip archive, the member that is being read, and whether it has just begun.
    member: Option<String>,
    has_new_member: bool,
    /// Parsed here and not yet handed out, and the failure that follows them.
    records: VecDeque<Record>,
    failure: Option<String>,
    excerpts: Option<(Arc<Excerpts>, usize)>,
    /// Its first puzzles have set the pace, so workers can take its text as it comes.
    is_sampled: bool,
    /// The bytes of the input that the last chunk was read from, and the records that it had.
    chunk_bytes: Range<u64>,
    chunk_records: usize,
}

/// A large grid or a variant can be thousands of times the work.
fn is_heavy(record: &Record) -> bool {
    record.puzzle().is_some_and(|puzzle| puzzle.shape().size() > 9 || puzzle.has_rules())
}

impl<'a> Sources<'a> {
    pub fn new(arguments: &'a [OsString], options: Options) -> Self {
        Self {
            options,
            waiting: arguments.iter(),
            wants_stdin: arguments.is_empty(),
            current: None,
            opened: 0,
            has_first_puzzle: false,
            bytes_of_earlier: 0,
        }
    }

    /// Whether a person is typing the input.
    pub fn is_interactive(&self) -> bool {
        (self.wants_stdin || self.waiting.clone().any(|argument| argument == "-")) && io::stdin().is_terminal()
    }

    /// The size of all that is still to be opened, if it is all plain files.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |path: &OsString| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        self.waiting.clone().map(size).sum::<Option<u64>>().filter(|_| !self.wants_stdin)
    }

    /// The bytes of the records that have been handed out. Nothing if that is not known, as for a small packed file.
    pub fn bytes_handed_out(&self) -> Option<u64> {
        Some(self.bytes_of_earlier + self.current.as_ref().map_or(Some(0), Open::bytes_handed_out)?)
    }

    /// A source's first puzzles are parsed here, as they set the pace and the format. The rest is
    /// left to [`Batch::parse`].
    pub fn fill(&mut self, batch: &mut Batch, pace: &Pace) -> Supply {
        batch.chunk.recycle(&mut batch.records);
        (batch.failure, batch.excerpts, batch.is_parsed) = (None, None, true);
        while batch.records.is_empty() && batch.failure.is_none() && batch.is_parsed && batch.overhang().is_empty() {
            let Some(open) = &mut self.current else {
                match self.open_next() {
                    Some(Ok(open)) => self.current = Some(open),
                    Some(Err(failure)) => batch.failure = Some(failure),
                    None => return Supply::Ended,
                }
                continue;
            };
            let has_filled = open.fill(batch, pace, self.has_first_puzzle);
            self.has_first_puzzle |= batch.records.iter().any(|record| record.puzzle().is_some());
            self.opened += usize::from(mem::take(&mut open.has_new_member));
            batch.input = self.opened;
            if !has_filled {
                self.bytes_of_earlier += open.reader.bytes_read();
                self.current = None;
            }
        }
        let has_more = self.current.as_ref().is_some_and(|open| open.is_sampled || !open.records.is_empty());
        if has_more || self.waiting.len() > 0 { Supply::Full } else { Supply::Partial }
    }

    fn open_next(&mut self) -> Option<Result<Open<'a>, String>> {
        let opened = match mem::take(&mut self.wants_stdin) {
            true if io::stdin().is_terminal() => inputs::typed(typing::ask(&self.options), &self.options),
            true => inputs::open(OsStr::new("-"), &self.options),
            false => inputs::open(self.waiting.next()?, &self.options),
        };
        self.opened += 1;
        Some(opened.map(|(name, reader)| Open {
            name,
            reader,
            member: None,
            has_new_member: false,
            records: VecDeque::new(),
            failure: None,
            excerpts: None,
            is_sampled: false,
            chunk_bytes: 0..0,
            chunk_records: 0,
        }))
    }
}

impl Open<'_> {
    fn bytes_handed_out(&self) -> Option<u64> {
        let Range { start, end } = self.chunk_bytes;
        let waiting = ((end - start) * self.records.len() as u64).checked_div(self.chunk_records as u64).unwrap_or(0);
        // If a chunk took nothing from the input, earlier ones have read ahead.
        (start < end || self.reader.is_finished() && self.records.is_empty()).then(|| end - waiting)
    }

    fn name_source(&self, batch: &mut Batch) {
        batch.source.clone_from(&self.name);
        batch.source.extend(self.member.iter().flat_map(|member| ["/", member]));
    }

    /// False once there is nothing left. Once the run has its first puzzle, a picture is left to the workers.
    fn fill(&mut self, batch: &mut Batch, pace: &Pace, has_first_puzzle: bool) -> bool {
        self.name_source(batch);
        if self.records.is_empty() && self.failure.is_none() {
            let bytes = if self.is_sampled { pace.wanted_bytes().max(SAMPLE_BYTES) } else { SAMPLE_BYTES };
            if !self.reader.next_chunk(&mut batch.chunk, bytes) {
                return false;
            }
            self.chunk_bytes = self.chunk_bytes.end..self.reader.bytes_read();
            if self.member.as_deref() != self.reader.member() {
                (self.member, self.has_new_member, self.is_sampled) =
                    (self.reader.member().map(str::to_owned), true, false);
                self.name_source(batch);
            }
            (self.excerpts, batch.excerpts, batch.is_parsed) = (None, None, false);
            let is_paced = self.is_sampled && pace.wanted_bytes() >= SAMPLE_BYTES;
            if is_paced || batch.chunk.is_picture() && has_first_puzzle {
                return true;
            }
            pace.measure(batch.parse(), batch.records.len());
            if batch.records.iter().any(is_heavy) {
                pace.expect_heavy_records();
            }
            let has_puzzles = batch.records.iter().any(|record| record.puzzle().is_some());
            self.is_sampled =
                has_puzzles && !self.reader.is_finished() && self.reader.bytes_read() >= SAMPLE_BYTES as u64;
            (self.records, self.failure) = (mem::take(&mut batch.records).into(), batch.failure.take());
            (self.excerpts, self.chunk_records) = (batch.excerpts.take(), self.records.len());
        }
        batch.records.extend(self.records.drain(..pace.wanted().min(self.records.len())));
        batch.excerpts.clone_from(&self.excerpts);
        self.excerpts.iter_mut().for_each(|(_, first)| *first += batch.records.len());
        batch.failure = self.failure.take_if(|_| self.records.is_empty());
        true
    }
}
