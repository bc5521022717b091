//! The minlex form, found a line at a time among the arrangements that are still least.

use std::fmt;

use super::arrangement::{Arrangement, NEW, PackedLine};
use super::full;
use super::lines::{COLUMNS, GridLines, SPARE, each};
use super::transform::Transform;
use crate::grid::Grid;

/// A grid's canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// Two grids are equivalent just if theirs are equal. It is written in digits.
    pub grid: Grid,
    /// The arrangements of the lines that leave the grid as it is but for its labels; 1 if it has no symmetry.
    pub automorphisms: u64,
    /// One that turns the grid into this form.
    pub transform: Transform,
}

/// Why a grid has no canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoForm {
    /// It is not 4x4, 6x6 or 9x9.
    #[error("only 4x4, 6x6 and 9x9 grids have a canonical form")]
    Size,
    /// It is a variant.
    #[error("a puzzle with other rules has no canonical form")]
    Rules,
    /// It has pencil marks.
    #[error("a grid with pencil marks has no canonical form")]
    Marks,
    /// A digit is twice in a row or column.
    #[error("a grid with a digit twice in a row or column has no canonical form")]
    Clash,
}

/// Finds minlex forms: the least grid in reading order, blanks first, that a [`Transform`] can make.
///
/// It keeps room to work in, so use one for many grids.
#[derive(Clone, Default)]
pub struct Minlexer {
    least: Vec<Arrangement>,
    next: Vec<Arrangement>,
    /// Each arrangement, by its place, and line that read least so far.
    winners: Vec<(u32, u32)>,
}

impl Minlexer {
    /// It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The canonical form of a grid, which need not have a solution.
    pub fn form(&mut self, grid: &Grid) -> Result<Canonical, NoForm> {
        let (shape, size) = (grid.shape(), grid.shape().size());
        if grid.has_rules() {
            return Err(NoForm::Rules);
        } else if ![4, 6, 9].contains(&size) || shape.box_height() == 1 {
            return Err(NoForm::Size);
        } else if grid.has_marks() {
            return Err(NoForm::Marks);
        }
        let lines = GridLines::new(grid).ok_or(NoForm::Clash)?;
        let start = Arrangement::start(shape, &lines);
        self.least.clear();
        if size == 9 && grid.is_full() && !shape.has_clash(grid.values()) {
            full::openings(&start, &lines, &mut self.least);
        }
        let taken = usize::from(!self.least.is_empty());
        self.least.extend((taken == 0).then_some(start));
        (taken..size).for_each(|_| self.add_line(&lines));
        Ok(self.read_off(grid, &lines))
    }

    fn add_line(&mut self, lines: &GridLines) {
        let (mut best, mut count) = (PackedLine::MAX, 0);
        self.winners.resize(self.winners.len().max(self.least.len() * 2 * COLUMNS + 1), (0, 0));
        for (arrangement, place) in self.least.iter().zip(0..) {
            for line in each(lines.worth_trying(arrangement.open)) {
                // Which line wins is anyone's guess, so nothing branches on it.
                let key = arrangement.key(&lines.values[line]);
                count = if key < best { 0 } else { count };
                best = best.min(key);
                self.winners[count] = (place, line as u32);
                count += usize::from(key == best);
            }
        }
        self.next.clear();
        for &(place, line) in &self.winners[..count] {
            self.least[place as usize].extend(lines, line as usize, &mut self.next);
        }
        std::mem::swap(&mut self.least, &mut self.next);
    }

    fn read_off(&self, grid: &Grid, lines: &GridLines) -> Canonical {
        let (first, size) = (&self.least[0], grid.shape().size());
        let (mut rows, mut columns, mut digits, mut labelled) = ([0; 9], [0; 9], [0; 9], first.labelled);
        let used = first.columns.as_flattened().iter().filter(|&&column| column != SPARE);
        columns.iter_mut().zip(used).for_each(|(own, &column)| *own = column);
        let (mut values, mut blank_orders, mut taken) = ([0; 81], 1, 0);
        for place in 0..size {
            let (line, label) = (first.line(place, size), first.labels[place + 1]);
            labelled += u8::from(label == NEW);
            (rows[place], digits[place]) = ((line % COLUMNS) as u8, if label == NEW { labelled } else { label } - 1);
            let own =
                columns.map(|column| first.labels[usize::from(lines.values[line][usize::from(column % 16)] % 16)]);
            values[place * size..][..9].copy_from_slice(&own);
            // Only one order of a band's blank lines was tried.
            taken |= 1 << line & lines.blank;
            blank_orders *=
                if lines.blank >> line & 1 == 0 { 1 } else { u64::from((taken & lines.bands[line]).count_ones()) };
        }
        let orders = [&rows[..size], &columns[..size], &digits[..size]];
        Canonical {
            grid: Grid::from_checked(grid.shape(), &values[..size * size]),
            automorphisms: self.least.len() as u64 * first.freedom() * blank_orders,
            transform: Transform::from_checked(grid.shape(), first.line(0, size) >= COLUMNS, orders),
        }
    }
}

impl fmt::Debug for Minlexer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Minlexer").finish_non_exhaustive()
    }
}
