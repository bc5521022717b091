//! Where across a table its grids may lie: past labels, within margins, or side by side.

use super::block::Item;
use super::ruling::{Ruling, Table, Token};
use crate::grid::Shape;
use crate::read::cells::{self, EMPTY, TEXT};
use crate::read::line::{self, Class, Line};
use crate::read::titles::{self, Kind, Label};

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
    let rows: Vec<&[Token]> =
        rows.filter(|row| table.is_trimmed() || row.len() == table.width).filter(|row| !is_ruler(row)).collect();
    let is_used = |&column: &usize| rows.iter().any(|row| row.get(column).is_some_and(is_cell));
    let widest = rows.iter().map(|row| row.len()).max().unwrap_or(table.width);
    let used: Vec<usize> = (0..widest).filter(is_used).collect();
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
    let row = (0..items.len())
        .filter(|&item| items[item].kind == Kind::Row)
        .map(|item| table.row(item))
        .find(|row| row.len() == table.width)?;
    let gap = |index: usize| row[index].columns().start.saturating_sub(row[index - 1].columns().end);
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

/// The block with spaces in place of its row labels, if it has bullets or labels that count up.
pub fn without_labels<'a>(items: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let (mut last, mut steps, mut misses) = (None, 0, 0);
    for item in items.iter().filter(|item| item.is_written()) {
        let label = titles::label(&item.line).map(|(label, _)| label);
        *(if follows(last, label) { &mut steps } else { &mut misses }) += 1;
        if misses > steps + 4 {
            return None;
        }
        last = label;
    }
    if steps < 3 || steps < misses {
        return None;
    }
    let written: Vec<usize> = (0..items.len()).filter(|&index| items[index].is_written()).collect();
    let labels: Vec<Option<(Label, usize)>> = written.iter().map(|&index| titles::label(&items[index].line)).collect();
    let is_step = |place: usize| {
        follows(labels[place].map(|(label, _)| label), labels.get(place + 1).copied().flatten().map(|(label, _)| label))
    };
    let mut unlabelled = items.to_vec();
    for (place, &index) in written.iter().enumerate() {
        let Item { line, kind } = &mut unlabelled[index];
        // Where rows have labels, a ruler is never one of them.
        if labels[place].is_none() && counts_on(line) && is_ruler_line(line) {
            *kind = Kind::Title;
        }
        match labels[place].filter(|_| is_step(place) || (place > 0 && is_step(place - 1))) {
            Some((_, end)) => erase_label(line, end),
            None => line.erase(
                0..corner_end(line)
                    .or(labels[place]
                        .filter(|_| (place > 0 || labels[0] == labels[1]) && !counts_on(line))
                        .map(|(_, end)| end))
                    .unwrap_or(0),
            ),
        }
    }
    Some(unlabelled)
}

fn follows(before: Option<Label>, label: Option<Label>) -> bool {
    match (before, label) {
        (Some(Label::Place(before)), Some(Label::Place(code))) => titles::is_next(before, code),
        (Some(Label::Bullet(before)), Some(Label::Bullet(bullet))) => before == bullet,
        _ => false,
    }
}

/// Whether a line starts like a ruler, so that its first number is no label.
fn counts_on(line: &Line<'_>) -> bool {
    let mut codes = line::words(&line.text, line::is_spacing).map(|word| cells::code(&line.text[word]));
    let [first, second, third] = [(); 3].map(|()| codes.next().unwrap_or(EMPTY));
    titles::is_next(first, second) && titles::is_next(second, third)
}

fn is_ruler_line(line: &Line<'_>) -> bool {
    let codes = || line::words(&line.text, line::is_spacing).map(|word| cells::code(&line.text[word]));
    codes().zip(codes().skip(1)).all(|(before, code)| titles::is_next(before, code))
}

/// A frame may have the label on its other side too.
fn erase_label(line: &mut Line<'_>, end: usize) {
    let rest = line.text.trim_ascii_end().strip_suffix(line.text[..end].trim_ascii()).map(<[u8]>::trim_ascii_end);
    if let Some(kept) = rest.filter(|rest| rest.ends_with(b"|") && rest.len() > end).map(<[u8]>::len) {
        line.edit(|text| text.truncate(kept));
    }
    line.erase(0..end);
}

/// Where the field ends that stands above or among the labels of a sheet or a walled table.
fn corner_end(line: &Line<'_>) -> Option<usize> {
    let after_indent = line.indent() + 1;
    match line.counts.delimiter() {
        (delimiter, 3..) => line.text.iter().position(|&each| each == delimiter).map(|column| column + 1),
        _ if line.counts.get(Class::Bar) > 4 && line.trimmed().starts_with(b"|") => {
            line.text[after_indent..].iter().position(|&each| each == b'|').map(|length| after_indent + length)
        }
        _ => None,
    }
}
