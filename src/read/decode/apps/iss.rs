//! The text of Interactive Sudoku Solver, where it has only a size and givens: `.Shape~6x6.~R1C1_5~R1C2_3`.

use super::links;
use crate::grid::{Grid, Shape};
use crate::read::decode::context::Context;
use crate::read::record::Record;

pub fn read(cx: &Context<'_>, text: &[u8]) -> Record {
    let lines = String::from_utf8_lossy(text);
    let items: String =
        lines.split(['\r', '\n']).filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
    cx.record(text, grid(&items).ok_or_else(|| cx.error(text, links::not_read(links::ISS))))
}

/// Nothing if there is any other item.
fn grid(items: &str) -> Option<Grid> {
    let (shapes, givens): (Vec<&str>, Vec<&str>) = items.split('.').partition(|item| item.starts_with("Shape~"));
    let size = match shapes.last() {
        Some(shape) => {
            shape["Shape~".len()..].split_once('x').filter(|(height, width)| height == width)?.0.parse().ok()?
        }
        None => 9,
    };
    let mut grid = Grid::empty(Shape::of_size(size)?);
    for item in givens.into_iter().filter(|item| !item.is_empty()) {
        for given in item.strip_prefix('~')?.split('~') {
            // A row or a column is one character, and a value is decimal.
            let [b'R' | b'r', row, b'C' | b'c', column, b'_', ..] = *given.as_bytes() else { return None };
            let fits = |number: usize| (1..=size).contains(&number).then(|| number - 1);
            let [row, column] = [row, column].map(|place| fits(char::from(place).to_digit(17)? as usize));
            grid.set(row? * size + column?, fits(given[5..].parse().ok()?)? as u8 + 1);
        }
    }
    Some(grid)
}
