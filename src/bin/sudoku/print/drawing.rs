//! One grid: its lines, its digits, and the order in which its clues lie under and over them.

use ninefold::Grid;

use super::clues::{self, Layer};
use super::font::Fonts;
use super::legend::{Legend, Sign, Spot};
use super::page::{Align, Grey, Page, Pen, Point, Type, line, rectangle};

/// As shares of a cell.
const DIGIT: f32 = 0.6;
const OUTSIDE: f32 = 0.95;

/// Sets a solution's own digits off where there is no bold face.
const FAINT: Grey = 0.35;

pub struct Drawing<'a> {
    pub page: &'a mut Page,
    pub fonts: &'a Fonts<'a>,
    pub puzzle: &'a Grid,
    /// An answer has only the regions of its puzzle.
    solution: Option<&'a Grid>,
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

impl<'a> Drawing<'a> {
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

    pub fn draw(&mut self) {
        let signs =
            if self.solution.is_none() && self.puzzle.has_rules() { Legend::of(self.puzzle).signs } else { Vec::new() };
        [Layer::Shading, Layer::Lines].into_iter().for_each(|layer| clues::draw(self, &signs, layer));
        self.rule();
        clues::draw(self, &signs, Layer::Labels);
        self.fill(if signs.contains(&Sign::Cage) { 0.85 } else { 1.0 });
    }

    fn rule(&mut self) {
        let (puzzle, size) = (self.puzzle, self.puzzle.shape().size());
        let (side, mut thin, mut thick) = (size as f32, Vec::new(), Vec::new());
        for (is_row, index) in [true, false].into_iter().flat_map(|is_row| (1..size).map(move |index| (is_row, index)))
        {
            let at = |along: usize| {
                if is_row { self.point(index as f32, along as f32) } else { self.point(along as f32, index as f32) }
            };
            let region = |line: usize, along: usize| {
                puzzle.region(if is_row { line * size + along } else { along * size + line })
            };
            let is_wall = |along: usize| along < size && region(index - 1, along) != region(index, along);
            let (mut start, mut is_whole) = (0, false);
            for along in 0..=size {
                if !is_wall(along) {
                    thick.extend(line([at(start), at(along)].into_iter().filter(|_| start < along)));
                    (is_whole, start) = (start == 0 && along == size, along + 1);
                }
            }
            thin.extend(line([at(0), at(size)].into_iter().filter(|_| !is_whole)));
        }
        thick.extend(rectangle(self.corner, self.point(side, side)));
        self.page.stroke(thin, Pen::square((side * self.pitch / 800.0).max(0.4)));
        self.page.stroke(thick, Pen::square((self.pitch / 16.0).max(1.3).max(2.2 * self.page.finest.line)));
    }

    fn fill(&mut self, scale: f32) {
        let (puzzle, grid, usual) = (self.puzzle, self.solution.unwrap_or(self.puzzle), self.small(DIGIT * scale));
        // Each face in one run keeps a file small.
        for is_given in [true, false] {
            let style = match (self.solution, is_given) {
                (Some(_), true) => usual.bold(),
                (Some(_), false) if self.fonts.bold.is_none() => Type { grey: FAINT, ..usual },
                _ => usual,
            };
            for cell in grid.givens().filter(|&cell| (puzzle.values()[cell] != 0) == is_given) {
                self.write(self.centre(cell), style, grid.symbol(grid.values()[cell]));
            }
        }
        for cell in (0..grid.values().len()).filter(|_| grid.has_marks()) {
            let size = grid.shape().size();
            self.keypad(cell, grid.marks(cell).map(|value| (usize::from(value) - 1, value)), size);
        }
    }

    /// Small values, each at its place among so many in a cell.
    pub fn keypad(&mut self, cell: usize, values: impl Iterator<Item = (usize, u8)>, places: usize) {
        let columns = (1..).find(|columns| columns * columns >= places).unwrap_or(1);
        let (rows, (x, y), step) =
            (places.div_ceil(columns), self.centre(cell), 0.87 * self.pitch / columns.max(3) as f32);
        let offset = |index: usize, count: usize| (index as f32 - (count - 1) as f32 / 2.0) * step;
        for (place, value) in values {
            let at = (x + offset(place % columns, columns), y + offset(place / columns, rows));
            self.write(at, self.small(0.95 * step / self.pitch), self.puzzle.symbol(value));
        }
    }
}
