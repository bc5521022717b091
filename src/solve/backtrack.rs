//! The textbook recursion, and the reference that every other engine is tested against.

use std::ops::ControlFlow;

use super::tally::{Goal, SearchEnd, Tally};
use crate::grid::{Deadline, Grid, Shape};

/// Reading the clock on every call would cost more than the call.
const CALLS_PER_CLOCK_CHECK: u64 = 4096;

pub fn search(puzzle: &Grid, goal: Goal, on_solution: &mut dyn FnMut(&[u8])) -> Tally {
    if puzzle.is_broken() {
        return Tally::default();
    }
    let mut search = Search {
        puzzle,
        shape: puzzle.shape(),
        rules_by_cell: rules_by_cell(puzzle),
        cells: puzzle.values().to_vec(),
        goal,
        deadline: goal.deadline_from_now(),
        tally: Tally::default(),
        on_solution,
    };
    let _ = search.fill_from(0);
    search.tally
}

/// The rules of a variant that each cell may break. Empty for a classic puzzle.
fn rules_by_cell(puzzle: &Grid) -> Vec<Vec<usize>> {
    let Some(set) = puzzle.rule_set() else { return Vec::new() };
    let of_cell = |cell: usize| (0..set.rules.len()).filter(|&rule| set.concerns(rule, cell)).collect();
    (0..puzzle.shape().cell_count()).map(of_cell).collect()
}

struct Search<'a> {
    puzzle: &'a Grid,
    shape: Shape,
    rules_by_cell: Vec<Vec<usize>>,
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
        self.tally.max_depth = self.tally.max_depth.max(cell as u16 + 1);
        if cell == self.cells.len() {
            return self.record_solution();
        }
        let is_spent = || self.deadline.passed() || self.tally.calls > self.goal.most_calls;
        if self.tally.calls.is_multiple_of(CALLS_PER_CLOCK_CHECK) && is_spent() {
            self.tally.end = SearchEnd::TimedOut;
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
                if self.obeys_rules(cell) {
                    self.fill_from(cell + 1)?;
                }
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
        self.puzzle.has_boxes()
            && (top..top + height).any(|row| self.cells[row * self.shape.size() + left..][..width].contains(&digit))
    }

    fn obeys_rules(&self, cell: usize) -> bool {
        self.puzzle
            .rule_set()
            .is_none_or(|set| self.rules_by_cell[cell].iter().all(|&rule| set.is_obeyed(rule, &self.cells)))
    }

    fn record_solution(&mut self) -> ControlFlow<()> {
        if self.tally.solutions < self.goal.keep {
            (self.on_solution)(&self.cells);
        }
        self.tally.solutions += 1;
        if self.tally.solutions < self.goal.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
