//! Variants, whose times differ so widely that each puzzle is timed alone.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold::{Grid, Solver, Status};

use crate::one_by_one::kernel_named;

/// The puzzles that are slowest for the peer are also added up.
const SLOWEST: usize = 10;

/// `file` has a header, and then a name, a puzzle and its solution on each line, between tabs.
///
/// The peer runs throughout, so it is warm. It gets a name and a puzzle on a line, and answers with the milliseconds
/// that it took to read the puzzle and prove it unique, and the solution.
pub fn compare(file: &Path, peer: &str, kernel: &str, runs: u8) -> Result<()> {
    let kernel = kernel_named(kernel)?;
    let mut child = Command::new("sh").args(["-c", peer]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut questions, answers) = child.stdin.take().zip(child.stdout.take()).context("the peer has no pipes")?;
    let (mut answers, mut times) = (BufReader::new(answers).lines(), Vec::new());
    for line in fs::read_to_string(file)?.lines().skip(1) {
        let [name, puzzle, solution, ..] = line.split('\t').collect::<Vec<&str>>()[..] else { continue };
        let mut samples = [Vec::new(), Vec::new()];
        for _ in 0..runs {
            let start = Instant::now();
            let outcome = Solver::new().kernel(kernel).solve(&puzzle.parse()?);
            samples[0].push(start.elapsed().as_secs_f64() * 1e3);
            let is_right = outcome.solution.is_some_and(|found| found.values() == values(solution));
            ensure!(outcome.status == Status::Unique && is_right, "we are wrong on {name}");
            writeln!(questions, "{name}\t{puzzle}")?;
            let answer = answers.next().context("the peer has stopped")??;
            let (milliseconds, found) = answer.split_once('\t').context("an answer is a time and a solution")?;
            ensure!(values(found) == values(solution), "the peer is wrong on {name}");
            samples[1].push(milliseconds.parse()?);
        }
        let [ours, theirs] = samples.map(|mut samples| {
            samples.sort_by(f64::total_cmp);
            samples[samples.len() / 2]
        });
        println!("{name:<32} {ours:>9.3} ms  peer {theirs:>9.3} ms ({:>6.2}x)", theirs / ours);
        times.push((ours, theirs));
    }
    drop(questions);
    child.wait()?;
    let mean = (times.iter().map(|(ours, theirs)| (theirs / ours).ln()).sum::<f64>() / times.len() as f64).exp();
    times.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let (ours, theirs): (Vec<f64>, Vec<f64>) = times.into_iter().take(SLOWEST).unzip();
    let slowest = theirs.iter().sum::<f64>() / ours.iter().sum::<f64>();
    println!("geometric mean {mean:.2}x; the peer's slowest {SLOWEST} together {slowest:.2}x");
    Ok(())
}

/// A solution with no digit in it counts its letters from A.
fn values(solution: &str) -> Vec<u8> {
    let skipped = if solution.contains('1') { 0 } else { 9 };
    solution.chars().filter_map(|symbol| symbol.to_digit(36)).map(|value| (value - skipped) as u8).collect()
}

/// Whether some generated lines are variants.
pub fn are_variants(lines: &str) -> bool {
    lines.lines().next().and_then(|line| line.parse::<Grid>().ok()).is_some_and(|puzzle| puzzle.has_rules())
}

pub fn verify_generated(lines: &str, count: usize) -> Result<()> {
    let puzzles = lines.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
    ensure!(lines.lines().collect::<HashSet<&str>>().len() == count, "not {count} different puzzles");
    ensure!(Solver::new().check_all(&puzzles).iter().all(|&status| status == Status::Unique), "one is not unique");
    Ok(())
}
