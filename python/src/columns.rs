//! The results of a batch, written straight into the arrays and lists that Python has made for them.

use std::sync::{Mutex, PoisonError};

use ninefold::Grid;
use ninefold::report::Fields;
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::grid::{PyGrid, push_line};
use crate::jobs::Results;

/// A worker remembers the numbers of so many texts of a column. Only messages have more.
const TEXTS_REMEMBERED: usize = 64;

/// A column as Python hands it over, with its name.
#[derive(FromPyObject)]
pub enum ColumnTarget<'py> {
    /// The bytes of an array of little-endian numbers, and how many each number has. A text is stored as its place in a
    /// list, from 1.
    Array(String, PyReadwriteArray1<'py, u8>, usize),
    /// A list for grids, and whether they are to be text.
    List(String, Py<PyList>, bool),
}

/// Some rows of a column.
pub struct Column<'a> {
    name: &'a str,
    cells: GridColumn<'a>,
}

enum GridColumn<'a> {
    Array { bytes: &'a mut [u8], row_bytes: usize, number_bytes: usize },
    List { list: &'a Py<PyList>, as_text: bool, first: usize, grids: Vec<(usize, Grid)> },
}

impl<'a> Column<'a> {
    pub fn of(target: &'a mut ColumnTarget<'_>, rows: usize) -> PyResult<Self> {
        Ok(match target {
            ColumnTarget::Array(name, array, number_bytes) => {
                let bytes = array.as_slice_mut()?;
                Self {
                    name,
                    cells: GridColumn::Array {
                        row_bytes: bytes.len() / rows.max(1),
                        bytes,
                        number_bytes: *number_bytes,
                    },
                }
            }
            ColumnTarget::List(name, list, as_text) => {
                Self { name, cells: GridColumn::List { list, as_text: *as_text, first: 0, grids: Vec::new() } }
            }
        })
    }

    /// Gives its first rows, and keeps the rest.
    pub fn split_off_first(&mut self, rows: usize) -> Self {
        let cells = match self.cells {
            GridColumn::Array { ref mut bytes, row_bytes, number_bytes } => GridColumn::Array {
                bytes: bytes.split_off_mut(..rows * row_bytes).expect("it has those rows"),
                row_bytes,
                number_bytes,
            },
            GridColumn::List { list, as_text, ref mut first, .. } => GridColumn::List {
                list,
                as_text,
                first: std::mem::replace(first, *first + rows),
                grids: Vec::with_capacity(rows),
            },
        };
        Self { name: self.name, cells }
    }
}

/// What one worker writes with.
pub struct Writer<'a> {
    pub columns: Vec<Column<'a>>,
    /// The first row of each record that has a puzzle.
    pub rows: Vec<usize>,
    pub row: usize,
    /// The texts of all workers.
    texts: &'a Mutex<Vec<String>>,
    /// By column, some of those with their numbers.
    remembered: Vec<Vec<(String, u32)>>,
    /// The column after the last that was written, where the search for the next one starts.
    next: usize,
}

impl<'a> Writer<'a> {
    pub fn new(texts: &'a Mutex<Vec<String>>, columns: usize) -> Self {
        Self { columns: Vec::new(), rows: Vec::new(), row: 0, texts, remembered: vec![Vec::new(); columns], next: 0 }
    }

    pub fn go_to(&mut self, row: usize) {
        (self.row, self.next) = (row, 0);
    }

    /// Fields come in the order of the columns.
    #[inline(always)]
    fn find(&mut self, name: &str) -> Option<usize> {
        self.next += 1 + self.columns[self.next..].iter().position(|column| column.name == name)?;
        Some(self.next - 1)
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, column: Option<usize>, value: [u8; N]) {
        if let Some(GridColumn::Array { bytes, .. }) = column.map(|column| &mut self.columns[column].cells) {
            bytes.as_chunks_mut().0[self.row] = value;
        }
    }

    /// Puts the grids that it holds into their lists, which takes the GIL.
    pub fn flush(&mut self) -> PyResult<()> {
        for column in &self.columns {
            let GridColumn::List { list, as_text, first, grids } = &column.cells else { continue };
            let mut line = Vec::new();
            Python::attach(|py| {
                grids.iter().try_for_each(|(row, grid)| {
                    if !as_text {
                        return list.bind(py).set_item(first + row, PyGrid(grid.clone()));
                    }
                    line.clear();
                    push_line(&mut line, grid);
                    list.bind(py).set_item(first + row, PyString::from_bytes(py, &line)?)
                })
            })?;
        }
        Ok(())
    }
}

impl Fields for Writer<'_> {
    #[inline(always)]
    fn text(&mut self, name: &'static str, text: &str) {
        let Some(column) = self.find(name) else { return };
        let remembered = &mut self.remembered[column];
        let number =
            remembered.iter().find(|(known, _)| known == text).map(|&(_, number)| number).unwrap_or_else(|| {
                let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
                texts.push(text.to_owned());
                remembered.extend((remembered.len() < TEXTS_REMEMBERED).then(|| (text.to_owned(), texts.len() as u32)));
                texts.len() as u32
            });
        self.put(Some(column), number.to_le_bytes());
    }

    #[inline(always)]
    fn number(&mut self, name: &'static str, value: u64) {
        let column = self.find(name);
        self.put(column, value.to_le_bytes());
    }

    fn long_number(&mut self, name: &'static str, value: u64) {
        self.number(name, value);
    }

    fn decimal(&mut self, name: &'static str, value: &str) {
        self.number(name, value.parse().unwrap_or(f64::NAN).to_bits());
    }

    fn flag(&mut self, name: &'static str, value: bool) {
        let column = self.find(name);
        self.put(column, [u8::from(value)]);
    }

    #[inline(always)]
    fn grid(&mut self, name: &'static str, grid: &Grid) {
        let Some(column) = self.find(name) else { return };
        match &mut self.columns[column].cells {
            GridColumn::List { grids, .. } => grids.push((self.row, grid.clone())),
            GridColumn::Array { bytes, row_bytes, number_bytes } => {
                let row = &mut bytes[self.row * *row_bytes..][..*row_bytes];
                match number_bytes {
                    1 => row.copy_from_slice(grid.values()),
                    _ => {
                        row.iter_mut().step_by(*number_bytes).zip(grid.values()).for_each(|(low, &value)| *low = value)
                    }
                }
            }
        }
    }
}

impl Results for Writer<'_> {
    const IS_DETAILED: bool = false;

    #[inline(always)]
    fn begin(&mut self, record: usize, copy: u64) {
        self.go_to(self.rows[record] + copy as usize - 1);
    }
}
