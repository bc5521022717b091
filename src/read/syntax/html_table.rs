//! The rows of HTML tables, whose boxes may be tables of their own.

use super::sheet::Row;
use crate::read::limits;
use crate::read::line;
use crate::read::record::Record;
use crate::read::tags::Tag;

/// No grid is wider, labels and margins included.
const WIDEST_SPAN: usize = 32;

#[derive(Default)]
pub struct Tables {
    /// From the outermost.
    open: Vec<Table>,
    done: Vec<Vec<Row>>,
    cells: usize,
    /// The puzzles of links and other attributes within them.
    pub linked: Vec<Record>,
}

#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    is_in_cell: bool,
    /// The columns that the open cell covers besides its own.
    spanned: usize,
    /// Each table within it, with the row that it stands in.
    inner: Vec<(usize, Vec<Row>)>,
}

impl Tables {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.cells == 0
    }

    pub fn past_limit(&self) -> Option<String> {
        if self.open.len() > limits::NESTING {
            return Some(format!("tables may be nested at most {} levels deep", limits::NESTING));
        }
        (self.cells > limits::TABLE_CELLS).then(|| format!("a table may have at most {} cells", limits::TABLE_CELLS))
    }

    /// Returns whether a table is now open. End tags of rows and cells may be left out.
    pub fn start(&mut self, tag: &Tag, line: u64) -> bool {
        if tag.name == b"table" || (tag.name == b"tr" && !self.is_open()) {
            self.open.push(Table::default());
        }
        let Some(table) = self.open.last_mut() else { return false };
        match &tag.name[..] {
            b"tr" | b"row" | b"caption" => {
                table.close_cell();
                table.rows.push(Row { line, cells: Vec::from_iter((tag.name == b"caption").then(Vec::new)) });
                (table.is_in_cell, self.cells) = (tag.name == b"caption", self.cells + 1);
            }
            b"td" | b"th" | b"cell" => {
                table.close_cell();
                if table.rows.is_empty() {
                    table.rows.push(Row { line, cells: Vec::new() });
                }
                let number = |name: &str| tag.attribute(name).and_then(line::number).unwrap_or(1).clamp(1, WIDEST_SPAN);
                if let Some(row) = table.rows.last_mut() {
                    // Excel's XML leaves out empty cells, and numbers the next one.
                    row.cells.resize(number("index").max(row.cells.len() + 1), Vec::new());
                }
                (table.is_in_cell, table.spanned, self.cells) =
                    (true, number("colspan") - 1, self.cells + number("colspan"));
            }
            b"input" if tag.attribute("type") != Some(b"hidden") => {
                self.add_text(tag.attribute("value").unwrap_or_default())
            }
            b"br" => self.add_text(b" "),
            _ => {}
        }
        true
    }

    pub fn add_text(&mut self, text: &[u8]) {
        let table = self.open.last_mut().filter(|table| table.is_in_cell);
        if let Some(cell) = table.and_then(|table| table.rows.last_mut()?.cells.last_mut()) {
            cell.extend_from_slice(text);
        }
    }

    pub fn end(&mut self, name: &[u8]) {
        let Some(table) = self.open.last_mut() else { return };
        if matches!(name, b"td" | b"th" | b"cell" | b"tr" | b"caption" | b"table") {
            table.close_cell();
        }
        if let Some(table) = self.open.pop_if(|_| name == b"table") {
            let tables = table.into_rows();
            match self.open.last_mut() {
                Some(outer) => outer.inner.extend(tables.into_iter().map(|rows| (outer.rows.len(), rows))),
                None => self.done.extend(tables),
            }
        }
    }

    pub fn finish(&mut self) -> (Vec<Vec<Row>>, Vec<Record>) {
        while self.is_open() {
            self.end(b"table");
        }
        let Self { done, linked, .. } = std::mem::take(self);
        (done, linked)
    }
}

impl Table {
    fn close_cell(&mut self) {
        if let Some(row) = self.rows.last_mut() {
            row.cells.resize(row.cells.len() + std::mem::take(&mut self.spanned), Vec::new());
        }
        self.is_in_cell = false;
    }

    /// Its own rows and those of the tables within it, unless those are its boxes.
    fn into_rows(mut self) -> Vec<Vec<Row>> {
        let cells: usize = self.rows.iter().map(|row| row.cells.len()).sum();
        let is_box = |(_, rows): &(usize, Vec<Row>)| {
            rows.iter().map(|row| row.cells.len()).sum::<usize>().abs_diff(cells) <= 1
                && rows.len() == self.inner[0].1.len()
        };
        if cells < 4 || self.inner.len() != cells || !self.inner.iter().all(is_box) {
            return [self.rows].into_iter().chain(self.inner.into_iter().map(|(_, rows)| rows)).collect::<Vec<_>>();
        }
        let mut rows = Vec::new();
        for band in self.inner.chunk_by_mut(|(row, _), (next, _)| row == next) {
            for index in 0..band[0].1.len() {
                let line = band[0].1[index].line;
                rows.push(Row {
                    line,
                    cells: band
                        .iter_mut()
                        .flat_map(|(_, rows)| std::mem::take(&mut rows[index].cells))
                        .collect::<Vec<_>>(),
                });
            }
        }
        vec![rows]
    }
}
