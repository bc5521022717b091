//! Where the grid lies among SudokuPad's cells, which may have a rim for the clues outside it.

use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

/// A row and a column of all the cells, from 0.
pub type RowAndColumn = (usize, usize);

pub struct GridArea {
    top_left: RowAndColumn,
    pub height: usize,
    pub width: usize,
    /// The height and width with the rim.
    whole: (usize, usize),
    pub regions: Vec<Vec<RowAndColumn>>,
}

impl GridArea {
    /// The square that the regions fill, or else all the cells.
    pub fn of(root: Json<'_>) -> Result<Self, Fault<'_>> {
        let rows = root.items_of("cells")?;
        let whole = (rows.len(), rows.iter().map(|row| row.items().count()).max().unwrap_or(0));
        let regions: Vec<Vec<RowAndColumn>> =
            root.items_of("regions")?.into_iter().map(positions).collect::<Result<_, _>>()?;
        let span = |axis: fn(&RowAndColumn) -> usize| {
            let all = regions.iter().flatten().map(axis);
            all.clone().min().zip(all.max()).map(|(first, last)| (first, last + 1 - first))
        };
        let size = regions.len();
        let is_filled = regions.iter().all(|region| region.len() == size);
        Ok(match span(|cell| cell.0).zip(span(|cell| cell.1)) {
            Some(((top, height), (left, width))) if is_filled && (height, width) == (size, size) => {
                Self { top_left: (top, left), height, width, whole, regions }
            }
            _ => Self { top_left: (0, 0), height: whole.0, width: whole.1, whole, regions },
        })
    }

    /// Nothing if it is outside the grid.
    pub fn cell(&self, (row, column): RowAndColumn) -> Option<usize> {
        let (row, column) = (row.checked_sub(self.top_left.0)?, column.checked_sub(self.top_left.1)?);
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    /// In reading order. Nothing if any is outside the grid.
    pub fn cells(&self, positions: &[RowAndColumn]) -> Option<Vec<usize>> {
        let mut cells: Vec<usize> = positions.iter().map(|&position| self.cell(position)).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    /// The cells of each row and each column.
    pub fn lines(&self) -> impl Iterator<Item = Vec<usize>> {
        let size = self.width;
        (0..size)
            .flat_map(move |line| [(line * size, 1), (line, size)])
            .map(move |(first, step)| (0..size).map(|place| first + place * step).collect())
    }

    /// The digits of a text with a character for each cell, with or without the rim, and 0 where it names none.
    pub fn solution(&self, text: &str) -> Option<Vec<u8>> {
        let characters: Vec<char> = text.trim().chars().collect();
        let has_rim = characters.len() == self.whole.0 * self.whole.1;
        let is_inside = |index: usize| !has_rim || self.cell((index / self.whole.1, index % self.whole.1)).is_some();
        let digit = |character: char| match character {
            '.' | '?' => Some(0),
            // Larger grids write their digits in several ways.
            _ => {
                character.to_digit(10).filter(|digit| (1..=self.width as u32).contains(digit)).map(|digit| digit as u8)
            }
        };
        let inside = characters.iter().enumerate().filter(|&(index, _)| is_inside(index));
        let digits: Vec<u8> = inside.map(|(_, &character)| digit(character)).collect::<Option<_>>()?;
        (digits.len() == self.height * self.width && self.width <= 9).then_some(digits)
    }
}

/// A list of `[row, column]`. An empty slot of the short form stands for nothing.
pub fn positions(list: Json<'_>) -> Result<Vec<RowAndColumn>, Fault<'_>> {
    let position = |pair: Json<'_>| match pair.items().map(Json::number).collect::<Vec<_>>()[..] {
        [Some(row), Some(column)] if row.max(column) < 1000 => Some((row, column)),
        _ => None,
    };
    let pairs = list.list()?.filter(|pair| pair.is_set());
    pairs
        .map(|pair| position(pair).ok_or_else(|| pair.fault(format!("`{}` is not a row and a column", pair.excerpt()))))
        .collect()
}
