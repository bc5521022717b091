//! The columns of the matrix: each command, the library call that does its work, and what it must answer.

use std::hint::black_box;

use anyhow::{Result, ensure};
use ninefold::canon::Transform;
use ninefold::logic::{Path, Position};
use ninefold::verify::verify_all;
use ninefold::{Grid, Solver, Status};

use super::kinds::Sample;

pub struct Task {
    pub command: &'static str,
    /// Whether it reads `puzzle,solution` rows.
    pub takes_attempts: bool,
    /// The same work on puzzles that are already read, with nothing written.
    pub in_library: fn(&[&Sample]),
    pub answer: Answer,
}

/// What each line of a command's output has to be.
#[derive(Clone, Copy)]
pub enum Answer {
    Solution,
    Word(&'static str),
    Puzzle,
    /// Some puzzle with one solution.
    Unique,
    /// Whatever it is for the same puzzles as lines, on one thread.
    Same,
}

const fn task(command: &'static str, in_library: fn(&[&Sample]), answer: Answer) -> Task {
    Task { command, takes_attempts: false, in_library, answer }
}

pub const TASKS: [Task; 10] = [
    task("solve", |samples| keep(Solver::new().solve_all(puzzles(samples))), Answer::Solution),
    task("check", check, Answer::Word("unique")),
    task("count", |samples| keep(Solver::new().count_all(puzzles(samples), 1000, 1)), Answer::Word("1")),
    Task { takes_attempts: true, ..task("verify", verify, Answer::Word("correct")) },
    task("convert", |_| {}, Answer::Puzzle),
    task("convert --shuffle --seed 1", shuffle, Answer::Unique),
    task("filter --distinct --same exact", |_| {}, Answer::Same),
    task("hint", |samples| walk(samples, |mut path| keep(path.to_next_digit())), Answer::Same),
    task("explain --path player", |samples| walk(samples, |path| keep(path.count())), Answer::Same),
    task("rate", rate, Answer::Same),
];

fn keep<T>(result: T) {
    black_box(result);
}

fn puzzles<'a>(samples: &[&'a Sample]) -> impl Iterator<Item = &'a Grid> {
    samples.iter().map(|sample| &sample.puzzle)
}

fn check(samples: &[&Sample]) {
    keep(Solver::new().check_all(puzzles(samples)));
}

fn verify(samples: &[&Sample]) {
    keep(verify_all(&Solver::new(), samples.iter().map(|sample| (&sample.puzzle, &sample.solution))));
}

fn shuffle(samples: &[&Sample]) {
    for (index, puzzle) in (0..).zip(puzzles(samples)) {
        keep(Transform::random(puzzle, 1, index, 0).apply(puzzle));
    }
}

/// Each of these commands first proves that the puzzle has one solution.
fn walk(samples: &[&Sample], follow: impl Fn(Path)) {
    check(samples);
    samples.iter().for_each(|sample| follow(player(sample)));
}

fn player(sample: &Sample) -> Path {
    Path::player(Position::new(&sample.puzzle)).solution(&sample.solution)
}

fn rate(samples: &[&Sample]) {
    check(samples);
    for sample in samples {
        keep(Path::new(&sample.puzzle).unwrap_or_else(|| player(sample)).grade_by_hardest());
    }
}

pub fn puzzle_line(puzzle: &Grid) -> String {
    let mut line = Vec::new();
    puzzle.write_puzzle_line(&mut line);
    String::from_utf8_lossy(&line).into_owned()
}

impl Answer {
    pub fn check(self, samples: &[&Sample], output: &str) -> Result<()> {
        let expected = |sample: &&Sample| match self {
            Self::Solution => sample.solution.to_string(),
            Self::Word(word) => word.to_owned(),
            _ => puzzle_line(&sample.puzzle),
        };
        let is_right = match self {
            Self::Same => !output.is_empty(),
            Self::Unique => {
                let puzzles = output.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
                Solver::new().check_all(&puzzles) == vec![Status::Unique; samples.len()]
            }
            _ => samples.iter().map(expected).eq(output.lines()),
        };
        ensure!(is_right, "an answer is wrong or missing");
        Ok(())
    }
}
