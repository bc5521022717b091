//! Bytes in, text out: decoding, pauses, and the naming of files that are not text.

use std::io::{self, Chain, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use infer::{Infer, MatcherType};

use super::context::End;
use super::error::ReadError;
use super::limits;

/// Enough bytes to recognise a signature, unless a line ends sooner.
const SIGNATURE: usize = 12;

/// The decoder's own buffer. Each read has room for all that it can make of that, so it keeps none back.
const DECODER_BYTES: usize = 4096;
const ROOM: usize = 2 * DECODER_BYTES;

/// After this long, nothing more is taken to be coming for the last record.
const STALL: Duration = Duration::from_secs(1);

/// Waits up to some time for input, and says whether any has come.
pub type Readiness = Box<dyn FnMut(Duration) -> bool + Send>;

/// The bytes that were read to find a signature, and the rest.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;

pub enum Opened<R> {
    Text(Box<Source<R>>),
    Zip(Vec<u8>),
}

pub struct Source<R> {
    decoder: DecodeReaderBytes<Watched<Rejoined<R>>, Vec<u8>>,
    progress: Arc<Progress>,
    head: u64,
    is_ready: Option<Readiness>,
    last_end: End,
    after_cr: bool,
    /// Where the text is kept no line end may be halved, so a last CR waits: whether one does.
    held_cr: Option<bool>,
    pub has_bom: bool,
    /// The NULs since the last character.
    silence: usize,
}

#[derive(Default)]
struct Progress {
    bytes: AtomicU64,
    has_run_dry: AtomicBool,
}

struct Watched<R>(R, Arc<Progress>);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = read_some(&mut self.0, buffer)?;
        self.1.bytes.fetch_add(count as u64, Relaxed);
        self.1.has_run_dry.store(count < buffer.len(), Relaxed);
        Ok(count)
    }
}

fn read_some(input: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn unreadable(error: io::Error) -> ReadError {
    ReadError::whole(format!("cannot be read: {error}"))
}

pub fn open<R: Read>(mut input: R, is_ready: Option<Readiness>, keeps_text: bool) -> Result<Opened<R>, ReadError> {
    let (mut head, mut length) = (vec![0; 1024], 0);
    while length < SIGNATURE && !head[..length].contains(&b'\n') {
        match read_some(&mut input, &mut head[length..]).map_err(unreadable)? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    match binary_kind(&head) {
        Some(kind) if head.starts_with(b"PK") && kind.extension() != "docx" => {
            input.take(limits::DOCUMENT as u64).read_to_end(&mut head).map_err(unreadable)?;
            return Ok(Opened::Zip(head));
        }
        Some(kind) => return Err(refusal(kind)),
        None => {}
    }
    let has_bom = head.starts_with("\u{feff}".as_bytes());
    let progress = Arc::new(Progress::default());
    let bytes = Watched(Cursor::new(head).chain(input), Arc::clone(&progress));
    let mut builder = DecodeReaderBytesBuilder::new();
    let decoder = builder
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(bytes, vec![0; DECODER_BYTES])
        .map_err(unreadable)?;
    let source = Source {
        decoder,
        progress,
        head: length as u64,
        is_ready,
        last_end: End::Stalled,
        after_cr: false,
        held_cr: keeps_text.then_some(false),
        has_bom,
        silence: 0,
    };
    Ok(Opened::Text(Box::new(source)))
}

/// Some signatures are two letters, which a grid in letters may well start with.
fn binary_kind(head: &[u8]) -> Option<infer::Type> {
    let mut kinds = Infer::new();
    kinds.add("application/vnd.apache.parquet", "parquet", |head| head.starts_with(b"PAR1"));
    let is_printable = head.iter().all(|&byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    kinds
        .get(head)
        .filter(|kind| kind.matcher_type() != MatcherType::Text && (!is_printable || kind.extension() == "pdf"))
}

fn refusal(kind: infer::Type) -> ReadError {
    let advice = match (kind.extension(), kind.matcher_type()) {
        ("gz", _) => "pipe it through `gzip -dc`",
        ("bz2", _) => "pipe it through `bzip2 -dc`",
        ("xz", _) => "pipe it through `xz -dc`",
        ("zst", _) => "pipe it through `zstd -dc`",
        ("parquet" | "sqlite", _) => "export the puzzle column as CSV",
        // The old Office formats share one signature.
        ("xls" | "doc" | "ppt" | "msi", _) => {
            return ReadError::whole(
                "this is an xls or other old Office file, which is not read; save the sheet as xlsx or CSV",
            );
        }
        ("zip" | "7z" | "tar" | "rar", _) => "unpack it first and give the files inside",
        _ => "type or paste the grid into a text file",
    };
    let name = match kind.extension() {
        "gz" => "gzip",
        "bz2" => "bzip2",
        "jpg" => "jpeg",
        extension => extension,
    };
    let noun = if kind.matcher_type() == MatcherType::Image { "image" } else { "file" };
    let name = if noun == "image" || name == "pdf" { name.to_uppercase() } else { name.to_owned() };
    ReadError::whole(format!("this is a {name} {noun}, which is not read; {advice}"))
}

impl<R: Read> Source<R> {
    pub fn bytes_read(&self) -> u64 {
        self.progress.bytes.load(Relaxed)
    }

    /// Adds about `wanted` bytes at `buffer[*length..]`, or fewer rather than wait with some at hand.
    pub fn fill(&mut self, buffer: &mut Vec<u8>, length: &mut usize, wanted: usize) -> Result<End, ReadError> {
        if self.held_cr == Some(true) {
            buffer.resize(buffer.len().max(*length + 1), 0);
            buffer[*length] = b'\r';
            *length += 1;
        }
        let start = *length;
        self.last_end = loop {
            if *length - start >= wanted {
                break End::More;
            }
            if let Some(end) = self.pause(*length > start) {
                break end;
            }
            let room =
                (wanted - (*length - start)).min(4 * (*length - start).max(self.bytes_read() as usize)).max(ROOM);
            if buffer.len() < *length + room {
                buffer.resize(*length + room, 0);
            }
            match self.decoder.read(&mut buffer[*length..][..room]).map_err(unreadable)? {
                0 => break End::Ended,
                count => *length += self.tidy(&mut buffer[*length..][..count])?,
            }
        };
        let was_after_cr = self.held_cr.unwrap_or(self.after_cr);
        let is_after_cr = if *length > start { buffer[*length - 1] == b'\r' } else { was_after_cr };
        match &mut self.held_cr {
            Some(is_held) => {
                *is_held = is_after_cr && self.last_end != End::Ended;
                *length -= usize::from(*is_held);
            }
            None => self.after_cr = is_after_cr,
        }
        Ok(self.last_end)
    }

    /// How the chunk ends, if reading on would hold up what has come so far.
    fn pause(&mut self, has_text: bool) -> Option<End> {
        if self.bytes_read() < self.head {
            return None;
        }
        let is_due = has_text || self.last_end == End::More;
        match &mut self.is_ready {
            None => (is_due && self.progress.has_run_dry.load(Relaxed)).then_some(End::Paused),
            Some(is_ready) if is_due => (!is_ready(Duration::ZERO)).then_some(End::Paused),
            Some(is_ready) => (self.last_end == End::Paused && !is_ready(STALL)).then_some(End::Stalled),
        }
    }

    /// Takes out NULs, and the second half of a line end that the last chunk has counted. Returns what is left.
    fn tidy(&mut self, text: &mut [u8]) -> Result<usize, ReadError> {
        let mut kept = text.len();
        if memchr::memchr(0, text).is_some() {
            kept = 0;
            for index in 0..text.len() {
                text[kept] = text[index];
                kept += usize::from(text[index] != 0);
            }
        }
        self.silence = if kept == 0 { self.silence + text.len() } else { 0 };
        if self.silence > limits::LINE {
            return Err(limits::not_text());
        }
        if kept > 0 && std::mem::take(&mut self.after_cr) && text[0] == b'\n' {
            text.copy_within(1..kept, 0);
            kept -= 1;
        }
        Ok(kept)
    }
}
