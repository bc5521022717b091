//! An input as records, or as chunks for several threads to decode.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem, vec};

use super::chunk::Chunk;
use super::decode;
use super::error::ReadError;
use super::frame::frames::Form;
use super::frame::{Framer, InputState};
use super::layout::InputLayout;
use super::limits;
use super::options::Options;
use super::pictures::{self, Page};
use super::record::Record;
use super::source::stream::{LEAST_ROOM, Stream};
use super::source::{Contents, Peeked, Source};

/// What the iterator reads at a time.
const ITERATOR_BYTES: usize = 64 << 10;

/// With no input for this long, it has paused; after the longer time, it has stalled.
const PAUSE: Duration = Duration::from_millis(5);
const STALL: Duration = Duration::from_secs(1);

/// An unfinished frame this long is looked at again only once it has doubled.
const LONG_TAIL: usize = 256 << 10;

/// If so many records hold no puzzle, none settles anything.
const RECORDS_TO_SETTLE: usize = 64;

/// Waits up to some time for input, and says whether any has come.
type Readiness = Box<dyn FnMut(Duration) -> bool + Send>;

/// Reads the records of a file or stream, in bounded memory. It unpacks gzip and zip, and reads pictures.
///
/// As an iterator it gives each record in turn, damaged ones too. An `Err` is about the input as a whole, such as one
/// with no puzzle, and is the last item; in a zip archive, it is the last of its member.
pub struct Reader<R> {
    source: Source<R>,
    options: Options,
    is_ready: Option<Readiness>,
    text: Option<Text<R>>,
    /// The pages of a picture that are yet to be given out.
    pages: vec::IntoIter<Page>,
    member: Option<String>,
    inputs: usize,
    unpacked: u64,
    /// What the iterator has decoded and not yet given.
    pending: (Chunk, vec::IntoIter<Record>, Option<ReadError>),
}

/// An input of text that is under way.
struct Text<R> {
    stream: Box<Stream<Peeked<R>>>,
    framer: Framer,
    settling: Settling,
    /// What has been read and not yet framed, and what followed it when it was last looked at.
    tail: Vec<u8>,
    end: InputState,
}

/// The layout of an input, which its first puzzle settles.
struct Settling {
    layout: Arc<InputLayout>,
    records: usize,
    /// The text that was framed before the first record.
    passed: usize,
    /// The field of the attempts is still to be chosen.
    must_choose: bool,
}

impl Settling {
    fn new(options: &Options) -> Self {
        Self {
            layout: Arc::new(InputLayout::new(options.clone())),
            records: 0,
            passed: 0,
            must_choose: options.attempt.is_chosen(),
        }
    }

    /// After an error, nothing of the input can be read.
    fn go_on(&mut self, chunk: &mut Chunk) -> Result<(), ReadError> {
        if self.records < RECORDS_TO_SETTLE {
            let (records, layout) =
                decode::settle(chunk.text(), &chunk.frames, &self.layout, RECORDS_TO_SETTLE - self.records);
            self.records = if layout.is_some() { RECORDS_TO_SETTLE } else { self.records + records };
            self.layout = layout.map_or_else(|| Arc::clone(&self.layout), Arc::new);
        }
        if self.must_choose
            && let Some(choice) = decode::choose_attempt_field(chunk.text(), &chunk.frames, &self.layout)
        {
            Arc::make_mut(&mut self.layout).choice = choice.inspect_err(|_| chunk.frames.clear())?;
            self.must_choose = false;
        }
        chunk.layout = Arc::clone(&self.layout);
        Ok(())
    }
}

impl<R: Read> Reader<R> {
    /// Nothing is read until it is asked for.
    pub fn new(input: R, options: Options) -> Self {
        let (source, (pages, pending)) = (Source::new(input), Default::default());
        Self { source, options, is_ready: None, text: None, pages, member: None, inputs: 0, unpacked: 0, pending }
    }

    /// Gives a way to wait for input up to some time, which says whether any has come.
    ///
    /// A record that a further line might change is then held up for a second at most. Without this,
    /// every short read counts as a pause, and such a record waits for that line.
    #[must_use]
    pub fn with_readiness(self, is_ready: impl FnMut(Duration) -> bool + Send + 'static) -> Self {
        Self { is_ready: Some(Box::new(is_ready)), ..self }
    }

    /// The bytes taken from the input so far, as they are packed.
    pub fn bytes_read(&self) -> u64 {
        self.source.progress.bytes()
    }

    /// In a zip archive, the path of the member that the last chunk, record or error was from.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// Whether it is known that the last chunk has been given out.
    pub fn is_finished(&self) -> bool {
        self.text.is_none() && self.pages.len() == 0 && !self.source.has_more()
    }

    /// Fills `chunk` with about `bytes` of input, or less at a pause. False if there is no more.
    ///
    /// This reads the text and finds where its records end. Each chunk can then be [parsed](Chunk::parse) on any
    /// thread, in any order; the records are the same as the iterator's.
    pub fn next_chunk(&mut self, chunk: &mut Chunk, bytes: usize) -> bool {
        chunk.clear();
        if self.text.is_none() && self.pages.len() == 0 && !self.open_next(chunk) {
            return false;
        }
        if let Some(page) = self.pages.next() {
            (chunk.page, chunk.layout) = (Some(page), Arc::new(InputLayout::new(self.options.clone())));
            chunk.frames.push(Form::Picture, 0..0, 1);
        } else if let Some(mut text) = self.text.take() {
            let least = if text.settling.must_choose { decode::BYTES_TO_CHOOSE } else { 1 };
            match self.fill(&mut text, chunk, bytes.clamp(least, 1 << 30)) {
                Ok(true) => self.text = Some(text),
                Ok(false) => chunk.failure = (text.settling.records == 0).then(|| text.framer.no_puzzle()),
                Err(error) => chunk.failure = Some(error),
            }
        }
        true
    }

    /// Starts the next input. One that is no stream of text goes into `chunk` at once. False if there is none.
    fn open_next(&mut self, chunk: &mut Chunk) -> bool {
        let Some((member, contents)) = self.source.next(&self.options) else {
            // An archive may have nothing but files that are passed over.
            (self.inputs, chunk.failure) = (self.inputs + 1, (self.inputs == 0).then(ReadError::no_puzzle));
            return chunk.failure.is_some();
        };
        (self.member, self.inputs) = (member, self.inputs + 1);
        let mut settling = Settling::new(&self.options);
        match contents {
            Err(error) => chunk.failure = Some(error),
            Ok(Contents::Text(stream)) => {
                self.text = Some(Text {
                    stream,
                    framer: Framer::new(false),
                    settling,
                    tail: Vec::new(),
                    end: InputState::Stalled,
                });
            }
            Ok(Contents::Picture(bytes)) => match pictures::pages(bytes) {
                Ok(pages) => self.pages = pages.into_iter(),
                Err(error) => chunk.failure = Some(error),
            },
            Ok(Contents::Workbook(sheets)) => {
                chunk.frames.sheets = sheets;
                chunk.frames.push(Form::Workbook, 0..0, 1);
                chunk.failure = settling.go_on(chunk).err().or((settling.records == 0).then(ReadError::no_puzzle));
            }
        }
        true
    }

    /// Reads until the chunk has a frame. False if nothing of this input is left.
    fn fill(&mut self, text: &mut Text<R>, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        chunk.has_bom = text.stream.has_bom;
        chunk.append(&mem::take(&mut text.tail));
        loop {
            let wanted = (chunk.length + bytes.max(chunk.length)).min(bytes.max(limits::TEXT_WITHOUT_RECORD + 1));
            // The records that are whole before an error are still read.
            let read = self.read(text, chunk, wanted);
            text.end = *read.as_ref().unwrap_or(&InputState::Stalled);
            let (at_hand, frames) = chunk.text_and_frames();
            let cut = text.framer.cut(at_hand, text.end, &text.settling.layout, frames);
            text.settling.go_on(chunk)?;
            read?;
            cut.failure.map_or(Ok(()), Err)?;
            text.settling.passed += if text.settling.records == 0 { cut.length } else { 0 };
            let unframed = if chunk.frames.list.is_empty() { chunk.length - cut.length } else { 0 };
            if cut.is_final {
                chunk.last_text = (text.end == InputState::Ended).then_some(cut.length);
                return Ok(false);
            } else if unframed + text.settling.passed > limits::TEXT_WITHOUT_RECORD {
                self.source.stop();
                let cause = limits::too_large("one record, or text with no record in it,", limits::DOCUMENT);
                return Err(ReadError::on_line(text.framer.line(), cause + "; the rest is not read"));
            } else if !chunk.frames.list.is_empty() {
                text.tail = chunk.text()[cut.length..].to_vec();
                return Ok(true);
            }
            chunk.drop_start(cut.length);
        }
    }

    /// Reads until the chunk has `wanted` bytes, or less rather than wait with some at hand.
    fn read(&mut self, text: &mut Text<R>, chunk: &mut Chunk, wanted: usize) -> Result<InputState, ReadError> {
        let (start, mut nothing_kept) = (chunk.length, 0);
        while chunk.length < wanted {
            if let Some(end) = self.pause(text, start, chunk.length > start) {
                return Ok(end);
            }
            let room = (wanted - chunk.length).min(4 * self.unpacked as usize).max(LEAST_ROOM);
            let (count, kept) = text.stream.read(chunk.room(room))?;
            (chunk.length, self.unpacked) = (chunk.length + kept, self.unpacked + count as u64);
            nothing_kept = if kept == 0 { nothing_kept + count } else { 0 };
            if count == 0 {
                return Ok(InputState::Ended);
            } else if nothing_kept > limits::LINE {
                return Err(ReadError::whole("this is binary data, not text"));
            } else if self.unpacked > limits::DOCUMENT as u64 + limits::UNPACKING * self.bytes_read() {
                self.source.stop();
                return Err(ReadError::whole(limits::unpacks_too_far()));
            }
        }
        Ok(InputState::More)
    }

    /// What follows the text, if reading on would hold up what has come so far.
    fn pause(&mut self, text: &Text<R>, old_bytes: usize, has_new_text: bool) -> Option<InputState> {
        if text.stream.has_reserve() {
            return None;
        }
        let Some(is_ready) = &mut self.is_ready else {
            let is_due = (has_new_text || text.end == InputState::More) && old_bytes < LONG_TAIL;
            return (is_due && self.source.progress.has_run_dry()).then_some(InputState::Paused);
        };
        match text.end {
            _ if has_new_text && old_bytes < LONG_TAIL => (!is_ready(Duration::ZERO)).then_some(InputState::More),
            _ if has_new_text => (!is_ready(PAUSE)).then_some(InputState::Paused),
            _ if old_bytes == 0 => None,
            InputState::More => (!is_ready(PAUSE)).then_some(InputState::Paused),
            InputState::Paused => (!is_ready(STALL)).then_some(InputState::Stalled),
            InputState::Stalled | InputState::Ended => None,
        }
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

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reader").field("bytes_read", &self.source.progress.bytes()).finish_non_exhaustive()
    }
}
