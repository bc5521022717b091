//! Checks each contender's answers: solutions by the rules, and the rest against ours.

use anyhow::{Result, bail, ensure};
use ninefold::{Grid, Solver, Status};

use crate::Job;

pub fn answers(job: Job, puzzles: &[String], answers: &str, ours: &str) -> Result<()> {
    let lines = answers.lines().count();
    ensure!(lines == puzzles.len(), "{lines} answers to {} puzzles", puzzles.len());
    if job == Job::Generate {
        let grids = answers.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
        ensure!(
            Solver::new().check_all(&grids).iter().all(|&status| status == Status::Unique),
            "a puzzle is not unique"
        );
        return Ok(());
    }
    let mut close_ratings = 0;
    for ((puzzle, answer), ours) in puzzles.iter().zip(answers.lines()).zip(ours.lines()) {
        let is_right = match job {
            Job::Solve if answer.len() == puzzle.len() => solves(puzzle, answer) && ours.len() == puzzle.len(),
            Job::Rate => {
                let gap = rating(answer).zip(rating(ours)).map(|(theirs, ours)| (theirs - ours).abs());
                close_ratings += usize::from(gap.is_some_and(|gap| gap < 0.25));
                gap.is_some()
            }
            _ => answer == ours,
        };
        if !is_right {
            bail!("answered {puzzle} with {answer}, where sudoku says {ours}");
        }
    }
    // Raters differ on hard puzzles, so they need only be close on most.
    ensure!(
        job != Job::Rate || close_ratings * 5 >= lines * 4,
        "only {close_ratings} of {lines} ratings are close to ours"
    );
    Ok(())
}

/// The first number after the puzzle.
fn rating(answer: &str) -> Option<f64> {
    answer
        .get(81..)?
        .split(|character: char| !character.is_ascii_digit() && character != '.')
        .find_map(|word| word.parse().ok())
}

/// For grids with square boxes.
fn solves(puzzle: &str, solution: &str) -> bool {
    let size = puzzle.len().isqrt();
    let side = size.isqrt();
    let mut seen = vec![[0_u32; 3]; size];
    puzzle.chars().zip(solution.chars()).enumerate().all(|(cell, (given, symbol))| {
        let Some(digit) = symbol.to_digit(size as u32 + 1).filter(|&digit| digit > 0) else { return false };
        let (row, column) = (cell / size, cell % size);
        let is_new = [row, column, row / side * side + column / side].into_iter().enumerate().all(|(kind, house)| {
            seen[house][kind] ^= 1 << digit;
            seen[house][kind] >> digit & 1 == 1
        });
        is_new && (given == '.' || given == symbol)
    })
}
