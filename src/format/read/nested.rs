//! The meaning of bracketed values. Each container is boiled down as it closes, to a row, some
//! puzzles or nothing, so no tree is ever built.

use std::ops::Range;

use super::field::{self, Candidate, Name};
use super::line::Line;
use super::{Content, ReadError, Record, cell, sizes};
use crate::grid::{Grid, Shape, Status};

/// A list with this many cells, or this many rows, was meant as part of a grid.
const NEAR_MISS: usize = 5;

/// Beyond this a list is only counted.
const MOST_KEPT: usize = 1024;

pub struct Found {
    line: u64,
    tall: bool,
    candidate: Candidate,
    status: Option<Status>,
}

impl Found {
    fn new(line: u64, tall: bool, candidate: Candidate) -> Self {
        Self { line, tall, candidate, status: None }
    }

    pub fn damaged(error: ReadError) -> Self {
        Self::new(error.line(), false, Candidate::sure(Err(error)))
    }

    pub fn into_record(self) -> Record {
        match self.status {
            Some(status) => Record { line: self.line, tall: false, content: Content::Status(status) },
            None => Record::new(self.line, self.tall, self.candidate.read),
        }
    }
}

pub enum Value {
    Nothing,
    Row(Row),
    /// One grid, as a string or a list of cells or rows.
    Grid(Found),
    /// The puzzles of an object, or of a list of puzzles.
    Records(Vec<Found>),
    /// A given of a GNOME Sudoku save: cell and value.
    Given(usize, u8),
}

impl Value {
    pub fn into_found(self) -> Vec<Found> {
        match self {
            Self::Grid(found) => vec![found],
            Self::Records(found) => found,
            _ => Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Row {
    values: Vec<u8>,
    /// The first item that is not a cell; once closed, also a wrong length.
    flaw: Option<ReadError>,
    /// The items as a grid of any size would have them, while all are such.
    symbols: Vec<[u8; 2]>,
}

#[derive(Default)]
pub struct Container {
    pub line: u64,
    items: usize,
    /// A separator was the last thing seen, so another would enclose an empty item.
    separated: bool,
    cells: Row,
    cell_count: usize,
    rows: Vec<Row>,
    /// The strings that could be rows of another size.
    texts: Vec<Vec<u8>>,
    row_count: usize,
    givens: Vec<(usize, u8)>,
    key: Option<(Name, Vec<u8>)>,
    is_object: bool,
    /// The key that names the puzzle has a value that is none.
    lacks_puzzle: bool,
    /// Each with the name of its key, and whether it is a grid of this container's own.
    found: Vec<(Name, bool, Found)>,
    /// Each item that is no puzzle: how many were found before it, and its number.
    gaps: Vec<(usize, usize)>,
    status: Option<Status>,
    /// The position, value and fixedness of a cell in a GNOME Sudoku save.
    saved: (Option<usize>, u8, bool),
}

impl Container {
    pub fn new(line: u64) -> Self {
        Self { line, separated: true, ..Self::default() }
    }

    pub fn awaits_object(&self) -> bool {
        !self.is_object && self.cell_count == 0 && self.row_count == 0
    }

    pub fn key(&mut self, key: &[u8]) {
        self.key = Some((Name::of(key), key[..key.len().min(16)].to_vec()));
        // A keyword argument, as in `array([...], dtype=int)`, leaves the rest as it is.
        self.is_object |= self.items == 0;
    }

    pub fn separate(&mut self, line: &Line, column: usize) {
        if self.separated && !self.is_object {
            self.scalar(line, column..column);
        }
        self.separated = true;
    }

    pub fn scalar(&mut self, line: &Line, columns: Range<usize>) {
        let text = &line.text[columns.clone()];
        let is_row = (8..=10).contains(&text.len()) && text.iter().all(|&character| cell::is_cell(character));
        if self.key.is_none() && self.texts.len() < Shape::MAX_SIZE && (4..=Shape::MAX_SIZE).contains(&text.len()) {
            self.texts.push(text.to_vec());
        }
        match &self.key {
            Some((Name::Status, _)) => self.status = Status::from_word(text),
            Some((_, key)) if key == b"value" => self.saved.1 = cell::from_token(text).unwrap_or(u8::MAX),
            Some((_, key)) if key == b"fixed" => self.saved.2 = text == b"true",
            _ => {}
        }
        let named_puzzle = matches!(self.key, Some((Name::Puzzle, _)));
        let value = match read_string(line, columns.clone(), named_puzzle) {
            Some(candidate) => Value::Grid(Found::new(line.number, false, candidate)),
            None if self.key.is_some() => Value::Nothing,
            None if is_row => {
                let values = text.iter().filter_map(|&character| cell::from_character(character)).collect();
                Value::Row(Row { values, ..Row::default() }.closed(line, columns.end, text.len()))
            }
            None => {
                let value = cell::number(text);
                self.cell_count += usize::from(value.is_some() || text.len() == 1);
                self.cells.symbols.extend(symbol(text).filter(|_| self.items < MOST_KEPT));
                if cell::from_token(text).is_none() && self.cells.flaw.is_none() {
                    self.cells.flaw = Some(cell::not_a_cell(line, columns, self.items));
                }
                if self.items < MOST_KEPT {
                    self.cells.values.push(value.unwrap_or(0));
                }
                Value::Nothing
            }
        };
        self.add(value);
    }

    pub fn add(&mut self, value: Value) {
        let (name, key) = self.key.take().unwrap_or((Name::Other, Vec::new()));
        self.separated = false;
        self.items += usize::from(self.is_object || key.is_empty());
        match value {
            Value::Nothing if self.is_object => self.lacks_puzzle |= name == Name::Puzzle,
            Value::Nothing => self.note_gap(),
            Value::Given(cell, value) => self.givens.push((cell, value)),
            Value::Row(row) if name == Name::Puzzle => {
                let error = row.flaw.unwrap_or_else(|| ReadError::on_line(self.line, "one row, 9 needed"));
                self.found.push((name, true, Found::damaged(error)));
            }
            Value::Row(row) if key == b"position" => {
                if let &[row @ 0..9, column @ 0..9] = &row.values[..] {
                    self.saved.0 = Some(usize::from(row * 9 + column));
                }
            }
            Value::Row(_) if self.is_object => {}
            Value::Row(row) => {
                self.note_gap();
                self.row_count += 1;
                self.rows.extend((self.row_count < MOST_KEPT).then_some(row));
            }
            Value::Grid(found) => self.found.push((name, true, found)),
            Value::Records(found) if found.is_empty() && self.is_object => self.lacks_puzzle |= name == Name::Puzzle,
            Value::Records(found) if found.is_empty() => self.note_gap(),
            Value::Records(found) => self.found.extend(found.into_iter().map(|found| (name, false, found))),
        }
    }

    fn note_gap(&mut self) {
        if self.gaps.len() < MOST_KEPT {
            self.gaps.push((self.found.len(), self.items));
        }
    }

    /// The whole puzzles in a container that never closed.
    pub fn salvage(self) -> impl Iterator<Item = Found> {
        let is_list = !self.is_object;
        self.found
            .into_iter()
            .filter(move |&(name, own, _)| name != Name::Solution && (is_list || !own))
            .map(|(.., found)| found)
    }

    pub fn close(self, line: &Line, column: usize) -> Value {
        let (start, tall) = (self.line, self.line != line.number);
        let grid = |read: Result<Grid, ReadError>| Value::Grid(Found::new(start, tall, Candidate::sure(read)));
        let classic =
            |values: &[u8]| Grid::new(Shape::CLASSIC, values).map_err(|error| line.error(column, error.to_string()));
        if self.is_object {
            self.close_object()
        } else if let Some(other) = self.other_size(line, column) {
            grid(other)
        } else if !self.found.is_empty() {
            self.close_list_of_puzzles()
        } else if !self.givens.is_empty() {
            let mut values = [0; 81];
            self.givens.iter().for_each(|&(cell, value)| values[cell] = value);
            grid(classic(&values))
        } else if self.rows.iter().filter(|row| row.values.len() >= NEAR_MISS).count() >= NEAR_MISS {
            let values: Vec<u8> = self.rows.iter().flat_map(|row| &row.values).copied().collect();
            grid(match self.rows.into_iter().find_map(|row| row.flaw) {
                Some(flaw) => Err(flaw),
                None if self.row_count != 9 || self.items != 9 => {
                    Err(line
                        .error(column, format!("the grid starting at line {start} has {} rows, 9 needed", self.items)))
                }
                None => classic(&values),
            })
        } else if self.cell_count * 2 <= self.items {
            Value::Nothing
        } else if self.items > 40 {
            let count = ReadError::on_line(start, format!("{} cells, 81 needed", self.items));
            let read = self
                .cells
                .flaw
                .or((self.items > MOST_KEPT).then_some(count))
                .map_or_else(|| classic(&self.cells.values), Err);
            Value::Grid(Found::new(start, tall, Candidate { doubtful: read.is_err(), read }))
        } else {
            Value::Row(self.cells.closed(line, column, self.items))
        }
    }

    /// A square of lists or strings, or one list of too many cells for a row.
    fn other_size(&self, line: &Line, column: usize) -> Option<Result<Grid, ReadError>> {
        let size = self.items;
        let is_whole = |row: &Row| row.symbols.len() == size && row.values.len() == size;
        let cells: Vec<&[u8]> = if self.rows.len() == size && self.rows.iter().all(is_whole) {
            self.rows.iter().flat_map(|row| &row.symbols).map(|symbol| symbol.trim_ascii()).collect()
        } else if self.texts.len() == size
            && self.texts.iter().all(|text| text.len() == size)
            && self.found.len() < size
        {
            self.texts.iter().flat_map(|text| text.chunks(1)).collect()
        } else if self.cells.symbols.len() == size && size > Shape::MAX_SIZE {
            self.cells.symbols.iter().map(|symbol| symbol.trim_ascii()).collect()
        } else {
            return None;
        };
        sizes::from_cells(line, &cells, |_| column)
    }

    /// One object is one record, unless its values are themselves records or lists of puzzles.
    fn close_object(mut self) -> Value {
        if let (Some(cell), value, true) = self.saved {
            return Value::Given(cell, value);
        }
        let has = |wanted: &dyn Fn(Name) -> bool| self.found.iter().any(|&(name, ..)| wanted(name));
        let has_only_solutions =
            !self.found.is_empty() && (self.lacks_puzzle || (self.items > 1 && !has(&|name| name != Name::Solution)));
        if has(&|name| name == Name::Puzzle) {
            self.found.retain(|&(name, ..)| name == Name::Puzzle);
        } else if has_only_solutions && self.found.iter().all(|(.., found)| found.candidate.is_full()) {
            return Value::Records(vec![Found::damaged(ReadError::on_line(
                self.line,
                "this record has a solution but no puzzle",
            ))]);
        } else if has(&|name| name != Name::Solution) {
            self.found.retain(|&(name, ..)| name != Name::Solution);
        } else if self.status.is_some() && self.found.is_empty() {
            let placeholder = Found::damaged(ReadError::on_line(self.line, "no puzzle"));
            return Value::Records(vec![Found { status: self.status, ..placeholder }]);
        }
        let (own, nested): (Vec<_>, Vec<_>) = self.found.into_iter().partition(|&(_, own, _)| own);
        let Some(chosen) = field::choose(own.iter().map(|(.., found)| &found.candidate)) else {
            return Value::Records(nested.into_iter().map(|(.., found)| found).collect());
        };
        // Other grids are its solution or a game in progress, unless they lack one of its givens.
        let puzzle = own[chosen].2.candidate.read.clone().ok();
        let is_another = |found: &Found| {
            let grids = puzzle.as_ref().zip(found.candidate.read.as_ref().ok());
            let lacks_given =
                |(a, b): (&Grid, &Grid)| a.givens().any(|cell| b.values().get(cell) != Some(&a.values()[cell]));
            !found.candidate.is_full()
                && grids.is_some_and(|(puzzle, other)| lacks_given((puzzle, other)) && lacks_given((other, puzzle)))
        };
        let stands_alone =
            |found: &Found| nested.is_empty() || !(found.candidate.is_full() || found.candidate.doubtful);
        let is_kept =
            |(index, found): &(usize, Found)| if *index == chosen { stands_alone(found) } else { is_another(found) };
        let own: Vec<Found> =
            own.into_iter().map(|(.., found)| found).enumerate().filter(is_kept).map(|(_, found)| found).collect();
        Value::Records(own.into_iter().chain(nested.into_iter().map(|(.., found)| found)).collect())
    }

    fn close_list_of_puzzles(mut self) -> Value {
        // A pair of a puzzle and a full grid is one record.
        if let [(_, true, first), (_, true, second)] = &self.found[..]
            && first.candidate.is_full() != second.candidate.is_full()
        {
            self.found.retain(|(.., found)| !found.candidate.is_full());
        }
        let mut found: Vec<Found> = self.found.into_iter().map(|(.., found)| found).collect();
        // In a list that is mostly puzzles, each other item keeps its place as a damaged one.
        if found.len() >= self.gaps.len().max(2) {
            for &(position, item) in self.gaps.iter().rev() {
                let line = found[position.saturating_sub(1)].line;
                found.insert(
                    position,
                    Found::damaged(ReadError::on_line(line, format!("item {item} of this list is not a puzzle"))),
                );
            }
        }
        Value::Records(found)
    }
}

impl Row {
    fn closed(mut self, line: &Line, column: usize, length: usize) -> Self {
        if length != 9 && self.flaw.is_none() {
            self.flaw = Some(line.error(column, format!("this row has {length} cells, 9 needed")));
        }
        self
    }
}

/// An item in at most two characters, if it is a cell of some grid.
fn symbol(text: &[u8]) -> Option<[u8; 2]> {
    match (text, cell::number(text)) {
        (&[symbol], _) => Some([symbol, b' ']),
        (_, Some(0)) => Some(*b". "),
        (_, value) => value.map(|value| [if value > 9 { b'0' + value / 10 } else { b' ' }, b'0' + value % 10]),
    }
}

/// Reads a string that is, or has to be, a puzzle. It may have `\n` between its rows.
fn read_string(line: &Line, columns: Range<usize>, named_puzzle: bool) -> Option<Candidate> {
    let text = &line.text[columns.clone()];
    // A short value under that name is a number or a title, and the grid is elsewhere.
    let required = named_puzzle && text.iter().filter(|&&character| cell::is_cell(character)).count() > 12;
    let read = |line: &Line, columns: Range<usize>| {
        if required { Some(Candidate::sure(field::read(line, columns))) } else { field::examine(line, columns) }
    };
    if !text.contains(&b'\\') {
        return read(line, columns);
    }
    let unescaped = String::from_utf8_lossy(text).replace("\\n", "//").replace("\\r", "//");
    read(&Line::new(line.number, unescaped.as_bytes()), 0..unescaped.chars().count())
}
