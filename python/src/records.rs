//! `ninefold.read`, and its records.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ninefold::Solver;
use ninefold::read::{Field, Reader, Record};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::grid::PyGrid;
use crate::settings::{Settings, read_error};

type ByteStream = Box<dyn Read + Send>;

/// One puzzle of a file, or something that was meant as one. Any function takes it in place of a puzzle.
#[pyclass(frozen, name = "Record", module = "ninefold")]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    /// The puzzle, or None if the record is damaged.
    #[getter]
    fn puzzle(&self) -> Option<PyGrid> {
        self.0.puzzle().cloned().map(PyGrid)
    }

    /// What the player of a saved game or a picture has filled in, in an otherwise empty grid.
    #[getter]
    fn entries(&self) -> Option<PyGrid> {
        self.0.entries().cloned().map(PyGrid)
    }

    /// Its columns or keys. Values from JSON keep their types, and all others are text.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let value = |field: &Field<'_>| {
            let text = PyString::new(py, field.text()).into_any();
            let parsed = field.is_json().then(|| py.import("json")?.call_method1("loads", (&text,)));
            parsed.and_then(Result::ok).unwrap_or(text)
        };
        let fields = PyDict::new(py);
        self.0.fields().try_for_each(|field| fields.set_item(field.name(), value(&field)))?;
        Ok(fields)
    }

    /// The line that it starts on, its row in a workbook or its page in a picture, counted from 1.
    #[getter]
    fn line(&self) -> u64 {
        self.0.line()
    }

    /// 'read', 'unreadable', or the status word that stood in place of a puzzle.
    #[getter]
    fn status(&self) -> &'static str {
        self.0.puzzle().map_or(self.0.status_in_place(), |_| ninefold::Status::Read).word()
    }

    /// Why it is unreadable.
    #[getter]
    fn message(&self) -> Option<String> {
        self.0.error().map(ToString::to_string)
    }

    fn __repr__(&self) -> String {
        let content = self.0.puzzle().map(ToString::to_string).or(self.message()).unwrap_or(self.status().to_owned());
        format!("<Record on line {}: {content}>", self.line())
    }
}

/// The records of a file, in order.
#[pyclass(frozen, name = "Reader", module = "ninefold._native")]
pub struct PyReader {
    name: String,
    /// With a second puzzle that the last record's line had.
    reader: Mutex<(Reader<ByteStream>, Option<Record>)>,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(source: &Bound<'_, PyAny>, settings: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (name, input): (String, ByteStream) = match source.cast::<PyBytes>() {
            Ok(bytes) => ("<bytes>".to_owned(), Box::new(Cursor::new(bytes.as_bytes().to_vec()))),
            Err(_) => {
                let path: PathBuf = source.extract()?;
                let named =
                    |error: std::io::Error| std::io::Error::new(error.kind(), format!("{}: {error}", path.display()));
                (path.display().to_string(), Box::new(File::open(&path).map_err(named)?))
            }
        };
        let reader = Reader::new(input, Settings::of(Some(settings))?.options).with_readiness(|_| true);
        Ok(Self { name, reader: Mutex::new((reader, None)) })
    }

    fn __iter__(own: Py<Self>) -> Py<Self> {
        own
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<PyRecord>> {
        let next = || {
            let (reader, left_out) = &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner);
            let mut next = left_out.take().map(Ok).or_else(|| reader.next())?;
            if let Ok(record) = &mut next {
                Solver::new().refuse_doubtful(std::slice::from_mut(record));
                *left_out = record.left_out().cloned().map(Record::from);
            }
            Some(next)
        };
        py.detach(next)
            .transpose()
            .map(|record| record.map(PyRecord))
            .map_err(|error| read_error(format!("{}: {error}", self.name)))
    }
}
