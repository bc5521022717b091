//! The files of a zip archive, and what the limits on a workbook have left.

use std::cell::Cell;

use rawzip::{CompressionMethod, ZipArchive};

use crate::read::error::ReadError;
use crate::read::limits;

pub struct Sheet {
    pub name: Vec<u8>,
    /// Row and column from 0, in reading order.
    pub cells: Vec<(usize, usize, Vec<u8>)>,
}

pub struct Archive<'a> {
    bytes: &'a [u8],
    /// What the limits have left.
    bytes_left: Cell<usize>,
    cells_left: Cell<usize>,
}

pub fn damaged() -> ReadError {
    ReadError::whole("this workbook or zip archive is damaged")
}

fn spend(left: &Cell<usize>, amount: usize, cause: impl Fn() -> String) -> Result<(), ReadError> {
    left.set(left.get().checked_sub(amount).ok_or_else(|| ReadError::whole(cause() + "; save the sheet as CSV"))?);
    Ok(())
}

impl<'a> Archive<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bytes_left: limits::DOCUMENT.into(), cells_left: limits::VALUES.into() }
    }

    pub fn spend_bytes(&self, bytes: usize) -> Result<(), ReadError> {
        spend(&self.bytes_left, bytes, || limits::too_large("an unpacked workbook", limits::DOCUMENT))
    }

    pub fn spend_cells(&self, cells: usize) -> Result<(), ReadError> {
        spend(&self.cells_left, cells, || limits::too_many("a workbook", "cells"))
    }

    /// Counting tags takes a fraction of the time of reading them, so too many are refused at once.
    pub fn check_count(&self, xml: &[u8], tags: &[&str]) -> Result<(), ReadError> {
        let count = tags.iter().map(|tag| memchr::memmem::find_iter(xml, tag).count()).sum();
        if count > self.cells_left.get() { self.spend_cells(count) } else { Ok(()) }
    }

    pub fn file(&self, path: &str) -> Result<Option<Vec<u8>>, ReadError> {
        let archive = ZipArchive::from_slice(self.bytes).map_err(|_| damaged())?;
        let mut entries = archive.entries();
        while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
            self.spend_bytes(16)?;
            if entry.file_path().as_ref().eq_ignore_ascii_case(path.as_bytes()) {
                let size = usize::try_from(entry.uncompressed_size_hint()).unwrap_or(usize::MAX);
                self.spend_bytes(size)?;
                let packed = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?;
                let bytes = match entry.compression_method() {
                    CompressionMethod::STORE => packed.data().to_vec(),
                    _ => miniz_oxide::inflate::decompress_to_vec_with_limit(packed.data(), size)
                        .map_err(|_| damaged())?,
                };
                return if bytes.len() == size && rawzip::crc32(&bytes) == entry.crc32() {
                    Ok(Some(bytes))
                } else {
                    Err(damaged())
                };
            }
        }
        Ok(None)
    }
}
