//! Seeded properties of the reader. The writers here share no code with it.

mod attempts;
mod classic;
mod excerpts;
mod extras;
mod forms;
mod limits;
mod marks;
mod programs;
mod quirks;
mod setters;
mod sizes;
mod streams;
mod variants;
mod workbooks;

use super::{Content, Options, ReadError, Reader, Record};
use crate::grid::Grid;

/// A line of cells, a status word or an error message.
fn spell(read: &Result<Record, ReadError>) -> String {
    match read.as_ref().map(Record::content) {
        Ok(Content::Puzzle(puzzle)) => puzzle.to_string(),
        Ok(Content::Status(status)) => status.to_string(),
        Ok(Content::Unreadable(error)) => error.to_string(),
        Err(error) => format!("failed: {error}"),
    }
}

fn records(text: &[u8], options: Options) -> Vec<Result<Record, ReadError>> {
    Reader::new(text, options).with_readiness(|_| true).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    records(text.as_ref(), Options { skip_fields: true, ..Options::default() }).iter().map(spell).collect()
}

fn rows(puzzle: &Grid, blank: &str) -> Vec<Vec<String>> {
    let spell = |&value: &u8| if value == 0 { blank.to_owned() } else { puzzle.symbol(value).to_string() };
    puzzle.values().chunks(puzzle.shape().size()).map(|row| row.iter().map(spell).collect()).collect()
}
