//! A SAT solver as a peer, on the reduced encoding: a variable for each candidate that no given
//! rules out, and clauses for at least one and at most one in each cell and of each digit in a house.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::oracle::{Board, solves};
use crate::puzzles::Puzzle;

/// The status with which `timeout` ends a command.
const CUT_OFF: i32 = 124;

/// Seconds for all the puzzles, each a process. That includes reading the clauses, but not writing them.
pub fn time(command: &str, puzzles: &[Puzzle], file: &Path) -> Result<f64> {
    let mut seconds = 0.0;
    for Puzzle { cells, .. } in puzzles {
        let (variables, clauses) = encode(&Board::new(cells).context("givens clash")?);
        fs::write(file, clauses)?;
        let start = Instant::now();
        let output =
            Command::new("sh").args(["-c", &command.replace("{}", &format!("'{}'", file.display()))]).output()?;
        seconds += start.elapsed().as_secs_f64();
        if output.status.code() == Some(CUT_OFF) {
            eprintln!("`{command}` was cut off, so its time is a lower bound");
            continue;
        }
        let mut solution: Vec<char> = cells.chars().collect();
        for model in String::from_utf8_lossy(&output.stdout).lines().filter_map(|line| line.strip_prefix("v ")) {
            let made =
                model.split(' ').filter_map(|literal| variables.get(literal.parse::<usize>().ok()?.checked_sub(1)?));
            made.for_each(|&(cell, digit)| {
                solution[cell] = char::from_digit(digit, 36).unwrap_or('.').to_ascii_uppercase()
            });
        }
        ensure!(solves(cells, &String::from_iter(solution)), "`{command}` did not solve {cells}");
    }
    Ok(seconds)
}

/// Each variable's cell and digit, and the clauses in DIMACS form.
fn encode(board: &Board) -> (Vec<(usize, u32)>, String) {
    let (mut variables, mut groups) = (Vec::new(), BTreeMap::<(usize, u32), Vec<usize>>::new());
    for &cell in &board.empty {
        for digit in (1..32).filter(|digit| board.candidates(cell) >> digit & 1 != 0) {
            variables.push((cell, digit));
            let keys = board.houses[cell].map(|house| (house, digit)).into_iter().chain([(cell, 0)]);
            keys.for_each(|key| groups.entry(key).or_default().push(variables.len()));
        }
    }
    let mut clauses = BTreeSet::new();
    for group in groups.values() {
        clauses.insert(group.iter().map(|variable| format!("{variable} ")).collect::<String>() + "0\n");
        for (index, first) in group.iter().enumerate() {
            clauses.extend(group[index + 1..].iter().map(|second| format!("-{first} -{second} 0\n")));
        }
    }
    let header = format!("p cnf {} {}\n", variables.len(), clauses.len());
    (variables, header + &String::from_iter(clauses))
}
