//! A table from a workbook, a web page or LaTeX. It is read just as the same table saved as text would be.

use crate::read::context::Context;
use crate::read::record::Record;
use crate::read::stretch;

/// A table with fewer digits in cells of their own is about something else, whatever its shape.
const FEWEST_DIGITS: usize = 10;

pub struct Row {
    /// Its line in the input, or its number in the workbook.
    pub line: u64,
    pub cells: Vec<Vec<u8>>,
}

/// `within` goes before the cause of an error.
pub fn read(cx: &Context<'_>, rows: &[Row], within: &str) -> Vec<Record> {
    let (mut text, mut lines) = (Vec::new(), Vec::new());
    for row in rows {
        for (index, cell) in row.cells.iter().map(|cell| cell.trim_ascii()).enumerate() {
            text.extend((index > 0).then_some(b'\t'));
            if cell.iter().any(|character| b"\t\r\n\"".contains(character)) {
                let quoted =
                    String::from_utf8_lossy(cell).replace('"', "\"\"").replace("\r\n", "\n").replace('\r', "\n");
                lines.resize(lines.len() + quoted.matches('\n').count(), row.line);
                text.extend(format!("\"{quoted}\"").bytes());
            } else {
                text.extend_from_slice(cell);
            }
        }
        text.push(b'\n');
        lines.push(row.line);
    }
    let mut records = cx.read_table(&text);
    let cells = || rows.iter().flat_map(|row| &row.cells).map(|cell| cell.trim_ascii());
    let is_meant =
        |cell: &[u8]| cell.len() >= stretch::SURELY_MEANT && !cell.contains(&b' ') || stretch::is_rounded_number(cell);
    if cells().filter(|cell| matches!(cell, [b'1'..=b'9'])).count() < FEWEST_DIGITS
        && !cells().any(is_meant)
        && records.iter().all(Record::is_unreadable)
    {
        records.clear();
    }
    let line_of = |line: u64| lines.get(line.saturating_sub(1) as usize).copied().unwrap_or(line);
    records.into_iter().map(|record| record.relocated(line_of, within)).collect::<Vec<_>>()
}
