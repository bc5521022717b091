//! The rules and a plain counter that share no code with the engines that are timed.

/// For each cell its row, column and box, numbered together. Boxes are as square as can be, and wide.
pub fn houses(cells: usize) -> Vec<[usize; 3]> {
    let size = cells.isqrt();
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    let of_cell = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        [row, size + column, 2 * size + row / height * height + column / (size / height)]
    };
    (0..cells).map(of_cell).collect()
}

pub struct Board {
    pub houses: Vec<[usize; 3]>,
    pub empty: Vec<usize>,
    /// By house, bit `d` for each digit that it lacks.
    lacking: Vec<u32>,
}

impl Board {
    /// Nothing if a digit is twice in a house, or is none of the grid's.
    pub fn new(grid: &str) -> Option<Self> {
        let size = grid.len().isqrt();
        let mut board =
            Self { houses: houses(grid.len()), empty: Vec::new(), lacking: vec![(2 << size) - 2; 3 * size] };
        for (cell, symbol) in grid.chars().enumerate() {
            if symbol == '.' {
                board.empty.push(cell);
            } else {
                let digit =
                    symbol.to_digit(size as u32 + 1).filter(|digit| board.candidates(cell) >> digit & 1 != 0)?;
                board.toggle(cell, digit);
            }
        }
        Some(board)
    }

    pub fn candidates(&self, cell: usize) -> u32 {
        self.houses[cell].iter().fold(u32::MAX, |digits, &house| digits & self.lacking[house])
    }

    fn toggle(&mut self, cell: usize, digit: u32) {
        self.houses[cell].iter().for_each(|&house| self.lacking[house] ^= 1 << digit);
    }

    /// Up to `limit`. Nothing if it takes more than the `steps` that are left.
    pub fn count(&mut self, limit: u64, steps: &mut u64) -> Option<u64> {
        *steps = steps.checked_sub(1)?;
        let tightest = (0..self.empty.len()).min_by_key(|&index| self.candidates(self.empty[index]).count_ones());
        let Some(cell) = tightest.map(|index| self.empty.swap_remove(index)) else { return Some(1) };
        let (candidates, mut count) = (self.candidates(cell), 0);
        for digit in (1..32).filter(|digit| candidates >> digit & 1 != 0) {
            if count < limit {
                self.toggle(cell, digit);
                count += self.count(limit - count, steps)?;
                self.toggle(cell, digit);
            }
        }
        self.empty.push(cell);
        Some(count)
    }
}

pub fn solves(puzzle: &str, solution: &str) -> bool {
    let keeps_givens = puzzle.chars().zip(solution.chars()).all(|(given, symbol)| given == '.' || given == symbol);
    keeps_givens && solution.len() == puzzle.len() && Board::new(solution).is_some_and(|board| board.empty.is_empty())
}
