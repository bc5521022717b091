//! Checks each contender's answers.
//!
//! A solution is checked by the rules. Any other answer must be the one that the list gives after
//! the puzzle, or else the oracle's, which is asked about a sample; and contenders must agree.

use anyhow::{Context, Result, ensure};

use crate::oracle::{Board, solves};
use crate::puzzles::{MOST_CLUES, Puzzle};
use crate::variants;
use crate::{Job, attempts, disguises};

const SAMPLE: usize = 100;
const STEPS_FOR_EACH: u64 = 3_000_000;

pub fn answers(job: Job, puzzles: &[Puzzle], answers: &str, ours: &str) -> Result<()> {
    if job == Job::Generate && variants::are_variants(ours) {
        return variants::verify_generated(answers, puzzles.len());
    }
    if job == Job::Explain {
        return paths(puzzles, answers);
    }
    if job == Job::Filter {
        let passing = puzzles.iter().filter(|puzzle| puzzle.clues() <= MOST_CLUES).map(|puzzle| &puzzle.cells);
        ensure!(passing.eq(answers.lines()), "these are not just the puzzles with up to {MOST_CLUES} clues");
        return Ok(());
    }
    let answers: Vec<&str> = answers.lines().collect();
    ensure!(answers.len() == puzzles.len(), "{} answers to {} puzzles", answers.len(), puzzles.len());
    if job == Job::Canonical {
        return disguises::check_forms(puzzles, &answers, ours);
    }
    if job == Job::Shuffle {
        return disguises::check_shuffles(puzzles, &answers);
    }
    if job == Job::Rate {
        return ratings(puzzles, &answers);
    }
    if job == Job::Verify {
        return attempts::check(&answers);
    }
    let (step, mut confirmed) = (answers.len().div_ceil(SAMPLE), 0);
    for (index, ((puzzle, &answer), ours)) in puzzles.iter().zip(&answers).zip(ours.lines()).enumerate() {
        let cells = if job == Job::Generate { answer } else { &puzzle.cells };
        let count = |limit: u64| {
            let count = |mut board: Board| board.count(limit, &mut { STEPS_FOR_EACH });
            index.is_multiple_of(step).then(|| Board::new(cells).map_or(Some(0), count))?
        };
        let verdict = || count(2).map(|count| ["unsolvable", "unique", "multiple"][count as usize]);
        let is_right = match job {
            Job::Generate => verdict().map(|verdict| verdict == "unique"),
            Job::Count => {
                puzzle.answer.parse().ok().or_else(|| count(u64::MAX)).map(|count| answer.parse() == Ok(count))
            }
            Job::Solve | Job::OneByOne if answer.len() == cells.len() => Some(solves(cells, answer)),
            _ => verdict().map(|verdict| verdict == answer),
        };
        let agrees =
            job == Job::Generate || answer == ours || (answer.len() == cells.len() && ours.len() == cells.len());
        ensure!(agrees && is_right != Some(false), "answered {cells} with {answer}, which is wrong or not our {ours}");
        confirmed += usize::from(is_right.is_some());
    }
    ensure!(confirmed > 0, "no answer could be checked; give each after its puzzle");
    Ok(())
}

/// Each puzzle must be solved by the next placements in the text, which are written as `r1c2=3`.
fn paths(puzzles: &[Puzzle], text: &str) -> Result<()> {
    // In a chain, only what follows the arrow is concluded.
    let steps = text.lines().filter_map(|line| line.rsplit("=>").next()).filter(|line| !line.contains("<>"));
    let mut placements = steps.flat_map(|line| line.as_bytes().windows(6)).filter_map(|word| match *word {
        [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9', b'=', digit] => {
            Some((usize::from((row - b'1') * 9 + column - b'1'), digit))
        }
        _ => None,
    });
    for puzzle in puzzles {
        let mut cells = puzzle.cells.clone().into_bytes();
        while cells.iter().any(|cell| !(b'1'..=b'9').contains(cell)) {
            let (cell, digit) = placements.next().with_context(|| format!("{} is not solved", puzzle.cells))?;
            cells[cell] = digit;
        }
        ensure!(solves(&puzzle.cells, str::from_utf8(&cells)?), "the steps do not solve {}", puzzle.cells);
    }
    Ok(())
}

/// Raters differ on hard puzzles and on scrambled ones, so they need only be close on most.
fn ratings(puzzles: &[Puzzle], answers: &[&str]) -> Result<()> {
    let mut close = 0;
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        let known: f64 = puzzle.answer.parse().context("the list must have a rating after each puzzle")?;
        let rating = rating(answer).with_context(|| format!("no rating in {answer}"))?;
        close += usize::from((rating - known).abs() < 0.25);
    }
    ensure!(close * 5 >= answers.len() * 4, "only {close} of {} ratings are close to the list's", answers.len());
    Ok(())
}

/// The first number after the puzzle.
fn rating(answer: &str) -> Option<f64> {
    answer
        .get(81..)?
        .split(|character: char| !character.is_ascii_digit() && character != '.')
        .find_map(|word| word.parse().ok())
}
