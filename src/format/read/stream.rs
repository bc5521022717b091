//! Bytes in, lines out: decoding, line ends and the limit on a line.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

use super::line::Line;
use super::{MAX_DOCUMENT, ReadError, sniff};

/// The buffer starts small, since one puzzle should touch little memory.
const FIRST_BUFFER: usize = 8 << 10;
const USUAL_BUFFER: usize = 128 << 10;

/// Enough bytes to recognise a signature, unless a line ends sooner.
const SIGNATURE: usize = 12;

/// A source of bytes that knows whether reading would have to wait.
pub trait Input: Read + Send {
    fn ready(&self) -> bool {
        true
    }
}

impl Input for &[u8] {}

pub enum Next {
    Line(Line),
    Idle,
    End,
}

pub struct Stream<'a> {
    input: Box<dyn Input + 'a>,
    /// Unread text is `start..end`, of which the first `searched` bytes hold no line end.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    searched: usize,
    utf16: Option<Decoder>,
    sniffed: bool,
    at_end: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
    lines: u64,
    position: u64,
}

impl<'a> Stream<'a> {
    pub fn new(input: Box<dyn Input + 'a>) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            utf16: None,
            sniffed: false,
            at_end: false,
            after_cr: false,
            lines: 0,
            position: 0,
        }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// The text at hand, and the number of its first line.
    pub fn unread(&mut self) -> (&[u8], u64) {
        self.finish_line_end();
        (if self.sniffed { &self.buffer[self.start..self.end] } else { &[] }, self.lines + 1)
    }

    /// Passes over whole lines of [`Stream::unread`].
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.lines += lines;
        self.searched = self.searched.saturating_sub(bytes);
    }

    pub fn next_line(&mut self, may_wait: bool) -> Result<Next, ReadError> {
        loop {
            let searched = self.searched;
            let (unread, number) = self.unread();
            let available = unread.len();
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|offset| searched + offset);
            let length = found.unwrap_or(available);
            if length > MAX_DOCUMENT {
                let cause = format!("a line may have at most {} MiB; the rest is not read", MAX_DOCUMENT >> 20);
                return Err(ReadError::on_line(number, cause));
            }
            if found.is_some() || (self.at_end && length > 0) {
                let line = Line::new(number, &self.buffer[self.start..][..length]);
                self.after_cr = found.is_some() && self.buffer[self.start + length] == b'\r';
                self.skip(length + usize::from(found.is_some()), 1);
                return Ok(Next::Line(line));
            }
            self.searched = available;
            if self.at_end {
                return Ok(Next::End);
            }
            if !may_wait && !self.input.ready() {
                return Ok(Next::Idle);
            }
            self.refill()?;
        }
    }

    fn finish_line_end(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    fn refill(&mut self) -> Result<(), ReadError> {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
        }
        (self.start, self.end) = (0, self.end - self.start);
        let room = if self.buffer.is_empty() {
            FIRST_BUFFER
        } else if was_full {
            USUAL_BUFFER
        } else {
            1024
        };
        if self.buffer.len() < self.end + room {
            self.buffer.resize(self.end + room, 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::whole(format!("cannot be read: {error}"))),
            }
        };
        self.at_end = count == 0;
        self.position += count as u64;
        let mut fresh = self.end;
        self.end += count;
        if !self.sniffed {
            let start = &self.buffer[..self.end];
            if start.len() < SIGNATURE && !self.at_end && !start.contains(&b'\n') {
                return Ok(());
            }
            let (encoding, mark) = sniff::encoding(start)?;
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            (self.sniffed, self.start, fresh) = (true, mark, mark);
        }
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(2 * (self.end - fresh) + 16);
            let _ = decoder.decode_to_string(&self.buffer[fresh..self.end], &mut text, self.at_end);
            self.end = fresh + text.len();
            self.buffer.resize(self.buffer.len().max(self.end), 0);
            self.buffer[fresh..self.end].copy_from_slice(text.as_bytes());
        }
        Ok(())
    }
}
