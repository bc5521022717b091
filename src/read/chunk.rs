//! Pieces of an input, which are cut anywhere and parsed on any thread.
//!
//! A chunk's true parse starts from what the one before it left: the reader's state, and the text of
//! an unfinished record. If that is not yet known, the chunk is parsed from a guess, and the result
//! is kept only if the true parse arrives at the same place in the same state.

use std::fmt;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::context::{Context, CsvParser, End, Place};
use super::error::ReadError;
use super::excerpts::{Cutter, Excerpts};
use super::options::Options;
use super::parser;
use super::pieces::Piece;
use super::record::Record;
use super::repeats::Repeats;
use super::state::{Mode, State};

/// Room before a chunk's text, for the unfinished record of the chunk before.
pub const HEADROOM: usize = 4096;

/// An unfinished record this long is tried again only once it has doubled.
const LONG_TAIL: usize = 256 << 10;

/// Puzzles in a row that show a guess to have found the records' rhythm.
const WARM_UP: usize = 2;

/// A piece of an input, from [`Reader::next_chunk`](super::Reader::next_chunk). Reuse it, for its memory.
#[derive(Default)]
pub struct Chunk {
    pub(super) buffer: Vec<u8>,
    pub(super) text: Range<usize>,
    pub(super) end: End,
    /// Those of a workbook, which is no stream.
    pub(super) records: Vec<Record>,
    pub(super) failure: Option<ReadError>,
    /// Its number, until it is parsed.
    pub(super) turn: Option<(u64, Arc<Relay>)>,
    pub(super) has_bom: bool,
    csv_parser: Option<CsvParser>,
    pieces: Vec<Piece>,
    excerpts: Arc<Excerpts>,
}

/// What the chunks of one input hand on to each other.
pub struct Relay {
    pub options: Options,
    baton: Mutex<Baton>,
    passed: Condvar,
}

struct Baton {
    next: u64,
    state: State,
    /// Where the tail starts.
    place: Place,
    tail: Vec<u8>,
    /// The tail's length when it was last found unfinished.
    tried: usize,
    has_records: bool,
    cutter: Cutter,
}

/// A parse that started from a guess.
struct Guess {
    start: Place,
    state: State,
    end: Place,
    end_state: State,
}

impl Relay {
    pub fn new(options: Options) -> Self {
        let baton = Baton {
            next: 0,
            state: State::default(),
            place: Place::START,
            tail: Vec::new(),
            tried: 0,
            has_records: false,
            cutter: Cutter::default(),
        };
        Self { options, baton: Mutex::new(baton), passed: Condvar::new() }
    }

    fn baton(&self) -> MutexGuard<'_, Baton> {
        self.baton.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.baton().state.mode, Mode::Stopped(_))
    }
}

impl Chunk {
    /// The bytes of text in it.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// The text of the records that it last parsed.
    pub fn excerpts(&self) -> &Arc<Excerpts> {
        &self.excerpts
    }

    /// Puts in `records` those that end in this chunk, in place of what it held.
    ///
    /// This waits for the earlier chunks of the same reader to be parsed. An error is about the
    /// input as a whole, and comes after the records.
    pub fn parse(&mut self, records: &mut Vec<Record>) -> Result<(), ReadError> {
        self.parse_into(records, None)
    }

    /// The same, but records that differ from an earlier one only in their cells may go to `repeats`, which is
    /// quicker. None do unless fields are skipped, and no text or added rule is asked for.
    pub fn parse_apart(&mut self, others: &mut Vec<Record>, repeats: &mut Repeats) -> Result<(), ReadError> {
        repeats.clear();
        let wants_cells_alone = |options: &Options| !options.keep_text && options.rules.is_empty();
        let may_set_apart = self.turn.as_ref().is_some_and(|(_, relay)| wants_cells_alone(&relay.options));
        self.parse_into(others, may_set_apart.then_some(repeats))
    }

    fn parse_into(&mut self, records: &mut Vec<Record>, mut repeats: Option<&mut Repeats>) -> Result<(), ReadError> {
        records.clear();
        let Some((number, relay)) = self.turn.take() else { return Ok(()) };
        if relay.options.keep_text {
            match Arc::get_mut(&mut self.excerpts) {
                Some(excerpts) => excerpts.clear(),
                None => self.excerpts = Arc::default(),
            }
        }
        let baton = relay.baton();
        let likely_state = (baton.next < number).then(|| baton.state.clone());
        drop(baton);
        let guess = likely_state.and_then(|state| self.guess(&relay.options, state, records, repeats.as_deref_mut()));

        let is_early = |baton: &mut Baton| baton.next < number && !matches!(baton.state.mode, Mode::Stopped(_));
        let mut shared = relay.passed.wait_while(relay.baton(), is_early).unwrap_or_else(PoisonError::into_inner);
        if let Mode::Stopped(failure) = &mut shared.state.mode {
            discard(records, repeats);
            return failure.take().map_or(Ok(()), Err);
        }
        let (tail, cutter) = (mem::take(&mut shared.tail), mem::take(&mut shared.cutter));
        let mut baton = Baton { state: shared.state.clone(), tail, cutter, ..*shared };
        drop(shared);

        self.parse_in_turn(&relay.options, &mut baton, guess, records, repeats);
        records.append(&mut self.records);
        if !relay.options.rules.is_empty() {
            let rules = || relay.options.rules.iter().map(|rule| (rule.clone(), None));
            records.iter_mut().for_each(|record| record.add_rules(rules()));
        }
        if relay.options.attempt.is_label() {
            records.iter_mut().filter(|record| record.attempt().is_none()).for_each(Record::take_label_as_attempt);
        }
        baton.has_records |= !records.is_empty();
        let is_empty = self.end == End::Ended && !baton.has_records;
        let failure = match &mut baton.state.mode {
            Mode::Stopped(failure) => failure.take(),
            _ => None,
        };
        let failure = self.failure.take().or(failure).or_else(|| is_empty.then(ReadError::no_puzzle));
        baton.next += 1;
        let mut shared = relay.baton();
        if !matches!(shared.state.mode, Mode::Stopped(_)) {
            *shared = baton;
        }
        relay.passed.notify_all();
        failure.map_or(Ok(()), Err)
    }

    fn guess(
        &mut self,
        options: &Options,
        state: State,
        records: &mut Vec<Record>,
        repeats: Option<&mut Repeats>,
    ) -> Option<Guess> {
        let text = &self.buffer[self.text.clone()];
        let mut cx = Context::new(text, self.end, options, parser::parse);
        let state = State { pending: None, ..state };
        let first_line = memchr::memchr(b'\n', &text[..text.len().min(HEADROOM)]).map_or(0, |end| end + 1);
        cx.move_to(Place { offset: first_line, ..Place::START });
        (cx.state, cx.csv_parser) = (state.clone(), self.csv_parser.take());
        parser::parse_until(&mut cx, |cx| {
            cx.records.last_chunk::<WARM_UP>().is_some_and(|last| last.iter().all(|record| record.puzzle().is_some()))
        });
        let start = cx.place;
        self.pieces.clear();
        (cx.state, cx.records, cx.pieces) = (state.clone(), mem::take(records), mem::take(&mut self.pieces));
        cx.repeats = repeats;
        parser::parse(&mut cx);
        (*records, self.csv_parser, self.pieces) = (cx.records, cx.csv_parser, cx.pieces);
        // Errors and waiting rules name their lines, which a guess cannot know.
        let is_clean =
            !records.iter().any(Record::is_unreadable) && cx.state.mode == state.mode && cx.state.pending.is_none();
        is_clean.then_some(Guess { start, state, end: cx.place, end_state: cx.state })
    }

    /// `records` and `repeats` come with the guess, and leave as the true ones.
    fn parse_in_turn(
        &mut self,
        options: &Options,
        baton: &mut Baton,
        guess: Option<Guess>,
        records: &mut Vec<Record>,
        mut repeats: Option<&mut Repeats>,
    ) {
        let mut tail = mem::take(&mut baton.tail);
        let ahead = tail.len();
        let text = if let Some(start) = self.text.start.checked_sub(ahead) {
            self.buffer[start..self.text.start].copy_from_slice(&tail);
            &self.buffer[start..self.text.end]
        } else {
            tail.extend_from_slice(&self.buffer[self.text.clone()]);
            &tail
        };
        if baton.tried > LONG_TAIL && text.len() < 2 * baton.tried && self.end < End::Stalled {
            discard(records, repeats);
            baton.tail = tail;
            return;
        }
        let mut cx = Context::new(text, self.end, options, parser::parse);
        cx.move_to(baton.place);
        (cx.state, cx.csv_parser) = (mem::take(&mut baton.state), self.csv_parser.take());
        let guess = guess.filter(|guess| {
            parser::parse_until(&mut cx, |cx| cx.place.offset >= ahead + guess.start.offset);
            cx.place.offset == ahead + guess.start.offset && cx.state == guess.state
        });
        if let Some(Guess { start, end, end_state, .. }) = guess {
            let true_line = |line: u64| line - start.line + cx.place.line;
            records.iter_mut().for_each(|record| record.line = true_line(record.line));
            for run in repeats.into_iter().flat_map(|repeats| &mut repeats.runs) {
                (run.after, run.first_line) = (cx.records.len() + run.after, true_line(run.first_line));
            }
            records.splice(0..0, mem::take(&mut cx.records));
            self.pieces.iter_mut().for_each(|piece| piece.end += ahead);
            self.pieces.splice(0..0, mem::take(&mut cx.pieces));
            let column = if end.line == start.line { cx.place.column + end.column - start.column } else { end.column };
            cx.place = Place { offset: ahead + end.offset, line: true_line(end.line), column };
            cx.state = end_state;
        } else {
            discard(records, repeats.as_deref_mut());
            records.append(&mut cx.records);
            self.pieces.clear();
            self.pieces.append(&mut cx.pieces);
            (cx.records, cx.pieces, cx.repeats) = (mem::take(records), mem::take(&mut self.pieces), repeats);
            parser::parse(&mut cx);
            (*records, self.pieces) = (mem::take(&mut cx.records), mem::take(&mut cx.pieces));
        }
        if let Some(excerpts) = Arc::get_mut(&mut self.excerpts).filter(|_| options.keep_text) {
            excerpts.has_bom = self.has_bom;
            baton.cutter.cut(text, &self.pieces, records, excerpts);
            if self.end == End::Ended {
                baton.cutter.finish(records, excerpts);
            }
        }
        (baton.place, baton.tail) = (Place { offset: 0, ..cx.place }, text[cx.place.offset..].to_vec());
        (baton.tried, baton.state, self.csv_parser) = (baton.tail.len(), cx.state, cx.csv_parser);
    }

    /// The chunks after one that is never parsed would wait for it for ever.
    pub(super) fn abandon(&mut self) {
        if let Some((_, relay)) = self.turn.take() {
            self.records.clear();
            relay.baton().state.mode = Mode::Stopped(Some(ReadError::whole("a chunk of this input was never parsed")));
            relay.passed.notify_all();
        }
    }
}

/// Of a guess that is not used.
fn discard(records: &mut Vec<Record>, repeats: Option<&mut Repeats>) {
    records.clear();
    repeats.into_iter().for_each(Repeats::clear);
}

impl Drop for Chunk {
    fn drop(&mut self) {
        self.abandon();
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Chunk").field("bytes", &self.text.len()).finish_non_exhaustive()
    }
}
