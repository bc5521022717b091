//! The limits that keep memory and time bounded on any input. docs/input.md states them.

/// A line of plain text, or a row of CSV.
pub const LINE: usize = 1 << 20;

/// What is read whole: one record of JSON or XML, a page of HTML, or a workbook, packed or not.
pub const DOCUMENT: usize = 64 << 20;

/// An image or a PDF file, as it is stored.
pub const PICTURE: usize = 128 << 20;

/// Text with no record in it. This is what stops a small archive that unpacks to gigabytes of nothing.
pub const TEXT_WITHOUT_RECORD: usize = DOCUMENT + LINE;

/// How many times its size packed data may unpack to, beyond one document. Lists of puzzles come to about five.
pub const UNPACKING: u64 = 500;

/// A zip archive, as it is packed.
pub const ARCHIVE: u64 = 4 << 30;

/// The files in a zip archive.
pub const ARCHIVE_MEMBERS: usize = 100_000;

/// Archives within archives, as a gzip file in a zip is two.
pub const PACKINGS: usize = 3;

/// The items of one JSON list or object that is read whole, and the cells of one workbook or page.
pub const VALUES: usize = 1_000_000;

pub const SHEETS: usize = 1000;

/// Brackets within brackets, and elements within elements.
pub const NESTING: usize = 64;

pub fn too_large(what: &str, bytes: usize) -> String {
    format!("{what} may have at most {} MiB", bytes >> 20)
}

pub fn too_many(what: &str, parts: &str) -> String {
    format!("{what} may have at most {} million {parts}", VALUES / 1_000_000)
}

pub fn too_deep(what: &str) -> String {
    format!("{what} may be nested at most {NESTING} levels deep")
}

pub fn unpacks_too_far() -> String {
    format!(
        "packed data may unpack to at most {} MiB and {UNPACKING} times its size; the rest is not read",
        DOCUMENT >> 20
    )
}
