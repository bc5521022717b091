//! The members of a zip archive, each as a stream.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use tempfile::SpooledTempFile;
use zip::{CompressionMethod, ZipArchive};

use crate::read::error::ReadError;
use crate::read::limits;

/// A zip has its index at the end, so all of it is needed first. A larger one than this goes to a temporary file.
const MOST_IN_MEMORY: usize = 4 << 20;

/// The names of files that are plainly no puzzles, up to their first dot.
const NOT_PUZZLES: &[&str] = &[
    "",
    "readme",
    "read_me",
    "license",
    "licence",
    "copying",
    "notice",
    "changelog",
    "citation",
    "thumbs",
    "desktop",
    "dataset-metadata",
];

pub struct Archive {
    pub zip: ZipArchive<BufReader<ArchiveSlice>>,
    whole: ArchiveSlice,
    next: usize,
}

impl Archive {
    pub fn open(input: impl Read) -> Result<Self, ReadError> {
        let mut file = SpooledTempFile::new(MOST_IN_MEMORY);
        let length = io::copy(&mut input.take(limits::ARCHIVE + 1), &mut file).map_err(ReadError::of_io)?;
        if length > limits::ARCHIVE {
            return Err(ReadError::whole(format!("a zip archive may have at most {} GiB", limits::ARCHIVE >> 30)));
        }
        let whole = ArchiveSlice { file: Arc::new(Mutex::new(file)), rest: 0..length };
        let zip = ZipArchive::new(BufReader::new(whole.clone())).map_err(damaged)?;
        if zip.len() > limits::ARCHIVE_MEMBERS {
            return Err(ReadError::whole(format!("a zip archive may have at most {} files", limits::ARCHIVE_MEMBERS)));
        }
        Ok(Self { zip, whole, next: 0 })
    }

    /// All its bytes, as they are packed.
    pub fn bytes(&self) -> BufReader<ArchiveSlice> {
        BufReader::new(self.whole.clone())
    }

    pub fn packed_size(&self) -> u64 {
        self.whole.rest.end
    }

    /// The next member that may hold puzzles, with its path.
    pub fn next_member(&mut self) -> Option<(String, Result<ArchiveMember, ReadError>)> {
        loop {
            let path = self.zip.name_for_index(self.next)?.unwrap_or_default().into_owned();
            self.next += 1;
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
            let is_passed =
                path.contains("__MACOSX") || NOT_PUZZLES.contains(&name.split('.').next().unwrap_or_default());
            if !name.is_empty() && !is_passed {
                return Some((path, self.member(self.next - 1)));
            }
        }
    }

    /// The `zip` crate's own reader of a member borrows the archive, and so could not be kept from chunk to chunk.
    fn member(&mut self, index: usize) -> Result<ArchiveMember, ReadError> {
        let entry = self.zip.by_index_raw(index).map_err(damaged)?;
        let start = entry.data_start().unwrap_or_default();
        let packed = ArchiveSlice { rest: start..start.saturating_add(entry.compressed_size()), ..self.whole.clone() };
        let bytes: Box<dyn Read + Send + Sync> = match entry.compression() {
            _ if entry.encrypted() => return Err(ReadError::whole("it is encrypted; unpack the archive first")),
            CompressionMethod::Stored => Box::new(packed),
            CompressionMethod::Deflated => Box::new(DeflateDecoder::new(packed)),
            _ => return Err(ReadError::whole("it is packed by another method than deflate; unpack the archive first")),
        };
        Ok(ArchiveMember { bytes: CrcReader::new(bytes), checksum: entry.crc32() })
    }
}

pub fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::whole(format!("this zip archive or workbook is damaged: {error}"))
}

pub struct ArchiveMember {
    bytes: CrcReader<Box<dyn Read + Send + Sync>>,
    checksum: u32,
}

impl Read for ArchiveMember {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if !buffer.is_empty() && self.bytes.crc().sum() != self.checksum => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "its checksum is wrong"))
            }
            count => Ok(count),
        }
    }
}

/// A part of an archive's bytes. Each clone reads on by itself.
#[derive(Clone)]
pub struct ArchiveSlice {
    file: Arc<Mutex<SpooledTempFile>>,
    rest: Range<u64>,
}

impl Read for ArchiveSlice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.rest.start))?;
        let count = (&mut *file).take(self.rest.end.saturating_sub(self.rest.start)).read(buffer)?;
        self.rest.start += count as u64;
        Ok(count)
    }
}

impl Seek for ArchiveSlice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.rest.end.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.rest.start.checked_add_signed(offset),
        };
        self.rest.start = place.filter(|&place| place <= self.rest.end).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.rest.start)
    }
}
