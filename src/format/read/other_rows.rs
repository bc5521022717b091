//! Grids of other sizes than 9x9 that span lines.

use super::cell::{self, is_bar, is_letter};
use super::line::Line;
use super::other_cells::{Cells, Ruling};
use super::partition::{self, GAP, RULE, Row, TITLE};
use super::row::{self, Kind};
use super::sizes::{SURELY_OTHER, is_symbol, is_unlike_classic};
use super::{ReadError, Record, symbols};
use crate::grid::{Grid, Shape};

/// The cells on a line, as far as it can tell by itself.
pub fn width(line: &Line) -> usize {
    Ruling::of(&[line]).cut(&line.text).len()
}

fn has_word(line: &Line) -> bool {
    line.text.windows(3).any(|run| run.iter().all(|&letter| is_letter(letter)))
}

/// Whether a line with letters has the look of a row, though it may be a title all the same.
pub fn may_be_row(line: &Line) -> bool {
    let count = |wanted: fn(&u8) -> bool| line.text.iter().filter(|character| wanted(character)).count();
    let is_mixed_case =
        count(u8::is_ascii_uppercase) > 1 && count(|&letter| letter.is_ascii_lowercase() && letter != b'x') > 1;
    let is_plain = |&character: &u8| is_symbol(character) || b" |!:,;\t\"".contains(&character);
    if line.text.len() > 250 || is_mixed_case || row::is_heading(&line.text) || !line.text.iter().all(is_plain) {
        return false;
    }
    let cells = Ruling::Plain.cut(&line.text);

    let is_numbered_title = line.hints.symbols.is_none()
        && has_word(line)
        && count(u8::is_ascii_digit) > 0
        && count(|mark| b"._|".contains(mark)) == 0;
    let fewest = if is_numbered_title { 10 } else { 3 };
    (fewest..=Shape::MAX_SIZE + 2).contains(&cells.len().max(width(line)))
        && cells.into_iter().filter(|cell| cell::unquote(&line.text[cell.clone()]).len() > 2).count() <= 1
        && count(u8::is_ascii_alphanumeric) > 0
}

/// Whether a line that may be a row has too many blanks or bars to be a title.
pub fn is_no_title(line: &Line) -> bool {
    let blanks = line.text.iter().filter(|mark| b"._".contains(mark)).count();
    let has_spaces_between_words = line.trimmed().contains(&b' ') && has_word(line);
    let is_walled =
        line.text.iter().filter(|&&bar| is_bar(bar)).count() >= 4 && line.text.iter().any(u8::is_ascii_digit);
    (is_walled || (blanks >= 2 && blanks * 5 >= width(line))) && !has_spaces_between_words
}

/// A block's lines, each cut into cells.
struct Table<'a> {
    lines: &'a [(Kind, Line)],
    cells: Vec<Cells>,
}

/// The records of a block whose rows are mostly of one other size.
pub fn read(lines: &[(Kind, Line)]) -> Option<Vec<Record>> {
    let written: Vec<&Line> = lines.iter().filter(|(kind, _)| kind.is_written()).map(|(_, line)| line).collect();
    (written.len() >= 2).then_some(())?;
    let ruling = Ruling::of(&written);
    let table = Table { lines, cells: lines.iter().map(|(_, line)| ruling.cut(&line.text)).collect() };
    let mut having = [0; Shape::MAX_SIZE + 2];
    for ((kind, _), cells) in lines.iter().zip(&table.cells) {
        having.get_mut(cells.len()).into_iter().for_each(|count| *count += usize::from(kind.is_written()));
    }
    let width = (4..having.len()).max_by_key(|&width| (having[width], width == 9))?;
    // With a label on each row the grid is one narrower, and labels taken for cells would clash.
    let trimmed = table.without_last_delimiter().filter(|_| width != 9);
    let readings = trimmed.and_then(|table| table.read(width - 1, width - 1)).into_iter();
    let readings = readings.chain([width, width - 1].into_iter().filter_map(|size| table.read(size, width)));
    readings.max_by_key(|records| {
        records.iter().filter_map(Record::puzzle).filter(|grid| grid.first_clash().is_none()).count()
    })
}

impl<'a> Table<'a> {
    fn texts(&self, index: usize) -> impl Iterator<Item = &[u8]> + Clone {
        self.cells[index].iter().map(move |cell| cell::unquote(&self.lines[index].1.text[cell.clone()]))
    }

    /// The table as it is if a delimiter ends each row, and does not start an empty cell.
    fn without_last_delimiter(&self) -> Option<Self> {
        let is_delimited = |line: &Line| matches!(line.text.last(), None | Some(b',' | b';' | b'\t'));
        let shortened = |cells: &Cells| cells[..cells.len().saturating_sub(1)].to_vec();
        self.lines
            .iter()
            .all(|(_, line)| is_delimited(line))
            .then(|| Self { lines: self.lines, cells: self.cells.iter().map(shortened).collect() })
    }

    /// Nothing if the block is more likely a damaged 9x9 grid, or no grid at all.
    fn read(&self, size: usize, width: usize) -> Option<Vec<Record>> {
        let hints = &self.lines.first()?.1.hints;
        hints.reads_by_symbols(size).then_some(())?;
        let (rows, labels) = (self.rows(size, width), width - size);
        let full: Vec<usize> =
            rows.iter().map(|row| row.index).filter(|&index| self.cells[index].len() == width).collect();
        let first_cells =
            |rows: &[usize]| rows.iter().filter_map(|&index| self.texts(index).next()).collect::<Vec<&[u8]>>();
        let is_labelled = || full.windows(size - 1).any(|rows| counts_up(first_cells(rows).into_iter()));
        (full.len() * 3 >= size * 2 && (labels == 0 || is_labelled())).then_some(())?;

        let grids = partition::grids(&rows, size, &|rows| self.without_headers(rows, size, labels));
        let record = |rows: &Vec<Row<'_>>| Record::new(rows[0].line.number, true, self.read_grid(rows, size, labels));
        let records: Vec<Record> = grids.iter().map(record).collect();
        let fits = |text: &[u8]| match text {
            [letter] if is_letter(*letter) => usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A')) < size,
            _ => cell::number(text).is_some_and(|value| usize::from(value) <= size),
        };
        let fitting = full.iter().filter(|&&index| self.texts(index).skip(labels).all(fits)).count();
        let has_letter = |&&index: &&usize| {
            self.texts(index).skip(labels).flatten().filter(|&&symbol| is_letter(symbol)).count() >= 2
        };
        let is_lettered = full.iter().filter(has_letter).count() * 2 > full.len();
        let is_small = size <= 6 && labels == 0 && rows.len() != 9;
        let is_damaged = (is_small || is_lettered) && fitting * 3 >= full.len().max(3) * 2;
        let is_sure = size >= SURELY_OTHER || hints.names_size(size) || is_damaged;
        (is_sure || records.iter().filter_map(Record::puzzle).any(is_unlike_classic)).then_some(records)
    }

    /// Settles which lines are rows.
    fn rows(&self, size: usize, width: usize) -> Vec<Row<'a>> {
        let is_blank = |mark: &u8| self.lines.iter().any(|(kind, line)| kind.is_written() && line.text.contains(mark));
        let blanks: Vec<u8> = b"-_*xX?".iter().copied().filter(is_blank).chain([b'.']).collect();
        let has_digit = |line: &Line| line.text.iter().any(u8::is_ascii_digit);
        let has_letters = 2 * self.lines.iter().filter(|(kind, _)| *kind == Kind::Wide).count()
            > self.lines.iter().filter(|(_, line)| has_digit(line)).count();
        let is_odd = |index: usize| {
            self.cells.get(index).is_some_and(|cells| !cells.is_empty() && cells.len().abs_diff(width) > 1)
                && self.lines[index].0 != Kind::Rule
        };
        let (mut rows, mut parted) = (Vec::new(), 0);
        for (index, (kind, line)) in self.lines.iter().enumerate() {
            let is_blank_row = || {
                self.cells[index].len().abs_diff(width) <= usize::from(line.text.contains(&b'.'))
                    && self.texts(index).all(|text| {
                        matches!(text, [mark] | [mark, _] if blanks.contains(mark)) && !text.contains(&b'+')
                    })
            };
            // Several odd lines in a row are no titles, but what is left of some grid.
            let stands_alone = || {
                !(is_odd(index + 1) && is_odd(index + 2)
                    || index > 0 && is_odd(index - 1) && (is_odd(index + 1) || index > 1 && is_odd(index - 2)))
            };
            let is_word = || {
                size <= 9
                    && !has_letters
                    && self.texts(index).all(|text| matches!(text, [letter] if is_letter(*letter)))
            };
            let parting = match kind {
                Kind::Empty => GAP,
                Kind::Rule | Kind::Marks(_) if !is_blank_row() => RULE,
                Kind::Short | Kind::Wide | Kind::Prose
                    if (is_odd(index) && stands_alone() && !is_no_title(line)) || is_word() =>
                {
                    TITLE
                }
                _ => 0,
            };
            parted += parting;
            if parting == 0 {
                rows.push(Row { line, index, parted: std::mem::take(&mut parted) });
            }
        }
        rows
    }

    /// Leaves out a ruler or a table's empty header above each grid, where the count shows it to be extra.
    fn without_headers(&self, rows: &[Row<'a>], size: usize, labels: usize) -> Vec<Row<'a>> {
        let is_header = |row: &Row<'_>| {
            let corner = self.cells[row.index].len().saturating_sub(size).min(labels);
            row::is_bare(row.line) || counts_up(self.texts(row.index).skip(corner))
        };
        let has_headers = rows.len().is_multiple_of(size + 1) && rows.iter().step_by(size + 1).all(is_header);
        if !has_headers {
            return rows.to_vec();
        }
        let below_header = |grid: &[Row<'a>]| [&[Row { parted: TITLE, ..grid[1] }], &grid[2..]].concat();
        rows.chunks(size + 1).flat_map(below_header).collect()
    }

    fn read_grid(&self, rows: &[Row<'_>], size: usize, labels: usize) -> Result<Grid, ReadError> {
        let first = rows[0].line;
        let cells_of = |row: &Row<'_>| self.cells[row.index].get(labels..).unwrap_or_default();
        if rows.len() != size {
            let cause = format!("the {size}x{size} grid starting here has {} rows, {size} needed", rows.len());
            return Err(first.error(first.indent(), cause));
        }
        if let Some(row) = rows.iter().find(|row| cells_of(row).len() != size) {
            let column = cells_of(row).get(size).map_or(row.line.text.len(), |surplus| surplus.start);
            return Err(row.line.error(column, format!("this row has {} cells, {size} needed", cells_of(row).len())));
        }
        if labels > 0 && !counts_up(rows.iter().filter_map(|row| self.texts(row.index).next())) {
            return Err(first.error(first.indent(), "the labels of these rows do not count up"));
        }
        let cells: Vec<&[u8]> = rows.iter().flat_map(|row| self.texts(row.index).skip(labels)).collect();
        symbols::read(&cells, drawn_shape(rows, cells_of(&rows[0])), &first.hints).map_err(|(index, cause)| {
            rows[index / size].line.error(cells_of(&rows[index / size])[index % size].start, cause)
        })
    }
}

/// Such as `1 2 3`, `0 1 2`, `A B C` or `9 A B`.
fn counts_up<'a>(texts: impl Iterator<Item = &'a [u8]>) -> bool {
    let number =
        |text: &[u8]| u8::from_str_radix(str::from_utf8(text).ok()?, if text.len() == 1 { 36 } else { 10 }).ok();
    let numbers: Option<Vec<u8>> = texts.map(number).collect();
    numbers.is_some_and(|numbers| {
        matches!(numbers[..], [0 | 1 | 10, _, _, ..]) && numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
    })
}

/// The first bar or wider gap gives the width of a box, or else the first rule its height.
fn drawn_shape(rows: &[Row<'_>], cells: &[std::ops::Range<usize>]) -> Option<Shape> {
    let size = rows.len();
    let between = |index: usize| &rows[0].line.text[cells[index - 1].end..cells[index].start];
    let bars = |index: usize| between(index).iter().filter(|&&character| is_bar(character)).count();
    let is_border = |index: usize| bars(index) > bars(1) || (between(1).is_empty() && !between(index).is_empty());
    let by_width = (2..size).find(|&index| is_border(index)).and_then(|width| Shape::new(size / width, width));
    let height = (2..size).find(|&index| rows[index].parted > rows[1].parted);
    let by_height = height.and_then(|height| Shape::new(height, size / height));
    by_width.into_iter().chain(by_height).find(|shape| shape.size() == size)
}
