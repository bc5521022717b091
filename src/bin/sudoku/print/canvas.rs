//! The place of one grid on a page, measured in its cells.

use ninefold::Grid;
use ninefold::legend::{Legend, Sign, Spot};

use super::font::Fonts;
use super::page::{Align, Page, Point, Type};

/// The room for outside clues, as a share of a cell.
const OUTSIDE: f32 = 0.95;

pub struct Canvas<'a> {
    pub page: &'a mut Page,
    pub fonts: &'a Fonts<'a>,
    pub puzzle: &'a Grid,
    /// An answer has only the regions of its puzzle.
    pub solution: Option<&'a Grid>,
    corner: Point,
    /// The side of a cell.
    pub pitch: f32,
}

/// The side of a drawing, in cells.
pub fn cells_across(puzzle: &Grid, is_answer: bool) -> f32 {
    let is_outside = |sign: &Sign| matches!(sign, Sign::Outside { .. });
    let has_outside = !is_answer && puzzle.has_rules() && Legend::of(puzzle).signs.iter().any(is_outside);
    puzzle.shape().size() as f32 + if has_outside { 2.0 * OUTSIDE } else { 0.0 }
}

/// How many steps one of so many in a row is from their middle.
pub fn from_middle(index: usize, count: usize) -> f32 {
    index as f32 - (count - 1) as f32 / 2.0
}

impl<'a> Canvas<'a> {
    pub fn new(
        page: &'a mut Page,
        fonts: &'a Fonts,
        puzzle: &'a Grid,
        solution: Option<&'a Grid>,
        (x, y): Point,
        side: f32,
    ) -> Self {
        let pitch = side / cells_across(puzzle, solution.is_some());
        let border = (side - pitch * puzzle.shape().size() as f32) / 2.0;
        Self { page, fonts, puzzle, solution, corner: (x + border, y + border), pitch }
    }

    /// In cells down and across from the grid's corner.
    pub fn point(&self, down: f32, across: f32) -> Point {
        (self.corner.0 + across * self.pitch, self.corner.1 + down * self.pitch)
    }

    pub fn spot(&self, cell: usize) -> Spot {
        let (row, column) = self.puzzle.shape().position(cell);
        (row as isize - 1, column as isize - 1)
    }

    pub fn middle(&self, (row, column): Spot) -> Point {
        self.point(row as f32 + 0.5, column as f32 + 0.5)
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.middle(self.spot(cell))
    }

    /// Of a size that is a share of a cell.
    pub fn small(&self, share: f32) -> Type {
        Type::new((share * self.pitch).max(self.page.finest.text), Align::Centre)
    }

    /// With the middle of its digits at a point.
    pub fn write(&mut self, (x, y): Point, style: Type, text: impl Into<String>) {
        self.page.text((x, y + self.fonts.of(style).1.digit_height * style.size / 2.0), style, text);
    }

    /// Small values, each at its place among so many in a cell, and clear of the `signs` at its rim.
    pub fn keypad(&mut self, cell: usize, values: impl Iterator<Item = (usize, u8)>, places: usize, signs: &[Sign]) {
        let columns = (1..).find(|columns| columns * columns >= places).unwrap_or(1);
        let (span, drop) = if signs.iter().any(Sign::is_at_rim) { (0.54, 0.06) } else { (0.87, 0.0) };
        let step = (span * self.pitch / columns.max(3) as f32).max(0.8 * self.page.finest.text);
        let (rows, (x, y)) = (places.div_ceil(columns), self.centre(cell));
        let y = y + drop * self.pitch;
        let offset = |index: usize, count: usize| from_middle(index, count) * step;
        for (place, value) in values {
            let at = (x + offset(place % columns, columns), y + offset(place / columns, rows));
            self.write(at, self.small(0.95 * step / self.pitch), self.puzzle.symbol(value));
        }
    }
}
