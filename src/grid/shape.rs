//! The geometry of a grid. A cell is its index in reading order.

use std::fmt;
use std::str::FromStr;

use super::error::GridError;

/// The height and width of a grid's boxes. Their product is its size: the cells in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HouseKind {
    Box,
    Row,
    Column,
}

/// A row, column or box: a group of cells that holds each digit once. `Display` gives its name: `box 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct House {
    pub(crate) kind: HouseKind,
    pub(crate) index: usize,
}

impl Shape {
    /// The usual grid of nine 3x3 boxes.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    pub(crate) const MAX_SIZE: usize = 25;

    /// Nothing unless a box is at least 2 by 2 and has at most 25 cells.
    pub fn new(box_height: usize, box_width: usize) -> Option<Self> {
        let fits = box_height >= 2 && box_width >= 2 && box_height.saturating_mul(box_width) <= Self::MAX_SIZE;
        fits.then_some(Self { box_height: box_height as u8, box_width: box_width as u8 })
    }

    /// The usual shape of a size: boxes as near square as can be, and wide rather than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let height = (2..=size.min(Self::MAX_SIZE).isqrt()).rfind(|&height| size.is_multiple_of(height))?;
        Self::new(height, size / height)
    }

    /// The shape for a grid of any size from 4 to 25 whose regions replace its boxes: the usual one if
    /// the size has boxes, and else one in which each row is a box.
    pub fn for_regions(size: usize) -> Option<Self> {
        let rows = (4..=Self::MAX_SIZE).contains(&size).then_some(Self { box_height: 1, box_width: size as u8 });
        Self::of_size(size).or(rows)
    }

    /// The same size with each row for a box, so that only rows and columns can clash.
    pub(crate) const fn without_boxes(self) -> Self {
        Self { box_height: 1, box_width: self.size() as u8 }
    }

    /// The rows in a box.
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The columns in a box.
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The cells in a row, which is also the highest value.
    pub const fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The cells in the grid.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// No puzzle with fewer clues has just one solution.
    pub const fn fewest_clues(self) -> usize {
        match self.size() {
            // Known from exhaustive searches; that of 9x9 is McGuire, Tugemann and Civario's.
            4 => 4,
            6 => 8,
            9 => 17,
            // With two digits missing from the clues, those two could swap.
            size => size - 1,
        }
    }

    /// The row, column and box of a cell.
    pub(crate) const fn houses_of(self, cell: usize) -> [House; 3] {
        let (row, column) = (cell / self.size(), cell % self.size());
        let box_index = row / self.box_height() * self.box_height() + column / self.box_width();
        [
            House { kind: HouseKind::Row, index: row },
            House { kind: HouseKind::Column, index: column },
            House { kind: HouseKind::Box, index: box_index },
        ]
    }

    /// The cell at a position within a house, counted in reading order.
    pub(crate) const fn cell_at(self, house: House, position: usize) -> usize {
        let (height, width) = (self.box_height(), self.box_width());
        let (row, column) = match house.kind {
            HouseKind::Row => (house.index, position),
            HouseKind::Column => (position, house.index),
            HouseKind::Box => {
                (house.index / height * height + position / width, house.index % height * width + position % width)
            }
        };
        row * self.size() + column
    }

    pub(crate) fn cells_of(self, house: House) -> impl Iterator<Item = usize> + Clone {
        (0..self.size()).map(move |position| self.cell_at(house, position))
    }

    /// The row and column, counted from 1, of a cell, which is counted from 0 in reading order.
    pub const fn position(self, cell: usize) -> (usize, usize) {
        (cell / self.size() + 1, cell % self.size() + 1)
    }

    /// A cell's name, such as `r4c5`.
    pub fn cell_name(self, cell: usize) -> String {
        let (row, column) = self.position(cell);
        format!("r{row}c{column}")
    }

    /// The digit of a cell, from 0, in the full grid whose rows are all turns of the first.
    pub(crate) const fn regular_digit(self, cell: usize) -> usize {
        let (row, column) = (cell / self.size(), cell % self.size());
        (row % self.box_height() * self.box_width() + row / self.box_height() + column) % self.size()
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Shape {
    /// The box, height first: `3x2`.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}x{}", self.box_height, self.box_width))
    }
}

impl FromStr for Shape {
    type Err = GridError;

    /// Reads a box, height first: `3x2`.
    fn from_str(text: &str) -> Result<Self, GridError> {
        let sides = text.split_once(['x', 'X']).and_then(|(height, width)| height.parse().ok().zip(width.parse().ok()));
        sides.and_then(|(height, width)| Self::new(height, width)).ok_or(GridError::Shape)
    }
}

impl HouseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Row => "row",
            Self::Column => "column",
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{} {}", self.kind.name(), self.index + 1))
    }
}
