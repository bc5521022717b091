//! The grids in a table of cells, whichever form the table came from.
//!
//! Position is evidence, so an empty row or column counts until it is known to be a margin or a spacer.

mod near_miss;
mod sizes;

use std::borrow::Cow;

use super::cells;
use super::choice::Finding;
use super::marks::{self, FEWEST_OPEN_CELLS};
use super::placement::{self, GridSpan, LineContent, PossibleSpans};
use crate::grid::{Grid, Shape};
use crate::read::error::ReadError;
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::syntax::characters::{DASH, HASH, is, unquote};
use crate::read::syntax::tokens::{self, EMPTY, NUMBER, TEXT};

/// The empty lines that a grid may have past the last that is written, where a table has no edge.
const MOST_EMPTY_AT_EDGE: usize = 3;

const COMMON_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];

const UNCLEAR_PLACE: &str =
    "an edge of this grid is empty, so its place in the sheet is unclear; write 0 or . in its corners";

/// The codes of a table's cells, row by row.
pub struct Table {
    pub codes: Vec<u8>,
    pub width: usize,
    /// Whether it goes on, empty, to the right and below.
    pub is_open: [bool; 2],
    /// Its first cell is that of its sheet.
    pub starts_at_corner: bool,
}

impl Table {
    fn height(&self) -> usize {
        self.codes.len() / self.width
    }

    /// Nine rows of nine plain cells leave nothing to find out, unless a row may be a ruler or a spacer.
    fn plain_grid(&self, hints: &Hints) -> Option<Grid> {
        let codes: &[u8; 81] = self.codes[..].try_into().ok()?;
        let has_odd_edge = tokens::is_ruler(&codes[..9]) || codes[..9] == [EMPTY; 9] || codes[72..] == [EMPTY; 9];
        cells::classic(codes)
            .filter(|_| self.width == 9 && self.is_open == [false; 2] && hints.symbols.is_none() && !has_odd_edge)
    }
}

/// Where the cells of a table were written.
pub trait TableSource {
    fn text(&self, row: usize, column: usize) -> Cow<'_, [u8]>;
    fn line(&self, row: usize) -> u64;
    fn error(&self, row: usize, column: usize, cause: String) -> ReadError;
    /// The first fault among some rows that the codes do not show, for a grid of this size.
    fn fault(&self, rows: std::ops::Range<usize>, columns: std::ops::Range<usize>, size: usize) -> Option<ReadError>;
    /// The boxes that its borders show.
    fn drawn_shape(&self, _size: usize) -> Option<Shape> {
        None
    }
}

/// The rows and the columns of a grid.
#[derive(Clone, Copy)]
struct Placement {
    rows: GridSpan,
    columns: GridSpan,
    size: usize,
}

impl Placement {
    fn position(self, cell: usize) -> (usize, usize) {
        (self.rows.line(cell / self.size), self.columns.line(cell % self.size))
    }
}

/// Adds the table's grids, or one error if it is nearly a grid.
pub fn read(table: Table, source: &impl TableSource, hints: &Hints, found: &mut Vec<Finding>) {
    if let Some(grid) = table.plain_grid(hints).filter(|_| source.fault(0..9, 0..9, 9).is_none()) {
        return found.push(Finding::sure(spanning(source.line(0), Ok(grid))));
    } else if table.codes.is_empty() {
        return;
    }
    let reading = TableReading::new(table, source, hints);
    match reading.sizes().into_iter().find_map(|size| reading.grids(size)) {
        Some(records) => found.extend(records.into_iter().map(Finding::sure)),
        None => found.extend(reading.near_miss()),
    }
}

fn written(codes: &[u8]) -> usize {
    codes.iter().filter(|&&code| code != EMPTY).count()
}

fn spanning(line: u64, read: Result<Grid, ReadError>) -> Record {
    Record { spans_lines: true, ..Record::new(line, read) }
}

struct TableReading<'a, S> {
    table: Table,
    source: &'a S,
    hints: &'a Hints,
    has_marks: bool,
    rows: Vec<LineContent>,
    columns: Vec<LineContent>,
}

impl<'a, S: TableSource> TableReading<'a, S> {
    fn new(table: Table, source: &'a S, hints: &'a Hints) -> Self {
        let width = table.width;
        let is_open_cell = |&(cell, &code): &(usize, &u8)| {
            code > NUMBER && marks::is_open_cell(unquote(&source.text(cell / width, cell % width)), width)
        };
        let open_cells = || table.codes.iter().enumerate().filter(is_open_cell);
        let is_entry = |(cell, _): (usize, _)| source.text(cell / width, cell % width).starts_with(b"u");
        let has_marks = open_cells().nth(FEWEST_OPEN_CELLS - 1).is_some() || open_cells().any(is_entry);
        let mut reading = Self { table, source, hints, has_marks, rows: Vec::new(), columns: Vec::new() };
        reading.find_contents();
        reading
    }

    fn code(&self, row: usize, column: usize) -> u8 {
        self.table
            .codes
            .get(row * self.table.width + column)
            .copied()
            .filter(|_| column < self.table.width)
            .unwrap_or(EMPTY)
    }

    fn column(&self, column: usize) -> Vec<u8> {
        self.table.codes.iter().skip(column).step_by(self.table.width).copied().collect()
    }

    /// The columns before any notes that stand to the right of a grid which starts at `left`.
    fn width_without_notes(&self, left: usize) -> usize {
        let (width, height) = (self.table.width, self.table.height());
        let starts_notes = |&index: &usize| {
            let column = self.column(index);
            let is_of_words = column.iter().filter(|&&code| code == TEXT).count() * 2 > written(&column);
            is_of_words && (index >= left + 9 || written(&self.column(index - 1)) == 0)
        };
        let are_few =
            |&notes: &usize| (notes..width).map(|index| written(&self.column(index))).sum::<usize>() < height.max(17);
        let notes = (left + height.clamp(4, 9)..width).find(starts_notes).filter(are_few).filter(|_| !self.has_marks);
        notes.map_or(width, |notes| {
            let last = (0..notes).rfind(|&index| index < left + 9 || written(&self.column(index)) > 0);
            last.map_or(notes, |last| last + 1).max(notes.min(left + 10))
        })
    }

    /// Whether a line is all of one mark that no row has as a blank between its digits.
    fn is_border(&self, codes: &[u8]) -> bool {
        let is_blank_in = |row: &[u8]| {
            row.len() > 2 && row[1..row.len() - 1].contains(&codes[0]) && row.iter().any(u8::is_ascii_alphanumeric)
        };
        !codes.is_empty()
            && codes.iter().all(|&code| code == codes[0] && is(code, DASH | HASH))
            && !self.table.codes.chunks(self.table.width).any(is_blank_in)
    }

    fn find_contents(&mut self) {
        let height = self.table.height();
        let left = (0..self.table.width).find(|&index| written(&self.column(index)) > 0).unwrap_or(0);
        let width = self.width_without_notes(left);
        let row = |row: usize| &self.table.codes[row * self.table.width..][..width];
        let top = (0..height).find(|&index| written(row(index)) > 0).unwrap_or(0);
        let is_number = |&code: &u8| code != TEXT && tokens::least_size(code) > 0;
        let may_start_grid =
            |index: usize| index == top || height > 2 * width && index > 0 && written(row(index - 1)) == 0;
        let is_title = |index: usize| {
            may_start_grid(index) && written(row(index)) == 1 && row(index).iter().take(left + 1).any(is_number)
        };
        let content = |codes: &[u8], is_optional: bool| match written(codes) {
            0 => LineContent::Empty,
            _ if is_optional => LineContent::Optional,
            _ => LineContent::Written,
        };
        let is_optional = |index: usize| is_title(index) || tokens::is_ruler(row(index)) || self.is_border(row(index));
        let rows: Vec<LineContent> = (0..height).map(|index| content(row(index), is_optional(index))).collect();
        let column_content = |index: usize| {
            let mut codes = self.column(index);
            let labels: Vec<u8> =
                (0..height).filter(|&row| rows[row] == LineContent::Written).map(|row| codes[row]).collect();
            (0..height).filter(|&row| height > width && is_title(row)).for_each(|row| codes[row] = EMPTY);
            let is_edge = index == left || index + 1 == width;
            content(&codes, is_edge && (are_labels(&labels, self.has_marks) || self.is_border(&labels)))
        };
        let columns: Vec<LineContent> = (0..width).map(column_content).collect();
        let [right, below] = self.table.is_open.map(|is_open| if is_open { MOST_EMPTY_AT_EDGE } else { 0 });
        self.columns = [columns, vec![LineContent::Empty; if width < self.table.width { 0 } else { right }]].concat();
        self.rows = [rows, vec![LineContent::Empty; below]].concat();
    }

    /// From the first line that is surely written to the last.
    fn extent(axis: &[LineContent]) -> usize {
        let [first, last] = [
            axis.iter().position(|&line| line == LineContent::Written),
            axis.iter().rposition(|&line| line == LineContent::Written),
        ];
        first.zip(last).map_or(0, |(first, last)| last + 1 - first)
    }

    /// The codes of the rows and columns that are surely a grid's.
    fn written_codes(&self) -> impl Iterator<Item = u8> {
        let written = |axis: &[LineContent]| {
            (0..axis.len()).filter(|&line| axis[line] == LineContent::Written).collect::<Vec<usize>>()
        };
        let columns = written(&self.columns);
        written(&self.rows)
            .into_iter()
            .flat_map(move |row| columns.clone().into_iter().map(move |column| self.code(row, column)))
    }

    /// The records of its grids, if they can be of this size.
    fn grids(&self, size: usize) -> Option<Vec<Record>> {
        let fills =
            |axis: &[LineContent]| axis.len() == size || Self::extent(axis) + MOST_EMPTY_AT_EDGE.min(size / 3) >= size;
        if !fills(&self.rows) || !fills(&self.columns) {
            return None;
        }
        let (rows, columns) = (placement::grids(&self.rows, size)?, placement::grids(&self.columns, size)?);
        let count = rows.len() * columns.len();
        let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
        let grid = |(rows, columns): (&PossibleSpans, &PossibleSpans)| {
            let is_open = rows.len() > 1 || columns.len() > 1 || self.table.is_open[1];
            self.grid(rows, columns, size, count > 1 && is_open)
        };
        Some(pairs.filter_map(grid).collect::<Vec<Record>>()).filter(|records| self.were_meant(size, count, records))
    }

    /// The grid among these choices of rows and columns. Nothing if it is all empty and `may_be_absent`.
    fn grid(&self, rows: &PossibleSpans, columns: &PossibleSpans, size: usize, may_be_absent: bool) -> Option<Record> {
        let placements =
            rows.iter().flat_map(|&rows| columns.iter().map(move |&columns| Placement { rows, columns, size }));
        let mut read: Vec<(Placement, Record)> =
            placements.map(|placement| (placement, self.read_at(placement))).collect();
        let is_sound =
            |record: &Record| record.puzzle().is_some_and(|grid| !self.hints.houses_of(grid).has_clash(grid.values()));
        let (first, line) = (read[0].0, read[0].1.line);
        if may_be_absent && read[0].1.puzzle().is_some_and(|grid| grid.clues() == 0) {
            return None;
        } else if read.len() == 1 || read.iter().all(|(_, record)| record.error().is_some()) {
            let (_, record) = read.pop()?;
            let has_lost_row =
                record.puzzle().is_some_and(|grid| !is_sound(&record) && self.may_have_lost_row(first, grid));
            return Some(if has_lost_row { self.unclear(first, line) } else { record });
        }
        // A grid that is out of place nearly always clashes in its boxes.
        read.retain(|(_, record)| is_sound(record));
        // A lone number that fits into a corner of the grid is no title.
        let clues = |(_, record): &(Placement, Record)| record.puzzle().map_or(0, Grid::clues);
        let most = read.iter().map(clues).max().unwrap_or(0);
        read.retain(|each| clues(each) == most || !self.table.is_open[1]);
        if read.len() > 1 && self.table.starts_at_corner {
            read.retain(|(placement, _)| placement.rows.start == 0 && placement.columns.start == 0);
        }
        Some(if read.len() == 1 { read.swap_remove(0).1 } else { self.unclear(first, line) })
    }

    /// Whether a grid that clashes has a margin or a spacer in place of a row. Rows that are out of place clash only in
    /// their boxes, where a typo nearly always shows in a line too.
    fn may_have_lost_row(&self, placement: Placement, grid: &Grid) -> bool {
        let [first, last] = [0, placement.size - 1].map(|row| placement.rows.line(row));
        let has_empty_edge = self.rows[first] == LineContent::Empty || self.rows[last] == LineContent::Empty;
        last >= self.table.height()
            || has_empty_edge && !self.hints.has_rules && !grid.shape().without_boxes().has_clash(grid.values())
    }

    fn unclear(&self, placement: Placement, line: u64) -> Record {
        spanning(line, Err(self.source.error(placement.rows.start, placement.columns.start, UNCLEAR_PLACE.to_owned())))
    }

    fn read_at(&self, placement: Placement) -> Record {
        let Placement { rows, columns, size } = placement;
        let codes: Vec<u8> =
            (0..size * size).map(|cell| placement.position(cell)).map(|(row, column)| self.code(row, column)).collect();
        let text = |cell: usize| self.source.text(placement.position(cell).0, placement.position(cell).1);
        let error = |cell: usize, cause: String| {
            self.source.error(placement.position(cell).0, placement.position(cell).1, cause)
        };
        let by_spacers = columns
            .band
            .and_then(|band| Shape::new(size / band, band))
            .or(rows.band.and_then(|band| Shape::new(band, size / band)));
        let (drawn, line) = (self.source.drawn_shape(size).or(by_spacers), self.source.line(rows.start));
        if let Some(fault) =
            self.source.fault(rows.start..rows.line(size - 1) + 1, columns.start..columns.line(size - 1) + 1, size)
        {
            return spanning(line, Err(fault));
        } else if let Some(shape) = self.hints.shape_drawn_as(size, drawn).filter(|_| self.has_marks) {
            let texts: Vec<Cow<'_, [u8]>> = (0..size * size).map(text).collect();
            let groups: Vec<&[u8]> = texts.iter().map(|text| unquote(text)).collect();
            return match marks::from_groups(&groups, shape, self.hints) {
                Ok((grid, entries)) => {
                    let mut record = spanning(line, Ok(grid));
                    record.set_entries(&entries);
                    record
                }
                Err((cell, symbols)) => {
                    let written = String::from_utf8_lossy(groups[cell]);
                    let cause =
                        format!("'{written}' is not a cell's pencil marks; write some of {symbols}, in that order");
                    spanning(line, Err(error(cell, cause)))
                }
            };
        }
        let read =
            cells::read(&codes, drawn, self.hints).map_err(|flaw| error(flaw.cell(), flaw.cause(&text(flaw.cell()))));
        let is_ruler = |grid: &Grid| {
            self.rows[rows.start] == LineContent::Optional && !self.hints.has_rules && is_ruler_over_rest(grid)
        };
        match read {
            Ok(grid) if is_ruler(&grid) => spanning(line, Err(error(size, cells::wrong_height(size - 1, size)))),
            read => spanning(line, read),
        }
    }
}

/// Whether a column names its rows: it counts up, again for each grid, or is all words.
fn are_labels(codes: &[u8], has_marks: bool) -> bool {
    let counts_up =
        codes.windows(2).all(|pair| tokens::is_next(pair[0], pair[1]) || pair[1] == codes[0] && pair[0] != pair[1]);
    codes.len() >= 4 && (counts_up || !has_marks && codes.iter().all(|&code| code == TEXT))
}

/// Whether the first row clashes with several columns, which one typo would not make it do.
fn is_ruler_over_rest(grid: &Grid) -> bool {
    let (first, rest) = grid.values().split_at(grid.shape().size());
    let clashes =
        |&column: &usize| first[column] != 0 && rest.chunks(first.len()).any(|row| row[column] == first[column]);
    (0..first.len()).filter(clashes).count() >= 2
}
