//! The boxes and symbols that a puzzle states for itself: `box: 3x2 symbols: ABCDEF`.

use std::ops::Range;

use crate::grid::{Shape, Symbols};
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::syntax::characters;

#[derive(Clone, Debug)]
pub struct StatedLayout {
    shape: Option<Shape>,
    symbols: Option<Symbols>,
    /// Where it stands in its line.
    pub columns: Range<usize>,
}

impl StatedLayout {
    /// Nothing if the line states neither.
    pub fn find(line: &[u8]) -> Option<Self> {
        memchr::memchr(b':', line)?;
        let words: Vec<Range<usize>> = characters::words(line, |byte| byte.is_ascii_whitespace()).collect();
        let (mut shape, mut symbols, mut columns) = (None, None, None::<Range<usize>>);
        for pair in words.windows(2) {
            let value = str::from_utf8(&line[pair[1].clone()]).unwrap_or_default();
            let is_stated = match &line[pair[0].clone()] {
                b"box:" => value.parse().map(|own| shape = Some(own)).is_ok(),
                b"symbols:" => value.parse().map(|own| symbols = Some(own)).is_ok(),
                _ => false,
            };
            if is_stated {
                columns.get_or_insert(pair[0].clone()).end = pair[1].end;
            }
        }
        Some(Self { shape, symbols, columns: columns? })
    }

    pub fn hints(&self, hints: Hints) -> Hints {
        Hints { shape: self.shape.or(hints.shape), symbols: self.symbols.or(hints.symbols), ..hints }
    }

    /// Refuses a record whose grid is of another size.
    pub fn lay_on(&self, record: &mut Record) {
        let Some(size) = record.puzzle().map(|puzzle| puzzle.shape().size()) else { return };
        record.extras().has_own_layout = true;
        if self.shape.is_some_and(|shape| shape.size() != size) {
            record.refuse(format!("its `box` is no box of this {size}x{size} grid"));
        } else if self.symbols.is_some_and(|symbols| symbols.size() != size) {
            record.refuse(format!("its `symbols` are not the {size} that this grid needs"));
        }
    }
}
