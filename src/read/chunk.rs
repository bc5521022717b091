//! The last stage: a piece of an input, and its records in order.

use std::fmt;
use std::sync::Arc;

use super::decode::{self, Scratch};
use super::error::ReadError;
use super::excerpts::Excerpts;
use super::frame::frames::Frames;
use super::layout::InputLayout;
use super::pictures::{self, Page};
use super::record::Record;

/// A piece of an input, from [`Reader::next_chunk`](super::Reader::next_chunk). Reuse it, for its memory.
#[derive(Default)]
pub struct Chunk {
    /// Only the first `length` bytes are text. The rest is room that need not be cleared again.
    buffer: Vec<u8>,
    pub(super) length: usize,
    pub(super) frames: Frames,
    /// A page of a picture, in place of text.
    pub(super) page: Option<Page>,
    pub(super) layout: Arc<InputLayout>,
    /// What went wrong with the input after these frames.
    pub(super) failure: Option<ReadError>,
    pub(super) has_bom: bool,
    /// At the end of the input, where the text after the last frame starts.
    pub(super) last_text: Option<usize>,
    scratch: Scratch,
    excerpts: Arc<Excerpts>,
}

impl Chunk {
    /// The bytes of text in it.
    pub fn size(&self) -> usize {
        self.frames.list.last().map_or(0, |frame| frame.end)
    }

    /// Whether it is a page of a picture that is yet to be parsed, which takes far longer than text.
    pub fn is_picture(&self) -> bool {
        self.page.is_some()
    }

    /// The text of the records that it last parsed.
    pub fn excerpts(&self) -> &Arc<Excerpts> {
        &self.excerpts
    }

    /// Puts its records in `records`, in place of what that held. An error is about the input as a whole, and comes
    /// after the records.
    pub fn parse(&mut self, records: &mut Vec<Record>) -> Result<(), ReadError> {
        self.recycle(records);
        if let Some(page) = self.page.take() {
            self.frames.pictured = pictures::records(&page, &self.layout.options)?;
        }
        let text = &self.buffer[..self.length];
        let mut decoder = decode::Decoder::new(text, &self.frames, &self.layout, &mut self.scratch, 0);
        if self.layout.options.keep_text {
            let mut excerpts = Arc::into_inner(std::mem::take(&mut self.excerpts)).unwrap_or_default();
            excerpts.start(text, &self.frames, self.has_bom);
            let (with_fields, mut scratch) = (self.layout.with_fields(), Scratch::default());
            let mut in_full = decode::Decoder::new(text, &self.frames, &with_fields, &mut scratch, 0);
            for frame in &self.frames.list {
                let first = records.len();
                decoder.frame(frame, records);
                // The fields are all that is left of a record that has no text of its own.
                if !excerpts.add(frame, &self.frames, &records[first..]) && self.layout.options.skip_fields {
                    records.truncate(first);
                    in_full.frame(frame, records);
                }
            }
            excerpts.finish(self.last_text);
            self.excerpts = Arc::new(excerpts);
        } else {
            self.frames.list.iter().for_each(|frame| decoder.frame(frame, records));
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Empties `records`, and keeps their memory for the next that it parses.
    pub fn recycle(&mut self, records: &mut Vec<Record>) {
        self.scratch.recycle(records);
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// The text, and the frames to cut it into.
    pub(super) fn text_and_frames(&mut self) -> (&[u8], &mut Frames) {
        (&self.buffer[..self.length], &mut self.frames)
    }

    pub(super) fn clear(&mut self) {
        (self.length, self.page, self.failure, self.last_text) = (0, None, None, None);
        self.frames.clear();
    }

    /// Room for so many bytes after the text.
    pub(super) fn room(&mut self, bytes: usize) -> &mut [u8] {
        self.buffer.resize(self.buffer.len().max(self.length + bytes), 0);
        &mut self.buffer[self.length..][..bytes]
    }

    pub(super) fn append(&mut self, text: &[u8]) {
        self.room(text.len()).copy_from_slice(text);
        self.length += text.len();
    }

    /// Forgets the first bytes, in which no frame starts.
    pub(super) fn drop_start(&mut self, bytes: usize) {
        self.buffer.copy_within(bytes..self.length, 0);
        self.length -= bytes;
        self.frames.clear();
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Chunk").field("bytes", &self.length).finish_non_exhaustive()
    }
}
