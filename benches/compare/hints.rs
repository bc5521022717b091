//! The time of a hint, a process for each puzzle. The slowest is what a player would notice.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::oracle::Board;
use crate::puzzles;

/// Only the slowest few get all the runs.
const TIMED_AGAIN: usize = 10;

pub fn time(file: &Path, runs: u8) -> Result<()> {
    let puzzles = puzzles::read(file)?;
    for reveal in ["nudge", "answer"] {
        let mut times = Vec::new();
        for puzzle in &puzzles {
            let (seconds, output) = hint(&puzzle.cells, reveal)?;
            ensure!(reveal != "answer" || places_a_true_digit(&puzzle.cells, &output)?, "{output} is wrong");
            times.push((seconds, &puzzle.cells));
        }
        times.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut slowest: f64 = 0.0;
        for (_, cells) in times.iter().take(TIMED_AGAIN) {
            let mut again = (0..runs).map(|_| Ok(hint(cells, reveal)?.0)).collect::<Result<Vec<f64>>>()?;
            again.sort_by(f64::total_cmp);
            slowest = slowest.max(again[again.len() / 2]);
        }
        println!("{reveal:<8} median {:.1} ms  slowest {:.1} ms", times[times.len() / 2].0 * 1e3, slowest * 1e3);
    }
    Ok(())
}

fn hint(cells: &str, reveal: &str) -> Result<(f64, Value)> {
    let start = Instant::now();
    let output =
        Command::new(env!("CARGO_BIN_EXE_sudoku")).args(["hint", "-f", "json", "--reveal", reveal, cells]).output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "no hint for {cells}");
    Ok((seconds, serde_json::from_slice(&output.stdout)?))
}

fn places_a_true_digit(cells: &str, hint: &Value) -> Result<bool> {
    let placed = &hint["steps"].as_array().and_then(|steps| steps.last()).context("no steps")?["placements"][0];
    let [row, column, digit] = ["row", "col", "digit"].map(|key| placed[key].as_u64().unwrap_or(1) as usize);
    let (cell, mut filled) = ((row - 1) * 9 + column - 1, cells.to_owned());
    filled.replace_range(cell..=cell, &digit.to_string());
    Ok(placed.is_object() && Board::new(&filled).and_then(|mut board| board.count(1, &mut { u64::MAX })) == Some(1))
}
