//! The first stage: bytes in; text, sheets or a picture out. Only this knows of packing, workbooks and encodings.

mod archive;
mod binary;
pub mod stream;
mod workbook;

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;

use self::archive::{Archive, ArchiveMember};
use self::stream::{Counted, ReadProgress, Stream};

use super::error::ReadError;
use super::limits;
use super::options::{InputFormat, Options};
use super::sheet::Sheet;

/// Enough bytes to recognise a signature, unless a line ends sooner.
const SIGNATURE: usize = 12;

/// The bytes of an input at some depth of packing.
pub enum Bytes<R> {
    Given(Counted<R>),
    Member(ArchiveMember),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

/// The bytes that were read to find a signature, and the rest.
pub type Peeked<R> = io::Chain<Cursor<Vec<u8>>, Bytes<R>>;

impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Given(bytes) => bytes.read(buffer),
            Self::Member(bytes) => bytes.read(buffer),
            Self::Gzip(bytes) => bytes.read(buffer),
        }
    }
}

/// What one input holds. A zip archive holds several inputs.
pub enum Contents<R> {
    Text(Box<Stream<Peeked<R>>>),
    Workbook(Vec<Sheet>),
    /// The bytes of an image or a PDF file.
    Picture(Vec<u8>),
}

/// One with its path, if it is in an archive.
pub type Input<R> = (Option<String>, Result<Contents<R>, ReadError>);

/// Gives the inputs within some bytes, one after another.
pub struct Source<R> {
    given: Option<R>,
    /// The archives that are open, the outermost first, each with the path of its members and its depth of packing.
    archives: Vec<(Archive, String, usize)>,
    pub progress: Arc<ReadProgress>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { given: Some(input), archives: Vec::new(), progress: Arc::default() }
    }

    pub fn next(&mut self, options: &Options) -> Option<Input<R>> {
        loop {
            let (path, bytes, depth) = match self.given.take() {
                Some(input) => (None, Ok(Bytes::Given(Counted(input, Arc::clone(&self.progress)))), 0),
                None => {
                    let (archive, folder, depth) = self.archives.last_mut()?;
                    let Some((name, member)) = archive.next_member() else {
                        self.archives.pop();
                        continue;
                    };
                    (Some(format!("{folder}{name}")), member.map(Bytes::Member), *depth)
                }
            };
            let opened = bytes.and_then(|bytes| self.open(bytes, path.as_deref(), depth, options));
            if let Some(contents) = opened.transpose() {
                return Some((path, contents));
            }
        }
    }

    /// Nothing for an archive, whose members then come next.
    fn open(
        &mut self,
        mut bytes: Bytes<R>,
        path: Option<&str>,
        depth: usize,
        options: &Options,
    ) -> Result<Option<Contents<R>>, ReadError> {
        let head = read_head(&mut bytes).map_err(ReadError::of_io)?;
        let kind = binary::kind(&head);
        let has_bom = head.starts_with("\u{feff}".as_bytes());
        let at_hand = if depth > 0 { u64::MAX } else { head.len() as u64 };
        let bytes = Cursor::new(head).chain(bytes);
        match (kind, options.format) {
            (Some(binary::BinaryKind::Gzip | binary::BinaryKind::Zip), _) if depth == limits::PACKINGS => {
                Err(ReadError::whole(format!("archives may be packed at most {depth} deep")))
            }
            (Some(binary::BinaryKind::Gzip), _) => {
                self.open(Bytes::Gzip(Box::new(MultiGzDecoder::new(bytes))), path, depth + 1, options)
            }
            (Some(binary::BinaryKind::Zip), _) => {
                let mut archive = Archive::open(bytes)?;
                if let Some(sheets) = workbook::read(&mut archive)? {
                    return Ok(Some(Contents::Workbook(sheets)));
                }
                self.archives.push((archive, path.map_or(String::new(), |path| format!("{path}/")), depth + 1));
                Ok(None)
            }
            (Some(binary::BinaryKind::Other(refusal)), None | Some(InputFormat::Workbook | InputFormat::Picture)) => {
                Err(refusal)
            }
            (Some(binary::BinaryKind::Picture), None) | (_, Some(InputFormat::Picture)) => {
                let mut whole = Vec::new();
                bytes.take(limits::PICTURE as u64 + 1).read_to_end(&mut whole).map_err(ReadError::of_io)?;
                let too_large = || ReadError::whole(limits::too_large("an image or a PDF file", limits::PICTURE));
                (whole.len() <= limits::PICTURE).then_some(Some(Contents::Picture(whole))).ok_or_else(too_large)
            }
            (_, Some(InputFormat::Workbook)) => Err(ReadError::whole("this is no xlsx or ods workbook")),
            _ => Ok(Some(Contents::Text(Box::new(Stream::new(bytes, options.encoding, has_bom, at_hand)?)))),
        }
    }

    /// Whether another input may follow the last that was given out.
    pub fn has_more(&self) -> bool {
        self.given.is_some() || !self.archives.is_empty()
    }

    /// Gives up on the rest of an archive.
    pub fn stop(&mut self) {
        self.archives.clear();
    }
}

fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut length) = (vec![0; 1024], 0);
    while length < SIGNATURE && !head[..length].contains(&b'\n') {
        match input.read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    Ok(head)
}
