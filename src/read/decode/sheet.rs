//! The records of a sheet: a data set under its header, or grids with titles and rules between them.

use std::borrow::Cow;
use std::ops::Range;

use super::choice::Finding;
use super::context::Context;
use super::data_set;
use super::lead::Lead;
use super::table::{self, Table, TableSource};
use super::value::Value;
use crate::read::detect;
use crate::read::error::ReadError;
use crate::read::fields::Flags;
use crate::read::layout::Hints;
use crate::read::limits;
use crate::read::names::{TOTALS, is_one_of};
use crate::read::record::Record;
use crate::read::rules::statement;
use crate::read::sheet::{Sheet, SheetCell, SheetRow};
use crate::read::syntax::characters::{self, Folded};
use crate::read::syntax::tokens::{self, EMPTY, TEXT};

/// A header is among the first rows.
const MOST_ROWS_ABOVE_HEADER: usize = 20;

/// More empty rows or columns than this in a run say no more than so many do.
const LONGEST_GAP: usize = 12;

/// Adds the records of each sheet that is shown.
pub fn read_workbook(cx: &Context<'_>, sheets: &[Sheet], hints: &Hints, found: &mut Vec<Finding>) {
    let mut hidden = Vec::new();
    for sheet in sheets {
        let (first, name) = (found.len(), sheet.name.as_deref().unwrap_or_default());
        read(cx, sheet, None, hints, found);
        if sheet.is_hidden {
            hidden.extend(found.drain(first..).next().map(|_| name));
        }
        let doubt = statement::doubt(name.as_bytes()).filter(|_| !cx.layout.options.classic);
        for Finding { record, .. } in &mut found[first..] {
            record.relocate(|line| line, &format!("in sheet {name}, "));
            record.add_doubt(doubt);
            if cx.keeps_fields() && record.field("sheet").is_none() {
                record.extras().fields.push(b"sheet", name.as_bytes(), Flags::default());
            }
        }
    }
    let notice = format!("sheet {} is hidden, and is not read", hidden.join(", "));
    match found.first_mut().filter(|_| !hidden.is_empty()) {
        Some(first) => first.record.extras().warning = Some(notice.into()),
        None => {
            found.extend((!hidden.is_empty()).then(|| Finding::sure(Record::unreadable(ReadError::on_line(1, notice)))))
        }
    }
}

fn code(cell: &SheetCell) -> u8 {
    if cell.flaw.is_some() { TEXT } else { tokens::code(Folded::new(&cell.text).text.trim_ascii()) }
}

fn is_written(cell: &SheetCell) -> bool {
    code(cell) != EMPTY
}

/// Adds the records of one sheet. `title` is the text above it, with its line.
pub fn read(cx: &Context<'_>, sheet: &Sheet, title: Option<(Vec<u8>, u64)>, hints: &Hints, found: &mut Vec<Finding>) {
    if read_data_set(cx, sheet, hints, found) {
        return;
    }
    let (mut texts, mut start, mut top) = (Vec::from_iter(title), 0, 0);
    for (index, row) in sheet.rows.iter().enumerate() {
        // A word amid the rows of a grid is a wrong cell.
        let above = || sheet.rows[start..index].iter().filter(|row| row.cells.iter().any(is_written)).count();
        if is_text_row(row)
            && (!(1..4).contains(&above()) && !(5..8).contains(&above())
                || row.cells.iter().any(|cell| cell.text.len() > 8))
        {
            read_section(cx, sheet, start..index, top..row.index, &mut texts, hints, found);
            let written = row.cells.iter().filter(|cell| is_written(cell)).map(|cell| cell.text.trim_ascii());
            texts.push((written.collect::<Vec<&[u8]>>().join(&b'\t'), row.line));
            (start, top) = (index + 1, row.index + 1);
        }
    }
    read_section(cx, sheet, start..sheet.rows.len(), top..usize::MAX, &mut texts, hints, found);
    read_texts(cx, &texts, hints, found);
}

/// Whether a row is a title, a rule or a puzzle in one cell, and no row of a grid.
fn is_text_row(row: &SheetRow) -> bool {
    let written = || row.cells.iter().filter(|cell| is_written(cell));
    let cells = written().filter(|cell| code(cell) != TEXT).count();
    let is_marks = written().count() >= 4 && written().all(|cell| tokens::may_be_marks(&cell.text));
    let starts_with_text = written()
        .next()
        .is_some_and(|first| code(first) == TEXT && first.flaw.is_none() && first.column < 10 + row.cells[0].column);
    let is_totals = written().next().is_some_and(|first| is_one_of(&first.text, TOTALS));
    is_totals
        || cells < 3 && !is_marks && (starts_with_text || written().any(|cell| detect::may_hold_puzzle(&cell.text)))
}

/// Adds the puzzles that stand as text in some rows.
fn read_texts(cx: &Context<'_>, texts: &[(Vec<u8>, u64)], hints: &Hints, found: &mut Vec<Finding>) -> bool {
    let (mut text, mut lines) = (Vec::new(), Vec::new());
    for (own, line) in texts {
        text.extend(own.iter().chain(b"\n"));
        lines.extend((0..=characters::count_line_ends(own)).map(|_| *line));
    }
    let records = cx.records_within(&text, hints, false);
    let has_puzzles = records.iter().any(|record| record.puzzle().is_some())
        || texts.iter().any(|(text, _)| text.split(|&byte| byte == b'\t').any(tokens::is_cell_run));
    for mut record in records.into_iter().filter(|_| has_puzzles) {
        record.relocate(|own| lines[(own.max(1) as usize - 1).min(lines.len() - 1)], "");
        found.push(Finding::sure(record));
    }
    has_puzzles
}

/// Adds the grids among some of the sheet's rows, which lie within `bounds`, and uses up the `texts` above them.
fn read_section(
    cx: &Context<'_>,
    sheet: &Sheet,
    rows: Range<usize>,
    bounds: Range<usize>,
    texts: &mut Vec<(Vec<u8>, u64)>,
    hints: &Hints,
    found: &mut Vec<Finding>,
) {
    let rows = &sheet.rows[rows];
    if !rows.iter().flat_map(|row| &row.cells).any(is_written) {
        return;
    }
    let mut texts = std::mem::take(texts);
    if read_texts(cx, &texts, hints, found) {
        texts.drain(..texts.iter().rposition(|(text, _)| detect::may_hold_puzzle(text)).map_or(0, |last| last + 1));
    }
    let lead = Lead::of_rows(cx, &texts);
    let mut own = Vec::new();
    match SheetSection::new(sheet, rows, bounds) {
        Some((section, table)) => table::read(table, &section, &lead.stated.hints(*hints), &mut own),
        None => own.push(Finding::sure(Record::unreadable(ReadError::on_line(
            rows[0].line,
            limits::too_many("a table", "cells"),
        )))),
    }
    // Sheets and pages have many small tables of figures.
    own.retain(|each| !each.is_doubtful || rows.len() >= 4);
    let mut records: Vec<Record> = own.into_iter().map(|each| each.record).collect();
    lead.lay_on(cx, &mut records, 0);
    found.extend(records.into_iter().map(Finding::sure));
}

/// Some rows of a sheet as a table.
struct SheetSection<'a> {
    is_workbook: bool,
    /// The sheet's row and column for each of the table's.
    rows: Vec<(usize, Option<&'a SheetRow>)>,
    columns: Vec<usize>,
}

impl<'a> SheetSection<'a> {
    /// Nothing if it would have too many cells.
    fn new(sheet: &Sheet, rows: &'a [SheetRow], bounds: Range<usize>) -> Option<(Self, Table)> {
        let is_workbook = sheet.name.is_some();
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let (left, right) = (cells().map(|cell| cell.column).min()?, cells().map(|cell| cell.column).max()?);
        // A workbook has an empty cell only where it is formatted, and a square of formatted cells is the grid.
        let is_drawn = is_workbook
            && cells().any(|cell| !is_written(cell))
            && cells().count() == rows.len().pow(2)
            && right + 1 - left == rows.len();
        let is_open = is_workbook && !is_drawn;
        let mut used: Vec<usize> = cells().map(|cell| cell.column).collect();
        used.sort_unstable();
        used.dedup();
        let last = if is_open && bounds.end != usize::MAX { Some(bounds.end - 1) } else { None };
        let indices =
            with_gaps(rows.iter().map(|row| row.index).chain(last), if is_open { bounds.start } else { rows[0].index });
        let row =
            |index: usize| (index, rows.binary_search_by_key(&index, |row| row.index).ok().map(|place| &rows[place]));
        let section = Self {
            is_workbook,
            rows: indices.into_iter().map(row).collect(),
            columns: with_gaps(used.into_iter(), if is_open { 0 } else { left }),
        };
        let width = Some(section.columns.len()).filter(|width| width * section.rows.len() <= 16 * limits::VALUES)?;
        let codes = (0..section.rows.len() * width)
            .map(|cell| section.cell(cell / width, cell % width).map_or(EMPTY, code))
            .collect();
        let starts_at_corner = section.rows[0].0 == 0 && section.columns[0] == 0;
        Some((section, Table { codes, width, is_open: [is_open, is_open && last.is_none()], starts_at_corner }))
    }

    fn cell(&self, row: usize, column: usize) -> Option<&'a SheetCell> {
        self.rows.get(row)?.1?.cell(*self.columns.get(column)?)
    }
}

/// Rising numbers from `start` on, with those between them, but only the nearest of a long gap.
fn with_gaps(numbers: impl Iterator<Item = usize>, mut start: usize) -> Vec<usize> {
    let mut all = Vec::new();
    for number in numbers {
        all.extend(start.max(number.saturating_sub(LONGEST_GAP))..=number);
        start = number + 1;
    }
    all
}

/// Such as `D5`.
fn address(row: usize, column: usize) -> String {
    let (mut letters, mut rest) = (String::new(), column + 1);
    while rest > 0 {
        letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    format!("{letters}{}", row + 1)
}

impl TableSource for SheetSection<'_> {
    fn text(&self, row: usize, column: usize) -> Cow<'_, [u8]> {
        self.cell(row, column).map_or(&[][..], |cell| cell.text.trim_ascii()).into()
    }

    fn line(&self, row: usize) -> u64 {
        let (index, own) = self.rows[row.min(self.rows.len() - 1)];
        own.map_or(index as u64 + 1, |own| own.line)
    }

    fn error(&self, row: usize, column: usize, cause: String) -> ReadError {
        let place = self.rows.get(row).zip(self.columns.get(column)).filter(|_| self.is_workbook);
        ReadError::on_line(
            self.line(row),
            place.map_or(String::new(), |(&(row, _), &column)| format!("at {}: ", address(row, column))) + &cause,
        )
    }

    fn fault(&self, rows: Range<usize>, columns: Range<usize>, size: usize) -> Option<ReadError> {
        let (top, left) = (rows.start, columns.start);
        let mut places = rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
        if let Some((row, column, flaw)) =
            places.find_map(|(row, column)| Some((row, column, self.cell(row, column)?.flaw?)))
        {
            return Some(self.error(row, column, format!("r{}c{} {flaw}", row - top + 1, column - left + 1)));
        }
        // On a page, each row has all its cells, and one that lacks any has lost them.
        let length = |row: usize| self.rows.get(row).and_then(|&(_, row)| row).map(|row| row.cells.len());
        let short = rows
            .into_iter()
            .find(|&row| !self.is_workbook && length(row).is_some_and(|own| own != self.columns.len()))?;
        Some(self.error(
            short,
            0,
            super::cells::uneven_row((length(short)? + size).saturating_sub(self.columns.len()), size),
        ))
    }
}

/// Adds the records of a sheet that has a header. False if it has none.
fn read_data_set(cx: &Context<'_>, sheet: &Sheet, hints: &Hints, found: &mut Vec<Finding>) -> bool {
    let texts = |row: &'_ SheetRow, columns: &Range<usize>| -> Vec<Vec<u8>> {
        columns
            .clone()
            .map(|column| row.cell(column).map_or(Vec::new(), |cell| cell.text.trim_ascii().to_vec()))
            .collect()
    };
    for (index, row) in sheet.rows.iter().enumerate().take(MOST_ROWS_ABOVE_HEADER) {
        let Some(last) = row.cells.iter().rfind(|cell| is_written(cell)) else { continue };
        let columns = sheet.rows[index..]
            .iter()
            .take(2)
            .filter_map(|row| row.cells.first())
            .map(|cell| cell.column)
            .min()
            .unwrap_or(0)..last.column + 1;
        let (names, below): (_, Vec<_>) =
            (texts(row, &columns), sheet.rows[index + 1..].iter().take(4).map(|row| texts(row, &columns)).collect());
        let below: Vec<Vec<&[u8]>> = below.iter().map(|row| row.iter().map(Vec::as_slice).collect()).collect();
        let heading = match detect::heading(
            &names.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            &below,
            b',',
            &cx.layout.options,
        ) {
            None => continue,
            Some(Ok(heading)) => heading,
            Some(Err(error)) => {
                found.push(Finding::sure(Record::unreadable(error.moved_to(row.line, ""))));
                return true;
            }
        };
        for row in sheet.rows[index + 1..].iter().filter(|row| row.cells.iter().any(is_written)) {
            let (first, texts) = (found.len(), texts(row, &columns));
            data_set::read_values(
                cx,
                &texts.iter().map(|text| Value::Text(text)).collect::<Vec<_>>(),
                &[],
                &heading,
                hints,
                found,
            );
            found[first..].iter_mut().for_each(|each| each.record.relocate(|_| row.line, ""));
        }
        return true;
    }
    false
}
