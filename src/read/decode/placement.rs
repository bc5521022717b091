//! Where grids of one size can lie along one axis of a table: among its rows, or among its columns.

use smallvec::{SmallVec, smallvec};

/// What a row or a column has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineContent {
    Written,
    /// Nothing: it is a margin, a spacer, or a line of blanks.
    Empty,
    /// What may be labels or a border, and may be cells.
    Optional,
}

/// The rows or the columns of one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSpan {
    pub start: usize,
    /// The lines between two spacers, if spacers part its boxes.
    pub band: Option<usize>,
}

impl GridSpan {
    /// The table's line for one of the grid's.
    pub fn line(self, index: usize) -> usize {
        self.start + index + self.band.map_or(0, |band| index / band)
    }

    fn end(self, size: usize) -> usize {
        self.line(size - 1) + 1
    }
}

/// The places where one grid may lie. There are several where an edge of it is empty.
pub type PossibleSpans = SmallVec<[GridSpan; 2]>;

/// The grids that take up all that is written along an axis, or nothing if it does not divide into grids.
pub fn grids(axis: &[LineContent], size: usize) -> Option<Vec<PossibleSpans>> {
    let tiles = |start: usize, period: usize| {
        (start..(axis.len() + 1).saturating_sub(size))
            .step_by(period)
            .map(|start| smallvec![GridSpan { start, band: None }])
    };
    if axis.len() == size {
        return Some(tiles(0, size).collect());
    }
    let is_period = |&(period, start): &(usize, usize)| {
        let is_outside = |line: usize| line < start || (line - start) % period >= size;
        let last = axis.len().saturating_sub(start) % period;
        axis.len() >= period + size + start
            && (last >= size || !axis[axis.len() - last..].contains(&LineContent::Written))
            && (0..axis.len()).all(|line| !is_outside(line) || axis[line] != LineContent::Written)
    };
    let mut periods = (1..=3).flat_map(|gap| (0..=gap).map(move |start| (size + gap, start))).filter(is_period);
    match (periods.next(), periods.next()) {
        (Some((period, start)), None) => Some(tiles(start, period).collect()),
        _ => one_by_one(axis, size).or_else(|| axis.len().is_multiple_of(size).then(|| tiles(0, size).collect())),
    }
}

/// Finds each grid from its first written line, with something unwritten after it.
fn one_by_one(axis: &[LineContent], size: usize) -> Option<Vec<PossibleSpans>> {
    let is_written = |line: usize| axis.get(line) == Some(&LineContent::Written);
    let (mut grids, mut free) = (Vec::new(), 0);
    while let Some(first) = (free..axis.len()).find(|&line| is_written(line)) {
        let bands = [None].into_iter().chain((2..size).filter(|&band| size.is_multiple_of(band)).map(Some));
        let spans = bands.flat_map(|band| {
            (first.saturating_sub(size / 2).max(free)..=first).map(move |start| GridSpan { start, band })
        });
        let written = |span: GridSpan| (0..size).filter(|&index| is_written(span.line(index))).count();
        let fits = |&span: &GridSpan| {
            let end = span.end(size);
            end <= axis.len()
                && !is_written(end)
                && (span.start..end).filter(|&line| is_written(line)).count() == written(span)
        };
        let mut choices: PossibleSpans = spans.filter(fits).collect();
        let most = choices.iter().map(|&span| written(span)).max()?;
        choices.retain(|span| written(*span) == most);
        // Spacers that are all empty and a grid that is written to both its edges are no accident.
        let is_tight = |span: &GridSpan| is_written(span.start) && is_written(span.end(size) - 1);
        if let Some(&tight) = choices.iter().find(|span| is_tight(span)) {
            choices = smallvec![tight];
        } else if choices.iter().any(|span| span.band.is_none()) {
            choices.retain(|span| span.band.is_none());
        }
        free = (first..choices[0].end(size)).rfind(|&line| is_written(line))? + 1;
        grids.push(choices);
    }
    Some(grids).filter(|grids| !grids.is_empty())
}
