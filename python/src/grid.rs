//! `ninefold.Grid`, and whatever else may stand for a puzzle.

use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold::read::{Options, Record};
use ninefold::{Grid, Shape, Style};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyDict, PyString};

use crate::settings::{Settings, bad_value, read_error};

/// A puzzle or a solution. It cannot be changed.
///
/// Make one from text in any form that the command line reads, from nested lists or from an array, with 0 or None for an
/// empty cell. The keywords `box`, `symbols` and `rules` are as on the command line.
#[pyclass(frozen, eq, name = "Grid", module = "ninefold")]
#[derive(PartialEq)]
pub struct PyGrid(pub Grid);

/// The shape of a grid with so many cells.
pub fn shape_of(cells: usize, options: &Options) -> PyResult<Shape> {
    let fitting = options.shape.or(Shape::of_size(cells.isqrt())).filter(|shape| shape.cell_count() == cells);
    fitting.ok_or_else(|| match options.shape {
        Some(shape) => read_error(format!("that box makes a grid of {} cells, not {cells}", shape.cell_count())),
        None => read_error(format!("{cells} cells make no grid; a 9x9 one has 81")),
    })
}

/// An empty grid with the symbols and rules that were asked for.
pub fn blank_grid(shape: Shape, options: &Options) -> PyResult<Grid> {
    let mut grid =
        Grid::empty(shape).with_rules(options.rules.iter().cloned()).map_err(|error| bad_value("rules", error))?;
    options.symbols.map_or(Ok(()), |symbols| grid.set_symbols(symbols)).map_err(|error| bad_value("symbols", error))?;
    Ok(grid)
}

/// Lists or an array, with an item for each cell or for each row.
fn values_of(puzzle: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let value = |cell: &Bound<'_, PyAny>| match cell.extract::<Option<i64>>() {
        Ok(value) if !cell.is_instance_of::<PyBool>() => {
            u8::try_from(value.unwrap_or(0)).map_err(|_| read_error(format!("the value {cell} does not fit this grid")))
        }
        _ => Err(PyTypeError::new_err(format!("a cell is an integer or None, not {}", cell.get_type().name()?))),
    };
    let listed = if puzzle.hasattr("tolist")? { puzzle.call_method0("tolist")? } else { puzzle.clone() };
    let Ok(items) = listed.extract::<Vec<Bound<'_, PyAny>>>() else {
        let kind = puzzle.get_type().name()?;
        if puzzle.hasattr("puzzle")? {
            return Err(PyTypeError::new_err(format!("a {kind} is a result; give its `.puzzle`")));
        }
        return Err(PyTypeError::new_err(format!("a puzzle is a Grid, text, nested lists or an array, not {kind}")));
    };
    match items.iter().map(|row| row.extract().ok()).collect::<Option<Vec<Vec<Bound<'_, PyAny>>>>>() {
        Some(rows) if rows.iter().all(|row| row.len() == rows.len()) => rows.iter().flatten().map(value).collect(),
        Some(rows) => Err(read_error(format!("each of {0} rows needs {0} cells", rows.len()))),
        None => items.iter().map(value).collect(),
    }
}

/// Text or a `Grid` as it is, or else what has values.
pub fn record_of(puzzle: &Bound<'_, PyAny>, options: &Options) -> PyResult<Record> {
    if let Ok(text) = puzzle.cast::<PyString>() {
        return Record::from_text(&text.to_string_lossy(), options).map_err(read_error);
    } else if let Ok(grid) = puzzle.cast::<PyGrid>() {
        let grid = &grid.get().0;
        if options.rules.is_empty() && options.shape.is_none() && options.symbols.is_none() {
            return Ok(grid.clone().into());
        }
        return Record::from_text(&line_of(grid), options).map_err(read_error);
    }
    let values = values_of(puzzle)?;
    let is_solution = |shape: &Shape| shape.cell_count() == values.len() && !values.contains(&0);
    let without_boxes = |error| Shape::for_regions(values.len().isqrt()).filter(is_solution).ok_or(error);
    let blank = blank_grid(shape_of(values.len(), options).or_else(without_boxes)?, options)?;
    Ok(blank.filled_with(&values).map_err(read_error)?.into())
}

/// A puzzle as a line that reads back as it, and a solution as just its cells.
pub fn push_line(out: &mut Vec<u8>, grid: &Grid) {
    if grid.is_plain() || grid.values().contains(&0) { grid.write_puzzle_line(out) } else { grid.write_line(out) }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8_lossy(&out).into_owned()
}

fn line_of(grid: &Grid) -> String {
    written(|out| grid.write_puzzle_line(out))
}

impl PyGrid {
    fn cell(&self, (row, column): (isize, isize)) -> PyResult<usize> {
        let size = self.size() as isize;
        let line = |line: isize| (-size..size).contains(&line).then(|| line.rem_euclid(size) as usize);
        let cell = line(row).zip(line(column)).map(|(row, column)| row * self.size() + column);
        cell.ok_or_else(|| PyIndexError::new_err(format!("a {size}x{size} grid has no cell ({row}, {column})")))
    }
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (puzzle, **settings))]
    fn new(puzzle: &Bound<'_, PyAny>, settings: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let record = record_of(puzzle, &Settings::of(settings)?.options)?;
        record.puzzle().cloned().map(Self).ok_or_else(|| read_error("no puzzle found"))
    }

    /// The cells in a row.
    #[getter]
    fn size(&self) -> usize {
        self.0.shape().size()
    }

    /// The height and width of a box.
    #[getter(r#box)]
    fn box_shape(&self) -> (usize, usize) {
        (self.0.shape().box_height(), self.0.shape().box_width())
    }

    /// The characters that stand for the values 1, 2 and so on.
    #[getter]
    fn symbols(&self) -> String {
        self.0.symbols().to_string()
    }

    /// The rules of a variant, each as text.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.rules().iter().map(ToString::to_string).collect()
    }

    /// The number of cells that are not empty.
    #[getter]
    fn clues(&self) -> usize {
        self.0.clues()
    }

    /// A list of rows, with 0 for an empty cell.
    fn tolist(&self) -> Vec<Vec<u32>> {
        self.0.values().chunks(self.size()).map(|row| row.iter().copied().map(u32::from).collect()).collect()
    }

    /// A copy with another value in one cell. Rows and columns count from 0, and the value 0 empties the cell.
    fn with_cell(&self, row: isize, column: isize, value: i64) -> PyResult<Self> {
        let value = u8::try_from(value).map_err(|_| bad_value("value", format!("{value} does not fit this grid")))?;
        let mut grid = self.0.clone();
        grid.set_value(self.cell((row, column))?, value).map_err(|error| bad_value("value", error))?;
        Ok(Self(grid))
    }

    /// The grid in a frame, under its rules.
    fn draw(&self) -> String {
        written(|out| self.0.write_puzzle_frame(out, Style::default().unicode(true)))
    }

    fn __getitem__(&self, place: (isize, isize)) -> PyResult<u8> {
        Ok(self.0.values()[self.cell(place)?])
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("an array of a Grid is always a copy"));
        }
        let array = PyArray1::from_slice(py, self.0.values()).reshape([self.size(); 2])?.into_any();
        dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
    }

    fn __str__(&self) -> String {
        written(|out| push_line(out, &self.0))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Grid({})", PyString::new(py, &line_of(&self.0)).repr()?))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.values().hash(&mut hasher);
        hasher.finish()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((Bound<'py, PyAny>,), Bound<'py, PyDict>)> {
        // The solution of a jigsaw of a prime size has no text that reads back.
        Ok(match self.0.shape().box_height() == 1 && !self.0.has_rules() {
            true => ((self.tolist().into_bound_py_any(py)?,), [("symbols", self.symbols())].into_py_dict(py)?),
            false => ((line_of(&self.0).into_bound_py_any(py)?,), PyDict::new(py)),
        })
    }

    /// A table, or the frame of a grid that has cages or pencil marks to show.
    fn _repr_html_(&self) -> String {
        if self.0.has_rules() || self.0.has_marks() {
            return format!("<pre>{}</pre>", self.draw().replace('&', "&amp;").replace('<', "&lt;"));
        }
        let (size, (height, width)) = (self.size(), self.box_shape());
        let cell = |cell: usize| {
            let [top, left] = [cell / size % height, cell % size % width].map(|line| if line == 0 { 2 } else { 1 });
            let symbol =
                Some(self.0.values()[cell]).filter(|&value| value > 0).map_or(' ', |value| self.0.symbol(value));
            let lines = format!("border:solid;border-width:{top}px 1px 1px {left}px");
            format!("<td style=\"width:1.8em;height:1.8em;padding:0;text-align:center;{lines}\">{symbol}</td>")
        };
        let row = |row: usize| format!("<tr>{}</tr>", (row * size..(row + 1) * size).map(cell).collect::<String>());
        format!(
            "<table style=\"border-collapse:collapse;border:2px solid\">{}</table>",
            (0..size).map(row).collect::<String>()
        )
    }
}
