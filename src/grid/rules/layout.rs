//! Where things lie on a grid with rules: its regions, and the cells of each rule.

use crate::grid::digits::Digits;
use crate::grid::shape::Shape;

/// A rule as it lies on one grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    pub name: &'static str,
    pub numbers: Vec<u32>,
    /// For a clue outside the grid, its line from that side. None for a whole-grid rule.
    pub cells: Vec<usize>,
    /// It asks nothing, since a diagnosis is trying the puzzle without it.
    pub is_waived: bool,
}

impl Clue {
    pub fn number(&self) -> Option<u32> {
        self.numbers.first().copied()
    }

    /// Each cell with the one that lies `distance` further along.
    pub fn steps(&self, distance: usize) -> impl Iterator<Item = [usize; 2]> {
        self.cells.iter().zip(self.cells.iter().skip(distance)).map(|(&first, &second)| [first, second])
    }

    /// The cells that are equally far from the two ends.
    pub fn mirrored(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = self.cells.iter().zip(self.cells.iter().rev()).map(|(&first, &second)| [first, second]);
        pairs.take(self.cells.len() / 2)
    }

    pub fn joins(&self, [first, second]: [usize; 2]) -> bool {
        self.cells == [first, second] || self.cells == [second, first]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleLayout {
    pub shape: Shape,
    /// By cell, its box or the region that replaces it.
    pub region_of: Vec<Option<u8>>,
    /// The cells of each, in reading order.
    pub regions: Vec<Vec<usize>>,
    pub clues: Vec<Clue>,
}

impl RuleLayout {
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    pub fn digits(&self) -> Digits {
        Digits::up_to(self.size())
    }

    pub fn clues_named(&self, name: &str) -> impl Iterator<Item = &Clue> {
        self.clues.iter().filter(move |clue| clue.name == name)
    }

    pub fn row(&self, index: usize) -> Vec<usize> {
        (0..self.size()).map(|column| index * self.size() + column).collect()
    }

    pub fn column(&self, index: usize) -> Vec<usize> {
        (0..self.size()).map(|row| row * self.size() + index).collect()
    }

    /// The cell so many rows down and columns to the right, if it is on the grid.
    pub fn moved(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let along = |start: usize, by: isize| start.checked_add_signed(by).filter(|&end| end < self.size());
        Some(along(cell / self.size(), down)? * self.size() + along(cell % self.size(), right)?)
    }

    /// Every two cells that are one of `moves` apart.
    pub fn apart(&self, moves: &[(isize, isize)]) -> impl Iterator<Item = [usize; 2]> {
        let from = move |cell: usize| moves.iter().filter_map(move |&by| Some([cell, self.moved(cell, by)?]));
        (0..self.shape.cell_count()).flat_map(from)
    }

    /// Every two cells that share an edge.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.apart(&[(0, 1), (1, 0)])
    }

    /// Each square of two cells by two.
    pub fn squares(&self) -> impl Iterator<Item = [usize; 4]> {
        self.apart(&[(1, 1)]).map(|[first, last]| [first, first + 1, last - 1, last])
    }

    /// For each side of the grid, its rows or columns as they are read from there.
    pub fn lines_by_side(&self) -> [Vec<Vec<usize>>; 4] {
        let rows: Vec<Vec<usize>> = (0..self.size()).map(|index| self.row(index)).collect();
        let columns: Vec<Vec<usize>> = (0..self.size()).map(|index| self.column(index)).collect();
        let reversed = |lines: &[Vec<usize>]| lines.iter().map(|line| line.iter().rev().copied().collect()).collect();
        [reversed(&rows), reversed(&columns), rows, columns]
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |by| self.moved(cell, by))
    }
}

/// Every two of `cells`, once.
pub fn every_two(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    cells.iter().enumerate().flat_map(|(index, &first)| cells[index + 1..].iter().map(move |&second| [first, second]))
}
