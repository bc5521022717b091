//! The native part of the Python package. It converts types, and leaves all the work to the library.

mod batch;
mod columns;
mod grid;
mod interrupt;
mod jobs;
mod records;
mod settings;
mod single;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::{generate_many, many};
    #[pymodule_export]
    use super::grid::PyGrid;
    #[pymodule_export]
    use super::jobs::Job;
    #[pymodule_export]
    use super::records::{PyReader, PyRecord};
    #[pymodule_export]
    use super::settings::{GaveUpError, PyRecipe, ReadError};
    #[pymodule_export]
    use super::single::one;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
