//! Checks a PDF of puzzles and their answers, by the digits that poppler's `pdftotext` finds in it.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::puzzles::Puzzle;

/// The first few puzzles, answers and pages are numbered with one digit too.
const MOST_IN_HEADINGS: usize = 8;

pub fn check(puzzles: &[Puzzle], file: &Path) -> Result<()> {
    let output = Command::new("pdftotext").arg("-layout").arg(file).arg("-").output().context("running pdftotext")?;
    let text = String::from_utf8_lossy(&output.stdout);
    for digit in ["1", "2", "3", "4", "5", "6", "7", "8", "9"] {
        let expected: usize = puzzles.iter().map(|puzzle| puzzle.cells.matches(digit).count() + 9).sum();
        let found = text.split_whitespace().filter(|&word| word == digit).count();
        ensure!(
            (expected..=expected + MOST_IN_HEADINGS).contains(&found),
            "{digit} is there {found} times, not {expected}"
        );
    }
    Ok(())
}
