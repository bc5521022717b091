//! A frame that draws a puzzle's regions and cages, with each sum in the wall above its cage.

use super::style::Style;
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    Open,
    Thin,
    /// Among cages, the edge of a box or region.
    Thick,
    /// The edge of a box or region where a cage crosses it.
    Broken,
}

/// By the weights, 0 to 2, of the arms that go up, right, down and left, as the digits of a number in base 3.
const JOINTS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// The columns between two joints.
const CELL_WIDTH: usize = 3;

impl Wall {
    fn weight(self) -> usize {
        (self as usize).min(Self::Thick as usize)
    }

    fn across(self, style: Style) -> char {
        (if style.unicode { [' ', '─', '━', '╍'] } else { [' ', '-', '=', '~'] })[self as usize]
    }

    fn upright(self, style: Style) -> char {
        (if style.unicode { [' ', '│', '┃', '╏'] } else { [' ', '|', '#', ':'] })[self as usize]
    }
}

pub struct Walls<'a> {
    puzzle: &'a Grid,
    /// By cell, the rule of its cage. One that overlaps an earlier cage is not drawn.
    cages: Vec<Option<usize>>,
    has_cages: bool,
}

impl<'a> Walls<'a> {
    /// Nothing if the usual frame shows as much.
    pub fn of(puzzle: &'a Grid, with_cages: bool) -> Option<Self> {
        let is_cage = |&rule: &usize| with_cages && puzzle.rules()[rule].name() == "cage";
        let rules: Vec<usize> = (0..puzzle.rules().len()).filter(is_cage).collect();
        if rules.is_empty() && puzzle.has_boxes() {
            return None;
        }
        let mut cages = vec![None; puzzle.shape().cell_count()];
        for &rule in &rules {
            if puzzle.cells_of_rule(rule).iter().all(|&cell| cages[cell].is_none()) {
                puzzle.cells_of_rule(rule).iter().for_each(|&cell| cages[cell] = Some(rule));
            }
        }
        Some(Self { puzzle, cages, has_cages: !rules.is_empty() })
    }

    /// Rows and columns are counted from 1, so that 0 is outside.
    fn cell(&self, (row, column): (usize, usize)) -> Option<usize> {
        let size = self.puzzle.shape().size();
        ((1..=size).contains(&row) && (1..=size).contains(&column)).then(|| (row - 1) * size + column - 1)
    }

    fn between(&self, first: (usize, usize), second: (usize, usize)) -> Wall {
        let cells = [self.cell(first), self.cell(second)];
        let regions = cells.map(|cell| cell.map(|cell| self.puzzle.region(cell)));
        let cages = cells.map(|cell| cell.and_then(|cell| self.cages[cell]));
        match (regions[0] == regions[1], cages[0] == cages[1]) {
            (true, true) => Wall::Open,
            (true, false) => Wall::Thin,
            _ if !self.has_cages => Wall::Thin,
            (false, true) if cages[0].is_some() => Wall::Broken,
            (false, _) => Wall::Thick,
        }
    }

    /// The joint below and to the right of a cell.
    fn joint(&self, (row, column): (usize, usize), style: Style) -> char {
        let round = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column), (row, column)];
        let arms: [Wall; 4] = std::array::from_fn(|arm| self.between(round[arm], round[arm + 1]));
        match arms {
            [Wall::Open, right, Wall::Open, left] if right == left => right.across(style),
            _ if style.unicode => {
                JOINTS.chars().nth(arms.iter().fold(0, |index, arm| 3 * index + arm.weight())).unwrap_or('+')
            }
            _ => '+',
        }
    }

    /// The sum that stands above a cell, if it is the first of its cage.
    fn sum_above(&self, place: (usize, usize)) -> Option<String> {
        let cell = self.cell(place)?;
        let rule = self.cages[cell].filter(|&rule| self.puzzle.cells_of_rule(rule).iter().min() == Some(&cell))?;
        Some(self.puzzle.rules()[rule].total()?.to_string()).filter(|sum| sum.len() <= CELL_WIDTH)
    }

    /// `push_cell` writes three columns.
    pub fn push(&self, out: &mut Vec<u8>, style: Style, mut push_cell: impl FnMut(&mut Vec<u8>, usize)) {
        let size = self.puzzle.shape().size();
        for row in 0..=size {
            let mut border = String::from(self.joint((row, 0), style));
            for column in 1..=size {
                let (sum, wall) = (self.sum_above((row + 1, column)), self.between((row, column), (row + 1, column)));
                border.extend(sum.unwrap_or_default().chars().chain([wall.across(style); CELL_WIDTH]).take(CELL_WIDTH));
                border.push(self.joint((row, column), style));
            }
            for column in (0..=size).filter(|_| row > 0) {
                self.cell((row, column)).into_iter().for_each(|cell| push_cell(out, cell));
                let wall = self.between((row, column), (row, column + 1)).upright(style);
                out.extend(format!("{wall}{}", if column == size { "\n" } else { "" }).bytes());
            }
            out.extend(border.bytes().chain([b'\n']));
        }
    }
}
