//! Givens that are listed by row, column and value.

use crate::grid::{Grid, Shape};
use crate::read::cells::{self, NUMBER};
use crate::read::error::Fault;
use crate::read::hints::Hints;
use crate::read::line::{self, Line};

#[derive(Clone, Copy)]
pub struct Triple {
    pub row: usize,
    pub column: usize,
    pub value: usize,
    /// Where it stands in the input.
    pub offset: usize,
}

/// A 4x4 puzzle has no fewer.
pub const FEWEST: usize = 4;

/// Whether a line is three numbers that a grid could have.
pub fn is_like_one(line: &Line<'_>) -> bool {
    let mut numbers = line::words(&line.text, line::is_spacing).map(|word| line::number(&line.text[word]));
    numbers.clone().count() == 3 && numbers.all(|number| number.is_some_and(|number| number <= Shape::MAX_SIZE))
}

/// The grid, or the place and cause of a fault. They count from 0 if any row or column is 0.
pub fn read(triples: &[Triple], size: Option<usize>, hints: &Hints) -> Result<Grid, Fault> {
    let origin = usize::from(triples.iter().all(|triple| triple.row > 0 && triple.column > 0));
    let reach = |triple: &Triple| (triple.row.max(triple.column).saturating_add(1) - origin).max(triple.value);
    let highest = triples.iter().map(reach).max().unwrap_or(0);
    // One stray number is a typo, and no sign of a larger grid.
    let holds = |&size: &usize| triples.iter().filter(|triple| reach(triple) > size).count() <= usize::from(size >= 9);
    let usual = [4, 6, 9, 12, 16, 25].into_iter().find(holds).unwrap_or(9);
    let named = size.or(hints.named_size()).filter(|&size| Shape::for_regions(size).is_some());
    // A rarer size is taken only if they reach just that far, and do not clash in its boxes.
    let rare = (named.is_none() && highest < usual && Shape::of_size(highest).is_some())
        .then(|| read(triples, Some(highest), hints));
    if let Some(Ok(grid)) = rare
        && !grid.shape().has_clash(grid.values())
    {
        return Ok(grid);
    }
    let size = named.unwrap_or(usual);
    if let Some(stray) = triples.iter().find(|triple| reach(triple) > size) {
        return Err((
            stray.offset,
            format!("a row, column and value may be at most {size}, and these reach {highest}"),
        ));
    }
    let mut codes = vec![cells::EMPTY; size * size];
    for &Triple { row, column, value, offset } in triples {
        let cell = &mut codes[(row - origin) * size + column - origin];
        if *cell != cells::EMPTY {
            return Err((offset, format!("row {row}, column {column} is listed twice")));
        }
        *cell = [b'.', b'0' + value as u8, NUMBER + value as u8][usize::from(value > 0) + usize::from(value > 9)];
    }
    let hints = Hints { symbols: None, last: None, ..*hints };
    cells::read(&codes, None, &hints).map_err(|flaw| (triples[0].offset, flaw.cause(b"", 0)))
}
