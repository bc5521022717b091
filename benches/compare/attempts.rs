//! The input of `verify`: a data set's `puzzle,solution` rows, a few of them spoiled so that the verdicts can be checked.

use anyhow::{Context, Result, ensure};
use ninefold::{Grid, Solver};

use crate::oracle::solves;

/// One row in this many has two cells swapped.
const SPOIL_EVERY: usize = 1000;

fn is_spoiled(row: usize) -> bool {
    row % SPOIL_EVERY == 1
}

pub fn file(puzzles: &[String]) -> Result<String> {
    let mut file = "puzzle,solution\n".to_owned();
    let grids = puzzles.iter().map(|puzzle| puzzle.parse()).collect::<Result<Vec<Grid>, _>>()?;
    for (row, (puzzle, outcome)) in puzzles.iter().zip(Solver::new().solve_all(&grids)).enumerate() {
        let mut answer =
            outcome.solution.with_context(|| format!("{puzzle} has no solution"))?.to_string().into_bytes();
        if is_spoiled(row) {
            answer.swap(0, 1);
        }
        let answer = String::from_utf8(answer)?;
        ensure!(solves(puzzle, &answer) != is_spoiled(row), "the oracle disagrees about {puzzle},{answer}");
        file.extend([puzzle, ",", &answer, "\n"]);
    }
    Ok(file)
}

pub fn check(verdicts: &[&str]) -> Result<()> {
    for (row, &verdict) in verdicts.iter().enumerate() {
        ensure!(verdict == if is_spoiled(row) { "wrong" } else { "correct" }, "row {} is not {verdict}", row + 1);
    }
    Ok(())
}
