//! Where across a table its grids may lie: past labels, within margins, or side by side.

use super::block::Item;
use super::ruling::{Ruling, Table, Token};
use crate::grid::Shape;
use crate::read::cells::{self, EMPTY, TEXT};
use crate::read::titles::{self, Kind};

/// A proper puzzle has no more empty lines at an edge, and people leave no more between two grids.
pub const WIDEST_MARGIN: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Columns {
    pub size: usize,
    first: usize,
    /// From one grid's first column to the next one's.
    stride: usize,
    grids: usize,
}

impl Columns {
    pub fn exactly(size: usize) -> Self {
        Self { size, first: 0, stride: size, grids: 1 }
    }

    /// The first column of each grid.
    pub fn starts(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.grids).map(move |grid| self.first + grid * self.stride)
    }

    pub fn end(self) -> usize {
        self.first + (self.grids - 1) * self.stride + self.size
    }

    pub fn covers(self, column: usize) -> bool {
        (self.first..self.end()).contains(&column) && (column - self.first) % self.stride < self.size
    }

    pub fn is_exactly(self, width: usize) -> bool {
        self.first == 0 && self.grids == 1 && self.size == width
    }

    /// Whether no other place across the table is as natural.
    pub fn is_anchored(self, width: usize) -> bool {
        self.first == 0 || self.end() == width
    }
}

pub fn is_cell(token: &Token) -> bool {
    token.code != EMPTY && token.code != TEXT
}

/// Each way to lay grids across the table that leaves out no column of cells.
pub fn layouts(table: &Table, items: &[Item<'_>]) -> Vec<Columns> {
    let mut layouts = Vec::new();
    if let Ruling::Columns(_) = table.ruling {
        return vec![Columns::exactly(9)];
    }
    if !table.has_margins() {
        layouts.extend(Shape::of_size(table.width).map(|_| Columns::exactly(table.width)));
        layouts.extend(side_by_side(table, items));
        return layouts;
    }
    let rows = (0..items.len()).filter(|&item| items[item].kind == Kind::Row).map(|item| table.row(item));
    let rows: Vec<&[Token]> = rows
        .filter(|row| table.is_trimmed() || row.len() == table.width)
        .filter(|row| !is_ruler(row))
        .collect::<Vec<_>>();
    let is_used = |&column: &usize| rows.iter().any(|row| row.get(column).is_some_and(is_cell));
    let widest = rows.iter().map(|row| row.len()).max().unwrap_or(table.width);
    let used: Vec<usize> = (0..widest).filter(is_used).collect::<Vec<_>>();
    let room = widest + if table.is_trimmed() { WIDEST_MARGIN } else { 0 };
    for size in (4..=Shape::MAX_SIZE.min(room)).filter(|&size| Shape::of_size(size).is_some()) {
        let (Some(&left), Some(&right)) = (used.first(), used.last()) else { break };
        for first in left.saturating_sub(WIDEST_MARGIN)..=left {
            let strides = if right < first + size { size..=size } else { size + 1..=size + WIDEST_MARGIN };
            let all = strides.map(|stride| Columns { size, first, stride, grids: (right - first) / stride + 1 });
            let is_snug = |columns: &Columns| columns.end() <= room.min(right + 1 + WIDEST_MARGIN);
            layouts.extend(all.filter(is_snug).filter(|columns| used.iter().all(|&column| columns.covers(column))));
        }
    }
    if Shape::of_size(widest).is_some() && !layouts.iter().any(|columns| columns.is_exactly(widest)) {
        layouts.push(Columns::exactly(widest));
    }
    layouts
}

/// Grids with a wider gap between them than any within them.
fn side_by_side(table: &Table, items: &[Item<'_>]) -> Option<Columns> {
    let item = (0..items.len()).find(|&item| items[item].kind == Kind::Row && table.row(item).len() == table.width)?;
    let (row, text) = (table.row(item), &items[item].line.text);
    let gap = |index: usize| {
        let between = text.get(row[index - 1].columns().end..row[index].columns().start).unwrap_or_default();
        between.iter().map(|&space| if space == b'\t' { 4 } else { 1 }).sum::<usize>()
    };
    let fits = |&size: &usize| {
        let (between, within): (Vec<usize>, Vec<usize>) = (1..row.len()).partition(|index| index % size == 0);
        let narrowest = between.into_iter().map(gap).min().unwrap_or(0);
        let too_high = row
            .iter()
            .filter(|token| cells::least_size(token.code) > size || cells::usual_value(token.code) > Some(size));
        within.into_iter().map(gap).all(|gap| gap < narrowest) && (size > 4 || narrowest > 3) && too_high.count() <= 1
    };
    let sizes = (4..=row.len() / 2).filter(|&size| row.len().is_multiple_of(size) && Shape::of_size(size).is_some());
    sizes.into_iter().find(fits).map(|size| Columns { size, first: 0, stride: size, grids: row.len() / size })
}

/// Whether the tokens number the columns, or else are a row that happens to count up.
pub fn is_ruler(row: &[Token]) -> bool {
    let mut codes = row
        .iter()
        .map(|token| token.code)
        .skip_while(|&code| code == EMPTY || code == TEXT || code == b'.')
        .take_while(|&code| code != EMPTY);
    let (mut last, mut count) = (codes.next().unwrap_or(EMPTY), 1);
    let is_start = b"01Aa".contains(&last) || last == cells::NUMBER + 1;
    is_start
        && codes.all(|code| {
            count += 1;
            titles::is_next(std::mem::replace(&mut last, code), code)
        })
        && count >= 4
        && count + 1 >= row.iter().filter(|token| token.code != EMPTY).count()
        && (count + 2 >= row.len() || count >= 9)
}
