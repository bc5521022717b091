//! Checks answers that should be their puzzles in disguise.

use anyhow::{Result, ensure};

use crate::puzzles::Puzzle;

pub fn check_forms(puzzles: &[Puzzle], answers: &[&str], ours: &str) -> Result<()> {
    for ((puzzle, answer), ours) in puzzles.iter().zip(answers).zip(ours.lines()) {
        ensure!(answer.replace('0', ".") == ours, "gave {} the form {answer}, and not our {ours}", puzzle.cells);
    }
    check_traits(puzzles, answers)
}

pub fn check_shuffles(puzzles: &[Puzzle], answers: &[&str]) -> Result<()> {
    let unmoved = puzzles.iter().zip(answers).filter(|(puzzle, answer)| puzzle.cells == **answer).count();
    ensure!(unmoved * 2 < puzzles.len(), "{unmoved} of {} puzzles are not shuffled", puzzles.len());
    check_traits(puzzles, answers)
}

fn check_traits(puzzles: &[Puzzle], answers: &[&str]) -> Result<()> {
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        let is_alike = answer.len() == puzzle.cells.len() && traits(&answer.replace('0', ".")) == traits(&puzzle.cells);
        ensure!(is_alike, "{answer} is not equivalent to {}", puzzle.cells);
    }
    Ok(())
}

/// What no disguise changes: for each clue, how many share its digit, and how many each of its two lines.
fn traits(cells: &str) -> Vec<[usize; 3]> {
    let size = cells.len().isqrt();
    let clues = || cells.bytes().enumerate().filter(|&(_, digit)| digit != b'.');
    let (mut digits, mut rows, mut columns) = ([0; 256], vec![0; size], vec![0; size]);
    for (cell, digit) in clues() {
        digits[usize::from(digit)] += 1;
        rows[cell / size] += 1;
        columns[cell % size] += 1;
    }
    let of_clue = |(cell, digit): (usize, u8)| {
        let (row, column) = (rows[cell / size], columns[cell % size]);
        [digits[usize::from(digit)], row.min(column), row.max(column)]
    };
    let mut traits: Vec<[usize; 3]> = clues().map(of_clue).collect();
    traits.sort_unstable();
    traits
}
