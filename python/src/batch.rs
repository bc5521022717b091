//! A job on many puzzles, in chunks over threads. No thread outlives its call, so a process may fork at any other time.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::generate::Generator;
use ninefold::read::{Options, Record};
use ninefold::{Grid, Outcome, Status, report};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyString};

use crate::columns::{Column, ColumnTarget, Writer};
use crate::grid::{blank_grid, shape_of};
use crate::interrupt::{check_signals, detached, is_interrupted};
use crate::jobs::{Job, Work};
use crate::settings::{GaveUpError, PyRecipe, ReadError, Settings, bad_value};
use crate::single::{Attempt, record_of};

/// A chunk grows from a few rows to this many, for as long as it takes less than this time.
const MOST_ROWS: usize = 4096;
const CHUNK_TIME: Duration = Duration::from_millis(50);

/// A batch that takes less time than this is not worth a second thread.
const TIME_ALONE: Duration = Duration::from_micros(200);

/// Grids as Python hands them over.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Items(Bound<'py, PyList>),
    /// The bytes of an array of little-endian integers, how many each integer has, and the cells of a grid.
    Array(PyReadonlyArray1<'py, u8>, usize, usize),
}

/// The rows of a batch in a form that needs no GIL.
enum DetachedRows<'a> {
    Items(Vec<BatchItem<'a>>),
    Array { bytes: &'a [u8], number_bytes: usize, blank: Grid },
}

enum BatchItem<'a> {
    Text(&'a str),
    Other(Box<Result<Record, String>>),
}

impl<'a> DetachedRows<'a> {
    fn of(given: &'a Given<'_>, items: &'a [Bound<'_, PyAny>], options: &Options) -> PyResult<Self> {
        let item = |item: &'a Bound<'_, PyAny>| {
            if let Some(text) = item.cast::<PyString>().ok().and_then(|text| text.to_str().ok()) {
                return Ok(BatchItem::Text(text));
            }
            let (py, is_missing) = (item.py(), item.is_none() || item.is_instance_of::<PyFloat>());
            Ok(BatchItem::Other(Box::new(match record_of(item, options) {
                _ if is_missing => Err("this row is empty".to_owned()),
                Err(error) if error.is_instance_of::<ReadError>(py) || error.is_instance_of::<PyTypeError>(py) => {
                    Err(error.value(py).to_string())
                }
                record => Ok(record?),
            })))
        };
        match *given {
            Given::Items(_) => items.iter().map(item).collect::<PyResult<_>>().map(Self::Items),
            Given::Array(ref array, number_bytes, cells) => Ok(Self::Array {
                bytes: array.as_slice()?,
                number_bytes,
                blank: blank_grid(shape_of(cells, options)?, options)?,
            }),
        }
    }

    /// `values` is scratch. The values are copied before they are checked, since another thread may change the array.
    #[inline(always)]
    fn record(&self, row: usize, options: &Options, values: &mut Vec<u8>) -> Result<Record, String> {
        match self {
            Self::Items(items) => match &items[row] {
                BatchItem::Text(text) => Record::from_text(text, options).map_err(|error| error.to_string()),
                BatchItem::Other(record) => (**record).clone(),
            },
            Self::Array { bytes, number_bytes, blank } => {
                let row = &bytes[row * number_bytes * blank.values().len()..][..number_bytes * blank.values().len()];
                values.clear();
                match number_bytes {
                    1 => values.extend_from_slice(row),
                    2 => narrow::<2>(row, values),
                    4 => narrow::<4>(row, values),
                    _ => narrow::<8>(row, values),
                }
                blank
                    .filled_with(values)
                    .map(Record::from)
                    .map_err(|_| format!("a value is not from 0 to {}", blank.shape().size()))
            }
        }
    }

    fn attempt(&self, row: usize, values: &mut Vec<u8>) -> Attempt {
        if let Self::Items(items) = self
            && let BatchItem::Text(text) = items[row]
        {
            return Attempt::Reply(text.to_owned());
        }
        self.record(row, &Options::default(), values).map_or(Attempt::NONE, Attempt::Given)
    }
}

/// Any integer that is negative or large becomes 255.
fn narrow<const N: usize>(integers: &[u8], values: &mut Vec<u8>) {
    let narrowed = |integer: &[u8; N]| {
        let mut wide = [0; 8];
        wide[..N].copy_from_slice(integer);
        u64::from_le_bytes(wide).min(255) as u8
    };
    values.extend(integers.as_chunks().0.iter().map(narrowed));
}

/// Has `work` fill in each chunk of the inputs, which take `copies` rows each. Each thread has its own `BatchBuffers`. Gives the
/// texts that the columns have by number.
fn in_chunks<BatchBuffers: Default>(
    py: Python<'_>,
    targets: &mut [ColumnTarget<'_>],
    [inputs, copies, threads]: [usize; 3],
    work: impl Fn(Range<usize>, &mut Writer<'_>, &mut BatchBuffers) -> PyResult<()> + Sync,
) -> PyResult<Vec<String>> {
    let (texts, count) = (Mutex::new(Vec::new()), targets.len());
    let columns = targets.iter_mut().map(|target| Column::of(target, inputs * copies)).collect::<PyResult<Vec<_>>>()?;
    let left = Mutex::new((0..inputs, columns));
    let lock = || left.lock().unwrap_or_else(PoisonError::into_inner);
    let worker = |after_chunk: &mut dyn FnMut()| {
        let (mut writer, mut memory, mut wanted) = (Writer::new(&texts, count), BatchBuffers::default(), 1);
        loop {
            let chunk = {
                let (left, columns) = &mut *lock();
                let chunk =
                    left.start..left.start + wanted.min(left.len().div_ceil(threads).max(wanted / 8)).min(left.len());
                writer.columns =
                    columns.iter_mut().map(|column| column.split_off_first(chunk.len() * copies)).collect();
                left.start = chunk.end;
                chunk
            };
            if chunk.is_empty() || is_interrupted() {
                return Ok(());
            }
            let start = Instant::now();
            // After an error, no thread takes another chunk.
            work(chunk, &mut writer, &mut memory).and_then(|()| writer.flush()).inspect_err(|_| lock().0 = 0..0)?;
            wanted = if start.elapsed() < CHUNK_TIME { 8 * wanted } else { wanted / 2 }.clamp(1, MOST_ROWS);
            after_chunk();
        }
    };
    let run = || {
        let (start, caller) = (Instant::now(), thread::current());
        let helper = || {
            let done = worker(&mut || ());
            caller.unpark();
            done
        };
        thread::scope(|scope| {
            let (mut helpers, mut is_alone) = (Vec::new(), true);
            let own = worker(&mut || {
                check_signals();
                if start.elapsed() > TIME_ALONE && std::mem::take(&mut is_alone) {
                    // If the system has no thread to give, the ones already running do the work.
                    helpers.extend(
                        (1..threads.min(lock().0.len()))
                            .flat_map(|_| thread::Builder::new().spawn_scoped(scope, helper)),
                    );
                }
            });
            // Only this thread can notice Ctrl-C, so it must not block.
            while helpers.iter().any(|helper| !helper.is_finished()) {
                thread::park_timeout(Duration::from_millis(1));
                check_signals();
            }
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.fold(own, PyResult::and)
        })
    };
    detached(py, run)??;
    Ok(std::mem::take(&mut *texts.lock().unwrap_or_else(PoisonError::into_inner)))
}

#[derive(Default)]
struct BatchBuffers {
    records: Vec<Record>,
    numbers: Vec<u64>,
    outcomes: Vec<Outcome>,
    values: Vec<u8>,
}

fn items_of<'py>(given: &Given<'py>) -> Vec<Bound<'py, PyAny>> {
    if let Given::Items(items) = given { items.iter().collect() } else { Vec::new() }
}

#[pyfunction]
pub fn many(
    job: &Job,
    grids: (Given<'_>, Option<Given<'_>>),
    mut targets: Vec<ColumnTarget<'_>>,
    inputs: usize,
    threads: usize,
    settings: &Bound<'_, PyDict>,
) -> PyResult<Vec<String>> {
    let ((puzzles, attempts), Settings { mut options, solver }) = (&grids, Settings::of(Some(settings))?);
    options.skip_fields = true;
    let (puzzle_items, attempt_items) = (items_of(puzzles), attempts.iter().flat_map(items_of).collect::<Vec<_>>());
    let puzzles = DetachedRows::of(puzzles, &puzzle_items, &options)?;
    let attempts =
        attempts.as_ref().map(|given| DetachedRows::of(given, &attempt_items, &Options::default())).transpose()?;
    let copies = job.copies() as usize;
    in_chunks(settings.py(), &mut targets, [inputs, copies, threads], |chunk, writer, memory: &mut BatchBuffers| {
        let BatchBuffers { records, numbers, outcomes, values } = memory;
        records.clear();
        numbers.clear();
        writer.rows.clear();
        for (row, input) in (0..).step_by(copies).zip(chunk) {
            match puzzles.record(input, &options, values) {
                Ok(record) => {
                    records.push(record);
                    attempts
                        .iter()
                        .zip(records.last_mut())
                        .for_each(|(attempts, record)| attempts.attempt(input, values).give_to(record));
                    numbers.push(input as u64 + 1);
                    writer.rows.push(row);
                }
                Err(message) => {
                    for row in row..row + copies {
                        writer.go_to(row);
                        report::plain(writer, None, Status::Unreadable, Some(&message));
                    }
                }
            }
        }
        job.run(Work { solver, records, numbers, outcomes }, writer)
    })
}

#[pyfunction]
pub fn generate_many(
    recipe: &Bound<'_, PyRecipe>,
    seed: u64,
    skip: u64,
    mut targets: Vec<ColumnTarget<'_>>,
    count: usize,
    threads: usize,
) -> PyResult<Vec<String>> {
    let own = recipe.get();
    let generator = Generator::new(own.recipe.clone(), seed, own.solver)
        .map_err(|error| bad_value("no puzzle can meet this", error))?;
    let generator = own.attempts.into_iter().fold(generator, Generator::attempts);
    let first =
        skip.checked_add(count as u64 + 1).map(|_| skip + 1).ok_or_else(|| bad_value("skip", "it is too large"))?;
    in_chunks(recipe.py(), &mut targets, [count, 1, threads], |chunk, writer, (): &mut ()| {
        let indices = first + chunk.start as u64..first + chunk.end as u64;
        let write = |generated: ninefold::generate::Generated| {
            writer.go_to((generated.index - indices.start) as usize);
            report::generated(writer, &generated, seed);
        };
        generator
            .generate(indices.clone(), write, |_| check_signals())
            .map_err(|error| GaveUpError::new_err(error.to_string()))
    })
}
