//! The textbook recursion, and the reference that every other engine is tested against.

use std::ops::ControlFlow;

use super::tally::{End, Goal, Tally};
use crate::grid::{Deadline, Grid, Shape};

/// Reading the clock on every call would cost more than the call.
const CALLS_PER_CLOCK_CHECK: u64 = 4096;

pub fn search(puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    if puzzle.first_clash().is_some() {
        return Tally::default();
    }
    let mut search = Search {
        puzzle,
        shape: puzzle.shape(),
        cells: puzzle.values().to_vec(),
        goal,
        deadline: goal.deadline_from_now(),
        tally: Tally::default(),
        on_solution,
    };
    let _ = search.fill_from(0);
    search.tally
}

struct Search<'a> {
    puzzle: &'a Grid,
    shape: Shape,
    cells: Vec<u8>,
    goal: Goal,
    deadline: Deadline,
    tally: Tally,
    on_solution: &'a mut dyn FnMut(&[u8]),
}

impl Search<'_> {
    /// One call for each cell stepped onto, given or not, and a last one past the end.
    fn fill_from(&mut self, cell: usize) -> ControlFlow<()> {
        self.tally.calls += 1;
        self.tally.max_depth = self.tally.max_depth.max(cell as u32 + 1);
        if cell == self.cells.len() {
            return self.record_solution();
        }
        if self.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) && self.deadline.passed() {
            self.tally.end = End::TimedOut;
            return ControlFlow::Break(());
        }
        if self.cells[cell] != 0 {
            return self.fill_from(cell + 1);
        }
        let size = self.shape.size();
        let (row, column) = (cell / size, cell % size);
        for digit in self.puzzle.allowed(cell) {
            if !self.in_row(row, digit) && !self.in_column(column, digit) && !self.in_box(row, column, digit) {
                self.cells[cell] = digit;
                self.fill_from(cell + 1)?;
                self.cells[cell] = 0;
            }
        }
        ControlFlow::Continue(())
    }

    fn in_row(&self, row: usize, digit: u8) -> bool {
        let size = self.shape.size();
        self.cells[row * size..][..size].contains(&digit)
    }

    fn in_column(&self, column: usize, digit: u8) -> bool {
        self.cells[column..].iter().step_by(self.shape.size()).any(|&value| value == digit)
    }

    fn in_box(&self, row: usize, column: usize, digit: u8) -> bool {
        let (height, width) = (self.shape.box_height(), self.shape.box_width());
        let (top, left) = (row - row % height, column - column % width);
        (top..top + height).any(|row| self.cells[row * self.shape.size() + left..][..width].contains(&digit))
    }

    fn record_solution(&mut self) -> ControlFlow<()> {
        if self.tally.solutions < self.goal.keep {
            (self.on_solution)(&self.cells);
        }
        self.tally.solutions += 1;
        if self.tally.solutions < self.goal.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
