//! A job on one puzzle, with its fields as a dict.

use ninefold::Grid;
use ninefold::read::{Options, Record};
use ninefold::report::Fields;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde_json::Value;

use crate::grid::{self, PyGrid};
use crate::interrupt::detached;
use crate::jobs::{Job, Results, Work};
use crate::records::PyRecord;
use crate::settings::{ReadError, Settings, read_error};

/// The fields of one result, until the GIL is held again.
struct Gathered(Vec<(&'static str, FieldValue)>);

enum FieldValue {
    Grid(Grid),
    Other(Value),
}

impl Fields for Gathered {
    fn text(&mut self, name: &'static str, text: &str) {
        self.nested(name, || text.into());
    }

    fn number(&mut self, name: &'static str, value: u64) {
        self.nested(name, || value.into());
    }

    fn decimal(&mut self, name: &'static str, value: &str) {
        self.nested(name, || value.parse::<f64>().ok().into());
    }

    fn flag(&mut self, name: &'static str, value: bool) {
        self.nested(name, || value.into());
    }

    fn grid(&mut self, name: &'static str, grid: &Grid) {
        self.0.push((name, FieldValue::Grid(grid.clone())));
    }

    fn rules(&mut self, name: &'static str, rules: &[String]) {
        self.nested(name, || rules.into());
    }

    fn nested(&mut self, name: &'static str, value: impl FnOnce() -> Value) {
        self.0.push((name, FieldValue::Other(value())));
    }
}

impl Results for Gathered {
    const IS_DETAILED: bool = true;

    fn begin(&mut self, _: usize, _: u64) {}
}

fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) if number.is_u64() => number.as_u64().into_bound_py_any(py),
        Value::Number(number) => number.as_f64().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            PyList::new(py, items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?)?
                .into_bound_py_any(py)
        }
        Value::Object(members) => {
            let dict = PyDict::new(py);
            members.iter().try_for_each(|(name, member)| dict.set_item(name, to_python(py, member)?))?;
            Ok(dict.into_any())
        }
    }
}

/// As [`grid::record_of`], and also for a `Record`.
pub fn record_of(puzzle: &Bound<'_, PyAny>, options: &Options) -> PyResult<Record> {
    let Ok(record) = puzzle.cast::<PyRecord>() else { return grid::record_of(puzzle, options) };
    match (&record.get().0, record.get().0.error()) {
        (_, Some(error)) => Err(read_error(error)),
        (record, _) if record.puzzle().is_none() => {
            Err(read_error(format!("it is the word `{}`", record.status_in_place())))
        }
        (record, _) => Ok(record.clone()),
    }
}

/// What a player or a model has filled in.
#[derive(Clone)]
pub enum Attempt {
    /// Free text, in which the grid is yet to be found.
    Reply(String),
    Given(Record),
}

impl Attempt {
    /// One that makes no grid is a wrong attempt, and no error.
    pub fn of(attempt: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = attempt.cast::<PyString>() {
            return Ok(Self::Reply(text.to_string_lossy().into_owned()));
        }
        match record_of(attempt, &Options::default()) {
            Err(error) if error.is_instance_of::<ReadError>(attempt.py()) => Ok(Self::NONE),
            record => record.map(Self::Given),
        }
    }

    pub const NONE: Self = Self::Reply(String::new());

    pub fn give_to(&self, record: &mut Record) {
        match self {
            Self::Reply(text) => record.read_attempt(text),
            Self::Given(attempt) => record.take_attempt(attempt),
        }
    }
}

#[pyfunction]
pub fn one<'py>(
    job: &Job,
    puzzle: &Bound<'py, PyAny>,
    attempt: Option<&Bound<'py, PyAny>>,
    settings: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, Settings { options, solver }) = (puzzle.py(), Settings::of(Some(settings))?);
    let (mut record, attempt) = (record_of(puzzle, &options)?, attempt.map(Attempt::of).transpose()?);
    let mut gathered = Gathered(Vec::with_capacity(8));
    detached(py, || {
        attempt.iter().for_each(|attempt| attempt.give_to(&mut record));
        job.run(Work { solver, records: &[record], numbers: &[1], outcomes: &mut Vec::new() }, &mut gathered)
    })??;
    let fields = PyDict::new(py);
    for (name, field) in gathered.0 {
        match field {
            FieldValue::Grid(grid) => fields.set_item(name, PyGrid(grid))?,
            FieldValue::Other(value) => fields.set_item(name, to_python(py, &value)?)?,
        }
    }
    Ok(fields)
}
