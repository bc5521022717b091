//! Seeded puzzles for tests, made without the fast engine.

use std::collections::HashSet;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{Engine, Grid, Shape, Solver, Status};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        order.sort_by_cached_key(|_| self.0.next_u64());
        order
    }

    /// The boxes on the diagonal share no line, so any digits in them can be completed.
    pub fn full_grid(&mut self) -> Grid {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for corner in [0, 30, 60] {
            for (position, digit) in self.order(9).into_iter().enumerate() {
                grid.set(corner + position / 3 * 9 + position % 3, digit as u8 + 1);
            }
        }
        reference().solve(&grid).solution.expect("three diagonal boxes can be completed")
    }

    /// A full grid of any shape: shifted rows, with the digits and each band's rows shuffled.
    pub fn regular_grid(&mut self, shape: Shape) -> Grid {
        let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
        let (digits, mut values) = (self.order(size), Vec::new());
        for band in 0..width {
            for row in self.order(height) {
                values.extend((0..size).map(|column| digits[(row * width + band + column) % size] as u8 + 1));
            }
        }
        Grid::from_checked(shape, &values)
    }

    /// A grid with `clues` givens and at least one solution.
    pub fn thinned(&mut self, clues: usize) -> Grid {
        let mut grid = self.full_grid();
        self.order(81)[clues..].iter().for_each(|&cell| grid.set(cell, 0));
        grid
    }

    /// Minimal puzzles. The fast engine digs them, so tests of that engine judge them afresh.
    pub fn minimal_puzzles(&mut self, count: usize) -> Vec<Grid> {
        let (mut puzzles, orders): (Vec<Grid>, Vec<Vec<usize>>) =
            (0..count).map(|_| (self.full_grid(), self.order(81))).unzip();
        for turn in 0..81 {
            let dug: Vec<Grid> =
                puzzles.iter().zip(&orders).map(|(puzzle, order)| puzzle.with_cell(order[turn], 0)).collect();
            for ((puzzle, status), dug) in puzzles.iter_mut().zip(Solver::new().check_all(&dug)).zip(dug) {
                if status == Status::Unique {
                    *puzzle = dug;
                }
            }
        }
        puzzles
    }

    /// The puzzle with one given changed, and that given's cell.
    pub fn typo(&mut self, puzzle: &Grid) -> (Grid, usize) {
        let cell = self.pick(&puzzle.givens().collect::<Vec<usize>>());
        let size = puzzle.shape().size();
        (puzzle.with_cell(cell, (puzzle.values()[cell] + self.below(size - 1) as u8) % size as u8 + 1), cell)
    }
}

pub fn reference() -> Solver {
    Solver::new().engine(Engine::Backtrack)
}

pub fn grid(text: &str) -> Grid {
    text.parse().expect("a test puzzle is readable")
}

/// Checks by the rules alone, with none of the grid's own geometry.
pub fn solves(puzzle: &Grid, solution: &Grid) -> bool {
    let (height, width) = (puzzle.shape().box_height(), puzzle.shape().box_width());
    let mut seen = HashSet::new();
    let is_new = |(cell, &value): (usize, &u8)| {
        let (row, column) = (cell / (height * width), cell % (height * width));
        let houses = [(0, row, 0), (1, column, 0), (2, row / height, column / width)];
        value != 0 && houses.into_iter().all(|house| seen.insert((house, value)))
    };
    solution.values().iter().enumerate().all(is_new)
        && puzzle.givens().all(|cell| puzzle.values()[cell] == solution.values()[cell])
}
