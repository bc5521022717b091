//! The sheets of .xlsx and .ods workbooks, which are XML in a zip archive.
//!
//! Only the cells that hold something are kept, and both they and the unpacked bytes are counted as
//! they come, so that a small file cannot ask for much memory.

use std::cell::Cell;

use rawzip::{CompressionMethod, ZipArchive};

use super::sheet::{self, Row};
use crate::lean::LeanIterator;
use crate::read::context::Context;
use crate::read::error::ReadError;
use crate::read::limits;
use crate::read::line::number;
use crate::read::record::{Field, Record};
use crate::read::tags::{Event, events};

/// The empty rows and columns that a sheet is given beyond its cells: an edge of a grid may be blank.
const MARGIN: usize = 2;

struct Sheet {
    name: Vec<u8>,
    /// Row and column from 0, in reading order.
    cells: Vec<(usize, usize, Vec<u8>)>,
}

struct Archive<'a> {
    bytes: &'a [u8],
    /// What the limits have left.
    bytes_left: Cell<usize>,
    cells_left: Cell<usize>,
}

fn damaged() -> ReadError {
    ReadError::whole("this workbook or zip archive is damaged")
}

pub fn read(cx: &Context<'_>, bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    if bytes.len() > limits::DOCUMENT {
        return Err(ReadError::whole(limits::too_large("a workbook", limits::DOCUMENT)));
    }
    let archive = Archive { bytes, bytes_left: limits::DOCUMENT.into(), cells_left: limits::VALUES.into() };
    let sheets = if let Some(index) = archive.file("xl/workbook.xml")? {
        archive.xlsx(&index)?
    } else if archive.file("mimetype")?.is_some_and(|kind| kind.ends_with(b"opendocument.spreadsheet")) {
        archive.ods(&archive.file("content.xml")?.ok_or_else(damaged)?)?
    } else {
        return Err(ReadError::whole(
            "this is a zip archive but no xlsx or ods workbook, so it is not read; unpack it first and give the files inside",
        ));
    };
    let mut records = Vec::new();
    for Sheet { name, cells } in sheets {
        let within = format!("in sheet {}, ", String::from_utf8_lossy(&name));
        for mut record in sheet::read(cx, &archive.rows(cells)?, &within) {
            if cx.keeps_fields() {
                record.extras().fields.push(Field::new(b"sheet", &name));
            }
            records.push(record);
        }
    }
    Ok(records)
}

fn spend(left: &Cell<usize>, amount: usize, cause: impl Fn() -> String) -> Result<(), ReadError> {
    left.set(left.get().checked_sub(amount).ok_or_else(|| ReadError::whole(cause() + "; save the sheet as CSV"))?);
    Ok(())
}

impl Archive<'_> {
    fn spend_bytes(&self, bytes: usize) -> Result<(), ReadError> {
        spend(&self.bytes_left, bytes, || limits::too_large("an unpacked workbook", limits::DOCUMENT))
    }

    fn spend_cells(&self, cells: usize) -> Result<(), ReadError> {
        spend(&self.cells_left, cells, || limits::too_many("a workbook", "cells"))
    }

    fn file(&self, path: &str) -> Result<Option<Vec<u8>>, ReadError> {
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

    fn xlsx(&self, index: &[u8]) -> Result<Vec<Sheet>, ReadError> {
        let tags = |xml: &[u8], name: &'static [u8]| {
            events(xml)
                .filter_map(move |(event, _)| if let Event::Start(tag) = event { Some(tag) } else { None })
                .filter(|tag| tag.name == name)
                .take(1000)
                .collect_vec()
        };
        let links = tags(&self.file("xl/_rels/workbook.xml.rels")?.ok_or_else(damaged)?, b"relationship");
        let strings = self.shared_strings(&self.file("xl/sharedStrings.xml")?.unwrap_or_default())?;
        let mut sheets = Vec::new();
        for sheet in tags(index, b"sheet") {
            let link = links.iter().find(|link| link.attribute("id") == sheet.attribute("id"));
            let target = String::from_utf8_lossy(link.and_then(|link| link.attribute("target")).ok_or_else(damaged)?);
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            let cells = self.xlsx_cells(&self.file(&path)?.ok_or_else(damaged)?, &strings)?;
            sheets.push(Sheet { name: sheet.attribute("name").unwrap_or_default().to_vec(), cells });
        }
        Ok(sheets)
    }

    /// Counting tags takes a fraction of the time of reading them, so too many are refused at once.
    fn check_count(&self, xml: &[u8], tags: &[&str]) -> Result<(), ReadError> {
        let count = tags.iter().map(|tag| memchr::memmem::find_iter(xml, tag).count()).sum();
        if count > self.cells_left.get() { self.spend_cells(count) } else { Ok(()) }
    }

    fn shared_strings(&self, xml: &[u8]) -> Result<Vec<Vec<u8>>, ReadError> {
        self.check_count(xml, &["<si"])?;
        let (mut strings, mut is_in_text, mut is_phonetic) = (Vec::<Vec<u8>>::new(), false, false);
        for (event, _) in events(xml) {
            match event {
                Event::Start(tag) if tag.name == b"si" => strings.push(Vec::new()),
                Event::Start(tag) => (is_in_text, is_phonetic) = (tag.name == b"t", is_phonetic || tag.name == b"rph"),
                Event::End(name) => (is_in_text, is_phonetic) = (false, is_phonetic && name != b"rph"),
                Event::Text(text) if is_in_text && !is_phonetic => {
                    strings.last_mut().into_iter().for_each(|last| last.extend(&text))
                }
                _ => {}
            }
        }
        Ok(strings)
    }

    fn xlsx_cells(&self, xml: &[u8], strings: &[Vec<u8>]) -> Result<Vec<(usize, usize, Vec<u8>)>, ReadError> {
        self.check_count(xml, &["<c ", "<c>"])?;
        let (mut cells, mut row, mut column) = (Vec::new(), 0_usize, 0_usize);
        let (mut value, mut is_in_value, mut is_shared) = (Vec::new(), false, false);
        for (event, _) in events(xml) {
            match event {
                Event::Start(tag) if tag.name == b"row" => {
                    (row, column) = (tag.attribute("r").and_then(number).unwrap_or(row.saturating_add(1)), 0)
                }
                Event::Start(tag) if tag.name == b"c" => {
                    let letters = tag
                        .attribute("r")
                        .unwrap_or_default()
                        .iter()
                        .take(3)
                        .take_while(|letter| letter.is_ascii_uppercase());
                    let named = letters.fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1);
                    (column, is_shared) =
                        (if named > 0 { named } else { column + 1 }, tag.attribute("t") == Some(b"s"));
                }
                Event::Start(tag) => is_in_value = matches!(&tag.name[..], b"v" | b"t"),
                Event::Text(text) if is_in_value => value.extend(text),
                Event::End(name) if name == b"c" && !value.is_empty() => {
                    let own = std::mem::take(&mut value);
                    let text = if is_shared {
                        number(&own).and_then(|index| strings.get(index)).ok_or_else(damaged)?.clone()
                    } else {
                        own
                    };
                    self.spend_cells(1).and(self.spend_bytes(if is_shared { text.len() } else { 0 }))?;
                    cells.push((row.saturating_sub(1), column.saturating_sub(1), text));
                }
                Event::End(_) => is_in_value = false,
                _ => {}
            }
        }
        Ok(cells)
    }

    fn ods(&self, xml: &[u8]) -> Result<Vec<Sheet>, ReadError> {
        self.check_count(xml, &["<table:table-cell"])?;
        let mut sheets: Vec<Sheet> = Vec::new();
        let (mut row, mut column, mut height, mut width) = (0_usize, 0_usize, 1, 1);
        let (mut own_row, mut value, mut is_in_text, mut is_note) = (Vec::new(), Vec::new(), false, false);
        for (event, _) in events(xml) {
            match event {
                Event::Start(tag) => {
                    let repeats = |name: &str| tag.attribute(name).and_then(number).unwrap_or(1);
                    match &tag.name[..] {
                        b"table" => {
                            sheets.push(Sheet {
                                name: tag.attribute("name").unwrap_or_default().to_vec(),
                                cells: Vec::new(),
                            });
                            row = 0;
                        }
                        b"table-row" => (height, column) = (repeats("number-rows-repeated"), 0),
                        b"table-cell" | b"covered-table-cell" => width = repeats("number-columns-repeated"),
                        b"annotation" => is_note = true,
                        b"p" if !is_note => {
                            value.extend((!value.is_empty()).then_some(b'\n'));
                            is_in_text = true;
                        }
                        b"s" if is_in_text => value.resize(value.len() + repeats("c").min(81), b' '),
                        _ => {}
                    }
                }
                Event::Text(text) if is_in_text => value.extend(text),
                Event::End(name) => match &name[..] {
                    b"p" => is_in_text = false,
                    b"annotation" => is_note = false,
                    b"table-cell" | b"covered-table-cell" => {
                        if !value.is_empty() {
                            let count = width.saturating_mul(height.max(1));
                            self.spend_cells(count)
                                .and(self.spend_bytes(count.saturating_sub(1).saturating_mul(value.len())))?;
                            own_row.extend((0..width).map(|repeat| (column.saturating_add(repeat), value.clone())));
                        }
                        (column, value) = (column.saturating_add(width), Vec::new());
                    }
                    b"table-row" => {
                        let repeated = (0..if own_row.is_empty() { 0 } else { height }).expand(|repeat| {
                            own_row
                                .iter()
                                .map(move |(column, text)| (row.saturating_add(repeat), *column, text.clone()))
                        });
                        sheets.last_mut().ok_or_else(damaged)?.cells.extend(repeated);
                        (row, own_row) = (row.saturating_add(height), Vec::new());
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(sheets)
    }

    /// The rectangle that the cells span, with a margin. Long runs of empty rows and columns are shortened.
    fn rows(&self, cells: Vec<(usize, usize, Vec<u8>)>) -> Result<Vec<Row>, ReadError> {
        let mut used: Vec<usize> = cells.iter().map(|&(_, column, _)| column).collect_vec();
        used.sort_unstable();
        used.dedup();
        let mut places = vec![used.first().map_or(0, |&first| first.min(MARGIN))];
        used.windows(2)
            .for_each(|pair| places.push(places[places.len() - 1] + (pair[1] - pair[0]).min(2 * MARGIN + 1)));
        // A row as wide as a grid, or as a puzzle on one line, would be taken for just that.
        let width = (places[places.len() - 1] + 1 + MARGIN..)
            .find(|&width| width != 9 && width.isqrt().pow(2) != width)
            .unwrap_or(0);
        let (mut rows, mut next) = (Vec::new(), 0_usize);
        let blank = |row: usize| Row { line: (row as u64).saturating_add(1), cells: vec![Vec::new(); width] };
        for row_cells in cells.chunk_by(|(row, ..), (other, ..)| row == other) {
            let row = row_cells[0].0;
            let gap = row.saturating_sub(next);
            self.spend_bytes(width * (1 + gap.min(2 * MARGIN)) * size_of::<Vec<u8>>() / 4)?;
            if gap > 2 * MARGIN {
                rows.extend(
                    (0..MARGIN)
                        .filter(|_| next > 0)
                        .map(|below| blank(next + below))
                        .chain([Row { cells: Vec::new(), ..blank(row) }]),
                );
            }
            rows.extend((row - if gap > 2 * MARGIN { MARGIN } else { gap }..row).map(blank));
            let mut own = blank(row);
            for (_, column, text) in row_cells {
                own.cells[places[used.binary_search(column).unwrap_or(0)]].clone_from(text);
            }
            rows.push(own);
            next = row.saturating_add(1);
        }
        rows.extend((0..MARGIN).map(|below| blank(next.saturating_add(below))));
        Ok(rows)
    }
}
