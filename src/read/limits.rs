//! The limits that keep memory and time bounded on any input. docs/input.md states them.

use super::error::ReadError;

/// A line of plain text, or a row of CSV.
pub const LINE: usize = 1 << 20;

/// The text or table of one element of XML or HTML.
pub const ELEMENT: usize = 8 << 20;

/// One JSON value that is not a list of records; also a workbook, packed or not.
pub const DOCUMENT: usize = 64 << 20;

/// Those of one HTML table.
pub const TABLE_CELLS: usize = 250_000;

/// The values in one JSON record, and the cells in one workbook.
pub const VALUES: usize = 1_000_000;

pub const SHEETS: usize = 1000;

/// Brackets within brackets, and tables within tables.
pub const NESTING: usize = 64;

pub fn too_large(what: &str, bytes: usize) -> String {
    format!("{what} may have at most {} MiB", bytes >> 20)
}

pub fn too_many(what: &str, parts: &str) -> String {
    format!("{what} may have at most {} million {parts}", VALUES / 1_000_000)
}

pub fn not_text() -> ReadError {
    ReadError::whole("this is binary data, not text")
}
