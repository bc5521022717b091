//! Whether text reads back as the puzzle that it was written for.

use ninefold::Grid;
use ninefold::read::{Options, Reader};

/// Whether a text has so many records, of which the last is this puzzle. `options` are the flags that the user gave.
pub fn reads_back(text: &[u8], records: usize, puzzle: &Grid, options: &Options) -> bool {
    let read: Vec<_> = Reader::new(text, options.clone()).with_readiness(|_| true).collect();
    let is_same = |other: &Grid| {
        (other.shape(), other.symbols()) == (puzzle.shape(), puzzle.symbols())
            && other.to_string() == puzzle.to_string()
    };
    read.len() == records && matches!(read.last(), Some(Ok(record)) if record.puzzle().is_some_and(is_same))
}
