//! The sheets of .xlsx and .ods workbooks, which are XML in a zip archive.
//!
//! Only the cells that hold something are kept, and both they and the unpacked bytes are counted as
//! they come, so that a small file cannot ask for much memory.

mod archive;
mod ods;
mod xlsx;

use self::archive::{Archive, Sheet, damaged};
use super::sheet::{self, Row};
use crate::read::context::Context;
use crate::read::error::ReadError;
use crate::read::limits;
use crate::read::record::{Field, Record};

/// The empty rows and columns that a sheet is given beyond its cells: an edge of a grid may be blank.
const MARGIN: usize = 2;

pub fn read(cx: &Context<'_>, bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    if bytes.len() > limits::DOCUMENT {
        return Err(ReadError::whole(limits::too_large("a workbook", limits::DOCUMENT)));
    }
    let archive = Archive::new(bytes);
    let sheets = if let Some(index) = archive.file("xl/workbook.xml")? {
        xlsx::sheets(&archive, &index)?
    } else if archive.file("mimetype")?.is_some_and(|kind| kind.ends_with(b"opendocument.spreadsheet")) {
        ods::sheets(&archive, &archive.file("content.xml")?.ok_or_else(damaged)?)?
    } else {
        return Err(ReadError::whole(
            "this is a zip archive but no xlsx or ods workbook, so it is not read; unpack it first and give the files inside",
        ));
    };
    let mut records = Vec::new();
    for Sheet { name, cells } in sheets {
        let within = format!("in sheet {}, ", String::from_utf8_lossy(&name));
        for mut record in sheet::read(cx, &rows(&archive, cells)?, &within) {
            if cx.keeps_fields() {
                record.extras().fields.push(Field::new(b"sheet", &name));
            }
            records.push(record);
        }
    }
    Ok(records)
}

/// The rectangle that the cells span, with a margin. Long runs of empty rows and columns are shortened.
fn rows(archive: &Archive<'_>, cells: Vec<(usize, usize, Vec<u8>)>) -> Result<Vec<Row>, ReadError> {
    let mut used: Vec<usize> = cells.iter().map(|&(_, column, _)| column).collect::<Vec<_>>();
    used.sort_unstable();
    used.dedup();
    let mut places = vec![used.first().map_or(0, |&first| first.min(MARGIN))];
    used.windows(2).for_each(|pair| places.push(places[places.len() - 1] + (pair[1] - pair[0]).min(2 * MARGIN + 1)));
    // A row as wide as a grid, or as a puzzle on one line, would be taken for just that.
    let width = (places[places.len() - 1] + 1 + MARGIN..)
        .find(|&width| width != 9 && width.isqrt().pow(2) != width)
        .unwrap_or(0);
    let (mut rows, mut next) = (Vec::new(), 0_usize);
    let blank = |row: usize| Row { line: (row as u64).saturating_add(1), cells: vec![Vec::new(); width] };
    for row_cells in cells.chunk_by(|(row, ..), (other, ..)| row == other) {
        let row = row_cells[0].0;
        let gap = row.saturating_sub(next);
        archive.spend_bytes(width * (1 + gap.min(2 * MARGIN)) * size_of::<Vec<u8>>() / 4)?;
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
