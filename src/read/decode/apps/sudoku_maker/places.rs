//! How SudokuMaker numbers the cells, edges and corners of a grid, and the places round it.

use crate::grid::fpuzzles::diagonal_from;
use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

/// The numbering of a grid of this size.
#[derive(Clone, Copy)]
pub struct Places(pub usize);

impl Places {
    fn off_grid<'a>(self, number: Json<'a>, what: &str) -> Fault<'a> {
        number.fault(format!("{} is not {what} of a {size}x{size} grid", number.excerpt(), size = self.0))
    }

    fn at(self, row: usize, column: usize) -> Option<usize> {
        (row < self.0 && column < self.0).then(|| row * self.0 + column)
    }

    pub fn cells<'a>(self, list: Json<'a>) -> Result<Vec<usize>, Fault<'a>> {
        let cell = |cell: Json<'a>| {
            cell.number().filter(|&cell| cell < self.0 * self.0).ok_or_else(|| self.off_grid(cell, "a cell"))
        };
        list.list()?.map(cell).collect()
    }

    /// The cells that are listed in a member, which may be missing.
    pub fn cells_of<'a>(self, owner: Json<'a>, name: &str) -> Result<Vec<usize>, Fault<'a>> {
        self.cells(owner.member(&[name]).unwrap_or(Json::NULL))
    }

    /// A member that is a list of lists of cells.
    pub fn lists_of<'a>(self, owner: Json<'a>, name: &str) -> Result<Vec<Vec<usize>>, Fault<'a>> {
        owner.items_of(name)?.into_iter().map(|list| self.cells(list)).collect()
    }

    /// Each row has the edges left of its cells, and then those below them.
    pub fn edge<'a>(self, edge: Json<'a>) -> Result<[usize; 2], Fault<'a>> {
        let (size, number) = (self.0, edge.count()? as usize);
        let (row, column) = (number / (2 * size), number % size);
        let cells = match number % (2 * size) < size {
            true => column.checked_sub(1).and_then(|left| self.at(row, left)).zip(self.at(row, column)),
            false => self.at(row, column).zip(self.at(row + 1, column)),
        };
        cells.map(<[usize; 2]>::from).ok_or_else(|| self.off_grid(edge, "an inner edge"))
    }

    /// The cells round it, which are fewer than four on the rim.
    pub fn corner<'a>(self, corner: Json<'a>) -> Result<Vec<usize>, Fault<'a>> {
        let (row, column) = (corner.count()? as usize / (self.0 + 1), corner.count()? as usize % (self.0 + 1));
        let cell = |(up, left): (usize, usize)| self.at(row.checked_sub(up)?, column.checked_sub(left)?);
        let cells: Vec<usize> = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().filter_map(cell).collect();
        if cells.is_empty() { Err(self.off_grid(corner, "a corner")) } else { Ok(cells) }
    }

    /// Its row and column, where the grid's own count from 1.
    pub fn outer<'a>(self, outer: Json<'a>) -> Result<(usize, usize), Fault<'a>> {
        let (row, column) = (outer.count()? as usize / (self.0 + 2), outer.count()? as usize % (self.0 + 2));
        let is_on_rim = row <= self.0 + 1 && [row, column].iter().any(|index| [0, self.0 + 1].contains(index));
        is_on_rim.then_some((row, column)).ok_or_else(|| self.off_grid(outer, "a place on the outside"))
    }

    /// The cells that a little killer points along. Its `diagonal` is 1 along a `/`, and -1 along a `\`.
    pub fn diagonal<'a>(self, clue: Json<'a>) -> Result<Vec<(usize, usize)>, Fault<'a>> {
        let (outer, slope) = (self.outer(clue.needed("outerCell")?)?, clue.needed("diagonal")?);
        let steps = match slope.raw {
            b"1" => [(1, -1), (-1, 1)],
            b"-1" => [(1, 1), (-1, -1)],
            _ => return Err(slope.fault("`diagonal` is 1 or -1")),
        };
        let cells = steps.into_iter().map(|step| diagonal_from(outer, step, self.0)).find(|cells| !cells.is_empty());
        cells.ok_or_else(|| clue.fault("it points away from the grid"))
    }
}
