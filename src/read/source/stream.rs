//! An input as UTF-8, a piece at a time, and the pauses between its pieces.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::read::error::ReadError;
use crate::read::options::Encoding;

/// The decoder's own buffer. Each read has room for all that it can make of that, so it keeps none back.
const DECODER_BYTES: usize = 2048;
pub const LEAST_ROOM: usize = 4 * DECODER_BYTES;

/// How far a reader has got that lies under other layers.
#[derive(Default)]
pub struct ReadProgress {
    bytes: AtomicU64,
    /// Its last read gave less than was asked for.
    has_run_dry: AtomicBool,
}

impl ReadProgress {
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    pub fn has_run_dry(&self) -> bool {
        self.has_run_dry.load(Relaxed)
    }
}

/// A reader, with its progress noted.
pub struct Counted<R>(pub R, pub Arc<ReadProgress>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.1.bytes.fetch_add(count as u64, Relaxed);
        self.1.has_run_dry.store(count < buffer.len(), Relaxed);
        Ok(count)
    }
}

pub struct Stream<R> {
    decoder: DecodeReaderBytes<Counted<R>, Vec<u8>>,
    taken: Arc<ReadProgress>,
    /// The input starts with the byte order mark of UTF-8.
    pub has_bom: bool,
    /// The bytes that can be read with no wait: those of the head, or all if they are unpacked.
    at_hand: u64,
}

impl<R: Read> Stream<R> {
    pub fn new(bytes: R, encoding: Option<Encoding>, has_bom: bool, at_hand: u64) -> Result<Self, ReadError> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(encoding.map(|encoding| encoding.0)).utf8_passthru(true).bom_override(true).strip_bom(true);
        let taken = Arc::default();
        let decoder = builder.build_with_buffer(Counted(bytes, Arc::clone(&taken)), vec![0; DECODER_BYTES]);
        Ok(Self { decoder: decoder.map_err(ReadError::of_io)?, taken, has_bom, at_hand })
    }

    /// Whether the next read does not depend on the input's being ready.
    pub fn has_reserve(&self) -> bool {
        self.taken.bytes() < self.at_hand
    }

    /// Reads once. Returns the bytes that were read, which are 0 only at the end, and those that are kept of them.
    pub fn read(&mut self, room: &mut [u8]) -> Result<(usize, usize), ReadError> {
        let count = self.decoder.read(room).map_err(ReadError::of_io)?;
        let mut kept = count;
        // A NUL is as invisible as a character can be, and UTF-16 with no mark has one beside each of ASCII.
        if memchr::memchr(0, &room[..count]).is_some() {
            kept = 0;
            for index in 0..count {
                room[kept] = room[index];
                kept += usize::from(room[index] != 0);
            }
        }
        Ok((count, kept))
    }
}
