//! Keyword arguments as the library's settings, and its errors as exceptions.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use ninefold::generate::{Pattern, Recipe, Symmetry};
use ninefold::logic::Level;
use ninefold::read::Options;
use ninefold::{Shape, Solver};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::interrupt::is_interrupted;

pyo3::create_exception!(ninefold, ReadError, PyValueError, "What was given is no puzzle.");
pyo3::create_exception!(ninefold, GaveUpError, PyRuntimeError, "No puzzle was found that meets all that was asked.");

pub fn read_error(error: impl Display) -> PyErr {
    ReadError::new_err(error.to_string())
}

pub fn bad_value(name: &str, error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {error}"))
}

fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| bad_value(name, error))
}

/// One of some choices, by its name.
pub fn chosen<T: Copy>(
    name: &str,
    text: &str,
    choices: impl IntoIterator<Item = (&'static str, T)> + Clone,
) -> PyResult<T> {
    let names = || ninefold::prose::list(choices.clone().into_iter().map(|(name, _)| format!("'{name}'")), "or");
    let found = choices.clone().into_iter().find(|(name, _)| *name == text);
    found.map(|(_, choice)| choice).ok_or_else(|| bad_value(name, format!("expected {}", names())))
}

/// A string, or a sequence of them.
fn texts(value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    value.extract().map(|text| vec![text]).or_else(|_| value.extract())
}

/// One value, or a pair of the lowest and the highest.
fn range<T: FromStr<Err: Display>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<RangeInclusive<T>> {
    let (low, high) = value.extract().unwrap_or_else(|_| (value.clone(), value.clone()));
    let end = |end: Bound<'_, PyAny>| parsed(name, end.str()?.to_str()?);
    Ok(end(low)?..=end(high)?)
}

/// Calls `take` with each argument that is not `None`. That says whether it knows the name.
fn for_each(
    arguments: &Bound<'_, PyDict>,
    mut take: impl FnMut(&str, &Bound<'_, PyAny>) -> PyResult<bool>,
) -> PyResult<()> {
    for (name, value) in arguments.iter().filter(|(_, value)| !value.is_none()) {
        let name: &str = name.extract()?;
        let is_wrong_type = |error: &PyErr| error.is_instance_of::<PyTypeError>(value.py());
        match take(name, &value) {
            Ok(true) => {}
            Ok(false) => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
            Err(error) if is_wrong_type(&error) => {
                return Err(PyTypeError::new_err(format!("{name}: {}", error.value(value.py()))));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// How puzzles are read and searched.
pub struct Settings {
    pub options: Options,
    pub solver: Solver,
}

impl Settings {
    pub fn of(arguments: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut own = Self { options: Options::default(), solver: Solver::new().interrupt(is_interrupted) };
        arguments.map_or(Ok(()), |arguments| for_each(arguments, |name, value| own.take(name, value)))?;
        Ok(own)
    }

    fn take(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        match name {
            "box" => {
                let text = value.extract().map(|(height, width): (u8, u8)| format!("{height}x{width}"));
                self.options.shape = Some(parsed(name, &text.or_else(|_| value.extract())?)?);
            }
            "symbols" => self.options.symbols = Some(parsed(name, value.extract()?)?),
            "rules" => texts(value)?
                .iter()
                .try_for_each(|list| self.options.add_rules(list))
                .map_err(|error| bad_value(name, error))?,
            "field" => self.options.field = Some(value.extract()?),
            "encoding" => self.options.encoding = Some(parsed(name, value.extract()?)?),
            "lines" => self.options.by_line = value.extract()?,
            "timeout" => {
                let time = Duration::try_from_secs_f64(value.extract()?).ok().filter(|time| !time.is_zero());
                self.solver =
                    self.solver.timeout(Some(time.ok_or_else(|| bad_value(name, "expected seconds above 0"))?));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// What to generate.
#[pyclass(frozen, name = "Recipe", module = "ninefold._native")]
pub struct PyRecipe {
    pub recipe: Recipe,
    pub solver: Solver,
    pub attempts: Option<u64>,
}

#[pymethods]
impl PyRecipe {
    #[new]
    fn new(arguments: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (mut recipe, mut settings, mut size, mut attempts) = (Recipe::default(), Settings::of(None)?, None, None);
        for_each(arguments, |name, value| {
            match name {
                "size" => size = Some(value.extract()?),
                "attempts" => attempts = Some(value.extract()?),
                "solved" => recipe.solved = value.extract()?,
                "clues" => recipe.clues = Some(range(name, value)?),
                "rating" => recipe.rating = Some(range(name, value)?),
                "difficulty" => {
                    let level = |text: &String| chosen(name, text, Level::ALL.iter().map(|&own| (own.name(), own)));
                    recipe.levels_in_turn = texts(value)?.iter().map(level).collect::<PyResult<_>>()?
                }
                "pattern" => recipe.pattern = Some(parsed(name, value.extract()?)?),
                "hardest" => recipe.hardest = Some(parsed(name, value.extract()?)?),
                "needs" => {
                    recipe.needs = texts(value)?.iter().map(|text| parsed(name, text)).collect::<PyResult<_>>()?
                }
                "symmetry" => {
                    recipe.symmetry =
                        chosen(name, value.extract()?, Symmetry::ALL.iter().map(|&own| (own.name(), own)))?
                }
                "rules" => texts(value)?
                    .iter()
                    .try_for_each(|list| recipe.add_rules(list))
                    .map_err(|error| bad_value(name, error))?,
                "box" | "symbols" | "timeout" => return settings.take(name, value),
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        let Options { shape, symbols, .. } = settings.options;
        let size = size.or(shape.map(Shape::size)).or(symbols.map(|symbols| symbols.size()));
        let size = size.or(recipe.pattern.as_ref().map(Pattern::size)).unwrap_or(9);
        let fitting = shape.or(recipe.shape_of_size(size)).filter(|shape| shape.size() == size);
        let sizes = "expected from 4 to 25, and that of any box; a prime needs rules='jigsaw'";
        (recipe.shape, recipe.symbols) = (fitting.ok_or_else(|| bad_value("size", sizes))?, symbols);
        Ok(Self { recipe, solver: settings.solver, attempts })
    }

    /// The cells of a puzzle, if an array can hold all that there is to it.
    #[getter]
    fn cells(&self) -> Option<usize> {
        let Recipe { shape, killer, jigsaw, rules, .. } = &self.recipe;
        (!killer && !jigsaw && rules.is_empty()).then(|| shape.cell_count())
    }
}
