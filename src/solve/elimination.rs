//! Candidate elimination with no guessing: singles and locked candidates, pass after pass.

use super::outcome::Outcome;
use crate::grid::{Grid, Status};
use crate::logic::classic_sets::{cell_at, each};
use crate::logic::{Deduction, RatingBoard, intersections, singles};

const RULES: [fn(&RatingBoard) -> Vec<Deduction>; 3] =
    [|board| singles::naked(board).collect(), |board| singles::hidden(board).collect(), intersections::all_locked];

/// Every pass but the last removes a candidate, so this ends.
pub fn solve(puzzle: &Grid) -> Outcome {
    if puzzle.is_broken() {
        return Outcome::without_solution();
    }
    let mut outcome = Outcome { status: Status::Stuck, calls: 1, max_depth: 1, ..Outcome::without_solution() };
    let Some(mut board) = RatingBoard::new(puzzle) else { return outcome };
    let mut passes = 1;
    while pass(&mut board) {
        passes += 1;
    }
    outcome.iterations = Some(passes);
    if is_contradicted(&board) {
        outcome.status = Status::Unsolvable;
    } else if board.is_full() {
        // Nothing was guessed, so no other solution is possible.
        (outcome.status, outcome.solution) = (Status::Unique, Some(puzzle.with_values(&board.values)));
    } else {
        outcome.remaining = Some(Box::new(board.to_grid().with_symbols(puzzle.symbols())));
    }
    outcome
}

/// Returns whether anything changed.
fn pass(board: &mut RatingBoard) -> bool {
    let mut changed = false;
    for rule in RULES {
        for step in rule(board) {
            // An earlier step of this pass may have filled the cell, or taken its digit.
            if step.placement.is_none_or(|candidate| board.marks.has(candidate)) {
                board.apply(&step);
                changed = true;
            }
        }
    }
    changed
}

/// A cell has no candidate, or a house has no place for a digit that it lacks.
fn is_contradicted(board: &RatingBoard) -> bool {
    (0..27).any(|house| {
        let placeable = board.marks.places[house].iter().filter(|&&places| places != 0).count();
        let empty = || each(board.empty[house]);
        placeable < empty().count() || empty().any(|position| board.marks.digits[cell_at(house, position)] == 0)
    })
}
