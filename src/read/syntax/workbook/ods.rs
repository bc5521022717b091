//! The sheets of an OpenDocument spreadsheet.

use super::archive::{Archive, Sheet, damaged};
use crate::read::error::ReadError;
use crate::read::line::number;
use crate::read::tags::{Event, events};

pub fn sheets(archive: &Archive<'_>, xml: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    archive.check_count(xml, &["<table:table-cell"])?;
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
                        archive
                            .spend_cells(count)
                            .and(archive.spend_bytes(count.saturating_sub(1).saturating_mul(value.len())))?;
                        own_row.extend((0..width).map(|repeat| (column.saturating_add(repeat), value.clone())));
                    }
                    (column, value) = (column.saturating_add(width), Vec::new());
                }
                b"table-row" => {
                    let repeated = (0..if own_row.is_empty() { 0 } else { height }).flat_map(|repeat| {
                        own_row.iter().map(move |(column, text)| (row.saturating_add(repeat), *column, text.clone()))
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
