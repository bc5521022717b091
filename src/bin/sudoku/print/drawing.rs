//! One grid: its lines, its digits, and the order in which its clues lie under and over them.

use ninefold::legend::{Legend, Sign, cell_of_sum};

use super::canvas::Canvas;
use super::clues::{self, PaintLayer};
use super::page::{Grey, Pen, Type, line, rectangle};

/// As a share of a cell.
const DIGIT: f32 = 0.6;

/// Sets a solution's own digits off where there is no bold face.
const FAINT: Grey = 0.35;

impl Canvas<'_> {
    pub fn draw(&mut self) {
        let signs =
            if self.solution.is_none() && self.puzzle.has_rules() { Legend::of(self.puzzle).signs } else { Vec::new() };
        [PaintLayer::Shading, PaintLayer::WideLines, PaintLayer::Lines]
            .into_iter()
            .for_each(|layer| clues::draw(self, &signs, layer));
        self.rule();
        clues::draw(self, &signs, PaintLayer::Labels);
        self.fill(&signs);
    }

    fn rule(&mut self) {
        let (puzzle, size) = (self.puzzle, self.puzzle.shape().size());
        let regions: Vec<Option<usize>> = (0..size * size).map(|cell| puzzle.region(cell)).collect();
        let (side, mut thin, mut thick) = (size as f32, Vec::new(), Vec::new());
        for (is_row, index) in [true, false].into_iter().flat_map(|is_row| (1..size).map(move |index| (is_row, index)))
        {
            let at = |along: usize| {
                if is_row { self.point(index as f32, along as f32) } else { self.point(along as f32, index as f32) }
            };
            let region =
                |line: usize, along: usize| regions[if is_row { line * size + along } else { along * size + line }];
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
        thick.extend(rectangle(self.point(0.0, 0.0), self.point(side, side)));
        self.page.stroke(thin, Pen::square((side * self.pitch / 800.0).max(0.4)));
        self.page.stroke(thick, Pen::square((self.pitch / 16.0).max(1.3).max(2.7 * self.page.finest.line)));
    }

    fn fill(&mut self, signs: &[Sign]) {
        let cages = (0..signs.len()).filter(|&rule| signs[rule] == Sign::Cage);
        let with_sums: Vec<usize> = cages.map(|rule| cell_of_sum(self.puzzle.cells_of_rule(rule))).collect();
        let scale = if with_sums.is_empty() { 1.0 } else { 0.85 };
        // A sum that cannot shrink with its cell pushes a given aside.
        let aside = (self.small(0.25).size - 0.25 * self.pitch).min(0.11 * self.pitch);
        let (puzzle, grid, usual) = (self.puzzle, self.solution.unwrap_or(self.puzzle), self.small(DIGIT * scale));
        // Each face in one run keeps a file small.
        for is_given in [true, false] {
            let style = match (self.solution, is_given) {
                (Some(_), true) => usual.bold(),
                (Some(_), false) if self.fonts.bold.is_none() => Type { grey: FAINT, ..usual },
                _ => usual,
            };
            for cell in grid.givens().filter(|&cell| (puzzle.values()[cell] != 0) == is_given) {
                let ((x, y), shift) = (self.centre(cell), if with_sums.contains(&cell) { aside } else { 0.0 });
                self.write((x + shift, y + shift), style, grid.symbol(grid.values()[cell]));
            }
        }
        for cell in (0..grid.values().len()).filter(|_| grid.has_marks()) {
            let size = grid.shape().size();
            self.keypad(cell, grid.marks(cell).map(|value| (usize::from(value) - 1, value)), size, signs);
        }
    }
}
