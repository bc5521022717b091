//! The sheets of an .xlsx or .ods workbook, read by `calamine` once they are known to be within the limits.

use std::collections::BTreeMap;
use std::io::Read;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::archive::{Archive, damaged};
use super::binary;
use crate::read::error::ReadError;
use crate::read::limits;
use crate::read::sheet::{Sheet, SheetCell, SheetRow};
use crate::read::syntax::characters::contains;
use crate::read::syntax::xml;

const NO_RESULT: &str = "is a formula with no stored result; open the workbook and save it";
const STAND_IN: &str =
    "is a formula whose result of 0 only stands in until it is calculated; open the workbook and save it";
const ERROR: &str = "holds an error, and is not a cell";

/// Nothing for an archive that is no workbook.
pub fn read(archive: &mut Archive) -> Result<Option<Vec<Sheet>>, ReadError> {
    let has = |name: &str| archive.zip.index_for_name(name).is_some();
    let (is_xlsx, is_ods) = (has("xl/workbook.xml"), has("mimetype") && has("content.xml"));
    if has("word/document.xml") || has("ppt/presentation.xml") || has("xl/workbook.bin") {
        return Err(binary::refusal("a docx, pptx or xlsb file", "save the grid as xlsx, CSV or text"));
    } else if !is_xlsx && !is_ods {
        return Ok(None);
    }
    let main_part = unpack_within_limit(archive, if is_xlsx { "xl/workbook.xml" } else { "content.xml" })?;
    let mut budget = Budget::default();
    if is_xlsx { read_xlsx(archive, &main_part, &mut budget) } else { read_ods(archive, &main_part, &mut budget) }
        .map(Some)
}

/// Unpacks every part, since the sizes that an archive states may be false. Returns the one that is wanted.
fn unpack_within_limit(archive: &mut Archive, wanted: &str) -> Result<Vec<u8>, ReadError> {
    if archive.packed_size() > limits::DOCUMENT as u64 {
        return Err(ReadError::whole(limits::too_large("a workbook", limits::DOCUMENT)));
    }
    let (mut left, mut found) = (limits::DOCUMENT, Vec::new());
    for index in 0..archive.zip.len() {
        let (mut part, mut bytes) = (archive.zip.by_index(index).map_err(damaged)?, Vec::new());
        (&mut part).take(left as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
        left = left.checked_sub(bytes.len()).ok_or_else(too_large)?;
        if part.name_raw() == wanted.as_bytes() {
            found = bytes;
        }
    }
    Ok(found)
}

fn too_large() -> ReadError {
    ReadError::whole(limits::too_large("an unpacked workbook", limits::DOCUMENT))
}

/// What a workbook has used of its limits. Shared and repeated cells count each time.
#[derive(Default)]
struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), ReadError> {
        (self.cells, self.bytes) = (self.cells.saturating_add(cells), self.bytes.saturating_add(bytes));
        match self {
            _ if self.cells > limits::VALUES => Err(ReadError::whole(limits::too_many("a workbook", "cells"))),
            _ if self.bytes > limits::DOCUMENT => Err(too_large()),
            _ => Ok(()),
        }
    }
}

type CellsByPosition = BTreeMap<(u32, u32), (String, Option<&'static str>)>;

fn sheets<R: Reader<T>, T: Read + std::io::Seek>(
    workbook: &mut R,
    mut cells_of: impl FnMut(&mut R, &str) -> Result<CellsByPosition, ReadError>,
) -> Result<Vec<Sheet>, ReadError> {
    let listed = workbook.sheets_metadata().to_vec();
    if listed.len() > limits::SHEETS {
        return Err(ReadError::whole(format!("a workbook may have at most {} sheets", limits::SHEETS)));
    }
    let sheet = |listed: calamine::Sheet| {
        let mut rows: Vec<SheetRow> = Vec::new();
        for ((row, column), (text, flaw)) in cells_of(workbook, &listed.name)? {
            let (index, cell) = (row as usize, SheetCell { column: column as usize, text: text.into_bytes(), flaw });
            match rows.last_mut().filter(|last| last.index == index) {
                Some(last) => last.cells.push(cell),
                None => rows.push(SheetRow { index, line: u64::from(row) + 1, cells: vec![cell] }),
            }
        }
        Ok(Sheet { name: Some(listed.name), is_hidden: listed.visible != SheetVisible::Visible, rows })
    };
    listed.into_iter().filter(|listed| listed.typ == SheetType::WorkSheet).map(sheet).collect()
}

fn read_xlsx(archive: &Archive, index: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, ReadError> {
    let is_uncalculated = contains(index, "fullCalcOnLoad=\"1\"") || contains(index, "fullCalcOnLoad=\"true\"");
    sheets(&mut Xlsx::new(archive.bytes()).map_err(damaged)?, |workbook, name| {
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(name).map_err(damaged)?, CellsByPosition::new());
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let (text, flaw) = text_of(&cell.value.into(), cell.formula.is_some());
            let is_stand_in = cell.formula.is_some() && is_uncalculated && text == "0";
            budget.spend(1, text.len())?;
            cells.insert(cell.pos, (text, flaw.or(is_stand_in.then_some(STAND_IN))));
        }
        Ok(cells)
    })
}

fn read_ods(archive: &Archive, content: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, ReadError> {
    spend_on_repeats(content, budget)?;
    sheets(&mut Ods::new(archive.bytes()).map_err(damaged)?, |workbook, name| {
        let values = workbook.worksheet_range(name).map_err(damaged)?;
        let formulas = workbook.worksheet_formula(name).map_err(damaged)?;
        let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
            start.map_or((0, 0), |(top, left)| (top + row as u32, left + column as u32))
        };
        let unsolved = formulas
            .used_cells()
            .map(|(row, column, _)| (place(formulas.start(), row, column), text_of(&Data::Empty, true)));
        let written =
            values.used_cells().map(|(row, column, value)| (place(values.start(), row, column), text_of(value, false)));
        // A formula's result, where it has one, replaces it.
        let mut cells: CellsByPosition = unsolved.collect();
        cells.extend(written);
        Ok(cells)
    })
}

/// `calamine` fills in a sheet of .ods up to its last written cell before anything can be counted, so count first.
fn spend_on_repeats(content: &[u8], budget: &mut Budget) -> Result<(), ReadError> {
    let mut reader = xml::reader(content);
    // The rows and columns passed so far, the repeats of the current row and cell, and the extent of what is written.
    let ([mut rows, mut columns], [mut row_repeats, mut repeats], mut extent) =
        ([0_usize; 2], [1_usize; 2], [0_usize; 2]);
    let mut is_written = false;
    loop {
        let event = reader.read_event().map_err(damaged)?;
        let bytes = match &event {
            Event::Eof => return budget.spend(extent[0].saturating_mul(extent[1]), 0),
            Event::Start(tag) | Event::Empty(tag) => {
                let number = |name: &str| tag.try_get_attribute(name).ok()??.value.parse::<usize>().ok();
                match tag.name().into_inner() {
                    "table:table" => {
                        budget.spend(extent[0].saturating_mul(extent[1]), 0)?;
                        (rows, columns, row_repeats, repeats, extent) = (0, 0, 1, 1, [0; 2]);
                        0
                    }
                    "table:table-row" => {
                        row_repeats = number("table:number-rows-repeated").unwrap_or(1);
                        (rows, columns) = (rows.saturating_add(row_repeats), 0);
                        0
                    }
                    "table:table-cell" | "table:covered-table-cell" => {
                        repeats = number("table:number-columns-repeated").unwrap_or(1);
                        columns = columns.saturating_add(repeats);
                        is_written = tag.contains("office:") || tag.contains("formula") || tag.contains("calcext:");
                        if is_written {
                            extent = [rows, extent[1].max(columns)];
                            Budget::default().spend(extent[0].saturating_mul(extent[1]), 0)?;
                        }
                        // Most of a tag is markup, which is not kept.
                        tag.len().saturating_sub(200)
                    }
                    _ => number("text:c").unwrap_or(1),
                }
            }
            Event::End(_) => 0,
            other => other.len(),
        };
        if is_written {
            budget.spend(0, bytes.saturating_mul(repeats).saturating_mul(row_repeats))?;
        }
    }
}

fn text_of(value: &Data, has_formula: bool) -> (String, Option<&'static str>) {
    match value {
        Data::Empty => (String::new(), has_formula.then_some(NO_RESULT)),
        Data::Bool(value) => (value.to_string().to_uppercase(), None),
        // `#N/A` is how a sheet says that a cell has nothing.
        Data::Error(error) => (error.to_string(), (*error != calamine::CellErrorType::NA).then_some(ERROR)),
        // So it is shown in the sheet, and so it can be told that a puzzle was rounded.
        Data::Float(number) if number.abs() >= 1e17 => (format!("{number:E}").replace('E', "E+"), None),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}"), None)
        }
        other => (other.to_string(), None),
    }
}
