//! Rows whose blanks are spaces, so that a cell is known only by its place between two bars.

use std::ops::Range;

use crate::grid::Shape;
use crate::read::syntax::characters::{self, BAR, SPACE, is};

/// The columns of text that the stacks of boxes take.
struct StackColumns {
    /// The column just after the bar that is before each, or would be. The first may lie left of the text.
    starts: Vec<isize>,
    length: usize,
}

fn bars_of(row: &[u8]) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&column| is(row[column], BAR))
}

impl StackColumns {
    /// Nothing unless all rows have their bars in the same columns.
    fn of(rows: &[&[u8]]) -> Option<Self> {
        let bars: Vec<usize> = bars_of(rows.first()?).collect();
        let (&first, &last) = bars.first().zip(bars.last())?;
        if !rows.iter().all(|row| bars_of(row).eq(bars.iter().copied())) {
            return None;
        }
        let is_padded = || rows.iter().all(|row| row[first.saturating_sub(1)] == b' ');
        let widest = bars.windows(2).map(|pair| pair[1] - pair[0] - 1).max();
        let length = widest.unwrap_or_else(|| first + usize::from(is_padded()));
        let has_right_edge = bars.len() > 2 && rows.iter().all(|row| row.trim_ascii_end().len() == last + 1);
        let is_margin = |row: &&[u8]| row[..first].trim_ascii().len() <= if first < 5 { 2 } else { 0 };
        let has_left_edge = has_right_edge && (first * 2 < length || rows.iter().all(is_margin));
        let before_first = (!has_left_edge).then_some(first as isize - length as isize);
        let inner = bars[..bars.len() - usize::from(has_right_edge)].iter().map(|&bar| bar as isize + 1);
        Some(Self { starts: before_first.into_iter().chain(inner).collect(), length })
    }

    /// The column of the grid that these columns of text lie in.
    fn column(&self, cell: &Range<usize>, per_stack: usize) -> Option<usize> {
        let stack = self.starts.iter().rposition(|&start| start <= cell.start as isize)?;
        let end = (cell.end as isize - self.starts[stack]) as usize;
        let within = (2 * end - 1) * per_stack / (2 * self.length);
        (within < per_stack).then_some(stack * per_stack + within)
    }
}

/// The size of the grid, and the columns of each cell in its row. Nothing unless all rows agree on those places.
pub fn places(rows: &[&[u8]]) -> Option<(usize, Vec<Range<usize>>)> {
    let stacks = StackColumns::of(rows)?;
    let is_classic = rows.len() > Shape::MAX_SIZE || stacks.starts.len() == 3 && matches!(rows.len(), 7..=11 | 18);
    let size = if is_classic { 9 } else { rows.len() };
    let per_stack = size / stacks.starts.len();
    if per_stack < 2 || per_stack * stacks.starts.len() != size || stacks.length < per_stack {
        return None;
    }
    let is_unspaced = stacks.length < 2 * per_stack - 1;
    let (mut places, mut ends) = (vec![0..0; rows.len() * size], vec![None; size]);
    for (row, text) in places.chunks_mut(size).zip(rows) {
        let words = characters::words(text, |byte| is(byte, SPACE | BAR))
            .filter(|word| word.start as isize >= stacks.starts[0]);
        let cells: Vec<Range<usize>> =
            if is_unspaced { words.flatten().map(|at| at..at + 1).collect() } else { words.collect() };
        for cell in cells {
            let column = stacks.column(&cell, per_stack)?;
            if *ends[column].get_or_insert(cell.end) != cell.end || !row[column].is_empty() {
                return None;
            }
            row[column] = cell;
        }
    }
    ends.chunks(per_stack).all(is_evenly_spaced).then_some((size, places))
}

/// Whether the columns of a stack that have a cell lie at equal steps. They do not if the size is misjudged.
fn is_evenly_spaced(ends: &[Option<usize>]) -> bool {
    let mut known = ends.iter().enumerate().filter_map(|(column, end)| Some((column, (*end)?)));
    let Some((first, start)) = known.next() else { return true };
    known.all(|(column, end)| (end - start).is_multiple_of(column - first))
}
