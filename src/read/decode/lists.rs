//! A grid in brackets: as a list of rows or of cells, or as its givens with their places.

use super::cells;
use super::choice::Finding;
use super::context::Context;
use super::run::MIN_CELLS_TO_BE_SURE;
use super::triples::{self, Triple};
use crate::grid::{Grid, Shape};
use crate::read::error::Fault;
use crate::read::layout::Hints;
use crate::read::names::{COLUMN_KEYS, FIXED_KEYS, ROW_KEYS, VALUE_KEYS};
use crate::read::syntax::characters::{self, offset_in};
use crate::read::syntax::code::is_string_of_cells;
use crate::read::syntax::json::{Entry, Json};
use crate::read::syntax::listed;
use crate::read::syntax::tokens::{self, EMPTY, FEWEST_CELLS, TEXT};

/// More entries than the largest grid has cells, even with some to spare.
const MOST_ENTRIES: usize = 1024;

/// A damaged grid with fewer rows or columns may be any other list.
const MIN_SIDE_TO_BE_SURE: usize = 7;

/// A table with a longer side is not even a grid that is too large.
const LONGEST_SIDE: usize = 128;

/// In the object of one cell, these say that it is no given.
const EDITABLE_KEYS: &[&str] = &["editable", "isEditable", "is_editable"];

/// The grid that a list or object is, or was meant to be.
pub fn grid(cx: &Context<'_>, json: Json<'_>, hints: &Hints) -> Option<Finding> {
    let mut codes = [0; 81];
    if let Some(grid) = listed::classic_grid(json.raw, &mut codes).and_then(|_| cx.bare_grid(&codes, hints)) {
        return Some(Finding::sure(cx.record(json.raw, Ok(grid))));
    }
    let entries: Vec<Entry<'_>> = json.entries().take(MOST_ENTRIES + 1).collect();
    let list = List { cx, json, hints, items: entries.iter().map(|entry| entry.value).collect() };
    let mut candidate = match entries.len() {
        ..3 | MOST_ENTRIES.. => None,
        _ if json.is_object() => list
            .of_places(&entries)
            .or_else(|| list.of_three_lists())
            .or_else(|| is_numbered(json).then(|| list.of_rows().or_else(|| list.of_cells()))?),
        _ => list
            .of_places(&entries)
            .or_else(|| list.of_rows())
            .or_else(|| list.of_cells())
            .or_else(|| list.of_strings()),
    }?;
    candidate.record.spans_lines = memchr::memchr2(b'\n', b'\r', json.raw).is_some();
    Some(candidate)
}

/// Whether it is a list, or an object whose keys count up from 0 or 1.
fn is_numbered(json: Json<'_>) -> bool {
    let first = json.entries().next().and_then(|entry| entry.key.number());
    json.is_list()
        || first.is_some_and(|first| {
            first <= 1 && json.entries().zip(first..).all(|(entry, index)| entry.key.number() == Some(index))
        })
}

/// The code of a cell: a scalar, a list of one, or an object with a value.
fn code(json: Json<'_>) -> u8 {
    match json.raw {
        b"true" | b"false" => TEXT,
        _ if json.is_scalar() => tokens::code(characters::Folded::new(&json.text()).text.trim_ascii()),
        _ if !json.is_set() => EMPTY,
        _ if json.is_list() => {
            if json.raw.len() < 32 && json.items().nth(1).is_none() {
                json.items().next().map_or(EMPTY, code)
            } else {
                TEXT
            }
        }
        // A record with an `n` or a `number` is no cell.
        _ if json.raw.len() > 1000
            || json.items().any(|value| {
                value.is_string()
                    && value.raw.len() >= FEWEST_CELLS + 2
                    && characters::count(value.raw, characters::CELL) >= FEWEST_CELLS
            }) =>
        {
            TEXT
        }
        _ => match json.member(VALUE_KEYS).map(|value| if value.is_scalar() { code(value) } else { TEXT }) {
            Some(code) if tokens::usual_value(code) != Some(0) => code,
            value => given_digit(json)
                .map(code)
                .or(value)
                .or(json.member(&["region", "given", "fixed", "c"]).map(|_| EMPTY))
                .unwrap_or(TEXT),
        },
    }
}

/// Under these keys some programs have a given's digit, where others have a flag.
fn given_digit(cell: Json<'_>) -> Option<Json<'_>> {
    cell.member(&["initial", "given", "clue"]).filter(|digit| digit.number() > Some(0))
}

/// Whether a cell's object says that it is a given.
fn is_fixed(cell: Json<'_>) -> bool {
    let is_given = cell.member(FIXED_KEYS).map(|flag| flag.is_true() || given_digit(cell).is_some());
    is_given.or_else(|| cell.member(EDITABLE_KEYS).map(|flag| !flag.is_true())).unwrap_or(false)
}

struct List<'a, 'b> {
    cx: &'a Context<'b>,
    json: Json<'a>,
    hints: &'a Hints,
    items: Vec<Json<'a>>,
}

impl<'a> List<'a, '_> {
    fn candidate(&self, read: Result<Grid, Fault<'_>>, is_doubtful: bool) -> Finding {
        Finding::new(self.cx.record(self.json.raw, read.map_err(|(at, cause)| self.cx.error(at, cause))), is_doubtful)
    }

    /// `cells` are a grid's worth, in reading order.
    fn read(&self, cells: &[Json<'a>], codes: &[u8], is_doubtful: bool) -> Finding {
        let read = cells::read(codes, None, self.hints).map_err(|flaw| {
            let cell = cells[flaw.cell()];
            (cell.raw, flaw.cause(&cell.text()))
        });
        match read {
            Ok(grid) if cells.iter().any(|&cell| cell.is_object() && is_fixed(cell)) => {
                self.with_entries(&grid, |cell| is_fixed(cells[cell]))
            }
            read => self.candidate(read, is_doubtful),
        }
    }

    fn with_entries(&self, progress: &Grid, is_given: impl Fn(usize) -> bool) -> Finding {
        let mut givens = progress.clone();
        progress.givens().filter(|&cell| !is_given(cell)).for_each(|cell| givens.set(cell, 0));
        let mut candidate = self.candidate(Ok(givens), false);
        candidate.record.set_progress(progress.values());
        candidate
    }

    /// A list for each row.
    fn of_rows(&self) -> Option<Finding> {
        let count = self.items.len();
        let row = |row: &Json<'a>| {
            if count <= LONGEST_SIDE && is_numbered(*row) {
                row.items().take(LONGEST_SIDE + 1).collect()
            } else {
                Vec::new()
            }
        };
        let rows: Vec<Vec<Json<'a>>> = self.items.iter().map(row).collect();
        let lengths = || rows.iter().map(Vec::len).filter(|length| (3..=LONGEST_SIDE).contains(length));
        // The width that most rows have.
        let width = lengths()
            .take(5)
            .max_by_key(|&width| (lengths().filter(|&other| other == width).count(), width == count))?;
        let cells: Vec<Json<'a>> = rows.concat();
        let codes: Vec<u8> = cells.iter().copied().map(code).collect();
        let highest =
            codes.iter().filter(|&&code| code != TEXT).map(|&code| tokens::least_size(code)).max().unwrap_or(0);
        let are_puzzles =
            self.hints.size_of(width).is_some_and(|size| (1..=size).contains(&highest) || width > 64 && width != count);
        let is_mostly_text = codes.iter().filter(|&&code| code == TEXT).count() * 4 > codes.len();
        // A row that has lost its bracket leaves its cells loose beside the others.
        let is_nearly_whole = lengths().filter(|&own| own == width).count() + 3 >= width.max(6);
        let is_of_rows = lengths().count() * 3 >= count * 2 || is_nearly_whole;
        // A square that is too large for a grid is still worth an error.
        let has_likely_width = (4..=Shape::MAX_SIZE).contains(&width) || width > Shape::MAX_SIZE && width == count;
        if !is_of_rows || !has_likely_width || is_mostly_text || are_puzzles {
            return None;
        }
        let size = if count == 9 || self.hints.shape_of(width).is_none() { 9 } else { width };
        let fault = match self.items.iter().zip(&rows).find(|(_, cells)| cells.len() != size) {
            _ if width > Shape::MAX_SIZE => (self.json.raw, cells::too_large(width)),
            _ if count == width && self.hints.lacks_regions(width) => (self.json.raw, cells::no_boxes(width)),
            Some((row, cells)) if !row.is_scalar() => {
                (&row.raw[row.raw.len() - 1..], cells::uneven_row(cells.len(), size))
            }
            Some((other, _)) => (other.raw, "this is not a row of the grid".to_owned()),
            None if count != size => (self.json.raw, cells::wrong_height(count, size)),
            None => {
                let mut found = self.read(&cells, &codes, false);
                // A table of cell numbers has the shape of a grid too.
                let misfits = codes.iter().filter(|&&code| code == TEXT || tokens::least_size(code) > size).count();
                found.is_doubtful = found.record.error().is_some() && (size < MIN_SIDE_TO_BE_SURE || misfits > size);
                return Some(found);
            }
        };
        let may_be_other_data = count.min(width) < MIN_SIDE_TO_BE_SURE || count > 2 * width || highest > 2 * width;
        Some(self.candidate(Err(fault), may_be_other_data))
    }

    /// The items as they are laid out: a row to a line, or with `;` between rows.
    fn laid_out_rows(&self) -> Vec<&[Json<'a>]> {
        let offset = |item: Json<'_>| offset_in(self.json.raw, item.raw).unwrap_or(0);
        let between = |left: Json<'_>, right: Json<'_>| &self.json.raw[offset(left) + left.raw.len()..offset(right)];
        self.items.chunk_by(|&left, &right| !between(left, right).iter().any(|byte| b"\r\n\t".contains(byte))).collect()
    }

    /// A row, a column and a digit on each line.
    fn of_laid_out_triples(&self, rows: &[&[Json<'a>]]) -> Option<Finding> {
        // A 9x9 grid may be written three cells to a line too, and then has many blanks.
        let is_grid =
            || self.items.len() == 81 && self.items.iter().filter(|item| item.number() == Some(0)).count() > 18;
        if rows.len() < triples::FEWEST || rows.iter().any(|row| row.len() != 3) || is_grid() {
            return None;
        }
        let triple = |row: &&[Json<'a>]| {
            Some(Triple { row: row[0].number()?, column: row[1].number()?, value: row[2].number()?, at: row[0].raw })
        };
        let triples: Vec<_> = rows.iter().map(triple).collect::<Option<_>>()?;
        Some(self.candidate(triples::read(&triples, self.hints.size, self.hints), true))
    }

    /// All the cells in one flat list.
    fn of_cells(&self) -> Option<Finding> {
        let (count, rows) = (self.items.len(), self.laid_out_rows());
        if let Some(found) = self.of_laid_out_triples(&rows) {
            return Some(found);
        }
        let (codes, size): (Vec<u8>, _) = (self.items.iter().copied().map(code).collect(), self.hints.size_of(count));
        let misfits =
            codes.iter().filter(|&&code| code == TEXT || tokens::least_size(code) > count.isqrt().max(9)).count();
        if count < FEWEST_CELLS || misfits * 5 > count || (size.is_none() && count <= 40) {
            return None;
        }
        let needed = size.or(self.hints.expected_size()).unwrap_or(9);
        let is_in_rows =
            rows.iter().filter(|row| row.len() == needed).count() * 2 > needed && rows.len().abs_diff(needed) <= 1;
        let fault = match rows.iter().find(|row| row.len() != needed).filter(|_| is_in_rows && rows.len() == needed) {
            Some(row) => (row[0].raw, cells::uneven_row(row.len(), needed)),
            None if size.is_none() => (self.json.raw, format!("{count} cells, {} needed", needed * needed)),
            None => {
                let mut found = self.read(&self.items, &codes, count < MIN_CELLS_TO_BE_SURE);
                found.is_doubtful |= found.record.error().is_some() && (count != 81 || misfits > 2);
                let is_this_size =
                    |grid: &Grid| needed == 9 || self.hints.expects(needed) || cells::is_unlike_classic(grid);
                if found.record.puzzle().is_none_or(is_this_size) {
                    return Some(found)
                        .filter(|found| count > 40 || found.record.puzzle().is_some() || self.hints.expects(needed));
                }
                (self.json.raw, format!("{count} cells, 81 needed{}", cells::advice(count)))
            }
        };
        Some(self.candidate(Err(fault), !is_in_rows && count.abs_diff(81) > 2))
    }

    /// A string for each row.
    fn of_strings(&self) -> Option<Finding> {
        let only_item = |item: Json<'a>| {
            if item.is_list() && item.items().nth(1).is_none() { item.items().next().unwrap_or(item) } else { item }
        };
        let items: Vec<Json<'a>> = self.items.iter().copied().map(only_item).collect();
        let is_row = |item: &&Json<'_>| item.is_string() && (6..83).contains(&item.raw.len());
        if items.len() > 40
            || items.iter().filter(is_row).count() + 1 < items.len()
            || !items.iter().any(|item| is_string_of_cells(&item.text()))
        {
            return None;
        }
        let lines: Vec<Vec<u8>> = items.iter().map(|item| characters::trim(&item.text(), b"\r\n").to_vec()).collect();
        let mut records = self.cx.records_within(&lines.join(&b'\n'), self.hints, false);
        let is_square = lines.len() >= 4 && lines.len() == lines[1].len();
        if is_square
            && !matches!(&records[..], [only] if only.spans_lines)
            && records.iter().all(|record| record.error().is_some())
        {
            return Some(self.candidate(Err((self.json.raw, "these rows make no grid".to_owned())), false));
        }
        let mut record = records.pop().filter(|record| records.is_empty() && record.spans_lines)?;
        record.relocate(|line| self.cx.line_of(items.get(line.max(1) as usize - 1).unwrap_or(&self.json).raw), "");
        record.line = self.cx.line_of(self.json.raw);
        Some(Finding {
            is_doubtful: record.error().is_some() && !(8..=10).contains(&lines.len()) && !is_square,
            ..Finding::sure(record)
        })
    }

    /// An object with a list for each of the rows, the columns and the values.
    fn of_three_lists(&self) -> Option<Finding> {
        let list = |names: &[&str]| {
            self.json
                .member(names)
                .filter(|list| list.is_list())?
                .items()
                .map(Json::number)
                .collect::<Option<Vec<usize>>>()
        };
        let lists: Vec<Vec<usize>> =
            vec![list(ROW_KEYS)?, list(COLUMN_KEYS)?, list(VALUE_KEYS).or_else(|| list(&["values"]))?];
        let read = triples::of_lists(&lists, self.json.raw)
            .and_then(|triples| triples::read(&triples, self.hints.size, self.hints));
        Some(self.candidate(read, true))
    }

    /// Givens such as `[3, 4, 7]`, `{"row": 3, "col": 4, "value": 7}` or `"r3c4": 7`.
    fn of_places(&self, entries: &[Entry<'a>]) -> Option<Finding> {
        triple(entries[0]).or_else(|| triple(entries[1]))?;
        let listed: Vec<Option<Triple<'a>>> = entries.iter().copied().map(triple).collect();
        let triples: Vec<Triple<'a>> = listed.iter().flatten().copied().collect();
        if triples.len() < triples::FEWEST || triples.len() + 2 < entries.len() {
            return None;
        }
        let read = match listed.iter().position(Option::is_none) {
            Some(stray) => Err((self.items[stray].raw, triples::NO_TRIPLE.to_owned())),
            None => triples::read(&triples, self.hints.size, self.hints),
        };
        match read {
            Ok(all) if self.items.iter().any(|&item| is_fixed(item)) => {
                let origin = usize::from(triples.iter().all(|triple| triple.row > 0 && triple.column > 0));
                let cell = |triple: &Triple<'_>| (triple.row - origin) * all.shape().size() + triple.column - origin;
                let givens: Vec<usize> = triples
                    .iter()
                    .zip(&self.items)
                    .filter(|(_, item)| is_fixed(**item))
                    .map(|(triple, _)| cell(triple))
                    .collect();
                Some(self.with_entries(&all, |cell| givens.contains(&cell)))
            }
            // Moves and steps are listed just so, too.
            read => Some(self.candidate(read, true)),
        }
    }
}

fn triple(Entry { key, value }: Entry<'_>) -> Option<Triple<'_>> {
    let pair = |list: Json<'_>, length: usize| match list.items().take(4).collect::<Vec<_>>()[..] {
        [row, column, ref rest @ ..] if rest.len() + 2 == length && list.is_list() => row.number().zip(column.number()),
        _ => None,
    };
    let ((row, column), cell) = match *key.text() {
        [row @ b'A'..=b'I', column @ b'1'..=b'9'] => ((usize::from(row - b'A') + 1, usize::from(column - b'0')), value),
        ref name if key.is_string() => {
            let numbers: Vec<usize> =
                name.split(|byte| !byte.is_ascii_digit()).filter_map(characters::number).collect();
            let is_place = numbers.len() == 2 && name.iter().all(|byte| b"0123456789rcRC,-_ ()[]:".contains(byte));
            (is_place.then(|| (numbers[0], numbers[1]))?, value)
        }
        _ if value.is_list() => (pair(value, 3)?, value.items().nth(2)?),
        _ => match value.member(&["position", "pos"]).and_then(|position| pair(position, 2)) {
            Some(place) => (place, value),
            None => (value.member(ROW_KEYS)?.number().zip(value.member(COLUMN_KEYS)?.number())?, value),
        },
    };
    Some(Triple { row, column, value: tokens::usual_value(code(cell))?, at: value.raw })
}
