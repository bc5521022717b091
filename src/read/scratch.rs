//! What is slow to make, and so is kept from one chunk to the next.

use super::error::ReadError;
use super::record::Record;
use crate::grid::{Grid, Shape};

type Attempt = Box<Result<Grid, ReadError>>;

#[derive(Default)]
pub struct Scratch {
    /// A parser for a header's delimiter.
    pub csv: Option<(u8, Box<csv_core::Reader>)>,
    /// Those of records that are done with, each a plain 9x9 grid. To allocate one takes as long as to judge it.
    attempts: Vec<Attempt>,
}

impl Scratch {
    /// Takes the attempts of records that are about to be dropped, in place of those it has left.
    pub fn reclaim(&mut self, records: &mut [Record]) {
        self.attempts.clear();
        let attempts = records.iter_mut().filter_map(|record| record.attempt.take());
        self.attempts.extend(attempts.filter(|attempt| attempt.as_ref().as_ref().is_ok_and(Grid::is_plain)));
    }

    /// A plain 9x9 grid with any values.
    #[inline]
    pub fn attempt(&mut self) -> Attempt {
        self.attempts.pop().unwrap_or_else(|| Box::new(Ok(Grid::empty(Shape::CLASSIC))))
    }
}
