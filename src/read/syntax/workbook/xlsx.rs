//! The sheets of an Excel workbook.

use super::archive::{Archive, Sheet, damaged};
use crate::read::error::ReadError;
use crate::read::limits;
use crate::read::line::number;
use crate::read::tags::{Event, events};

pub fn sheets(archive: &Archive<'_>, index: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let tags = |xml: &[u8], name: &'static [u8]| {
        events(xml)
            .filter_map(move |(event, _)| if let Event::Start(tag) = event { Some(tag) } else { None })
            .filter(|tag| tag.name == name)
            .take(2 * limits::SHEETS)
            .collect::<Vec<_>>()
    };
    let listed = tags(index, b"sheet");
    if listed.len() > limits::SHEETS {
        return Err(ReadError::whole(format!("an xlsx workbook may have at most {} sheets", limits::SHEETS)));
    }
    let links = tags(&archive.file("xl/_rels/workbook.xml.rels")?.ok_or_else(damaged)?, b"relationship");
    let strings = shared_strings(archive, &archive.file("xl/sharedStrings.xml")?.unwrap_or_default())?;
    let mut sheets = Vec::new();
    for sheet in listed {
        let link = links.iter().find(|link| link.attribute("id") == sheet.attribute("id"));
        let target = String::from_utf8_lossy(link.and_then(|link| link.attribute("target")).ok_or_else(damaged)?);
        let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
        let cells = cells_of(archive, &archive.file(&path)?.ok_or_else(damaged)?, &strings)?;
        sheets.push(Sheet { name: sheet.attribute("name").unwrap_or_default().to_vec(), cells });
    }
    Ok(sheets)
}

fn shared_strings(archive: &Archive<'_>, xml: &[u8]) -> Result<Vec<Vec<u8>>, ReadError> {
    archive.check_count(xml, &["<si"])?;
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

fn cells_of(archive: &Archive<'_>, xml: &[u8], strings: &[Vec<u8>]) -> Result<Vec<(usize, usize, Vec<u8>)>, ReadError> {
    archive.check_count(xml, &["<c ", "<c>"])?;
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
                (column, is_shared) = (if named > 0 { named } else { column + 1 }, tag.attribute("t") == Some(b"s"));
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
                archive.spend_cells(1).and(archive.spend_bytes(if is_shared { text.len() } else { 0 }))?;
                cells.push((row.saturating_sub(1), column.saturating_sub(1), text));
            }
            Event::End(_) => is_in_value = false,
            _ => {}
        }
    }
    Ok(cells)
}
