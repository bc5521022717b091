//! The library as a game would use it, one puzzle a call. The benchmark runs itself to time this.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use ninefold::{Grid, Kernel, Shape, Solver};

pub fn kernel_named(name: &str) -> Result<Kernel> {
    Kernel::available().find(|each| name == "auto" || each.name() == name).context("no such kernel")
}

pub fn solve(file: &Path, kernel: &str) -> Result<()> {
    let kernel = kernel_named(kernel)?;
    let (solver, mut values, mut out) = (Solver::new().kernel(kernel), Vec::new(), Vec::new());
    for line in fs::read_to_string(file)?.lines() {
        values.clear();
        values.extend(line.bytes().map(|cell| cell.saturating_sub(b'0')));
        let outcome = solver.solve(&Grid::new(Shape::CLASSIC, &values)?);
        match outcome.solution {
            Some(solution) => solution.write_line(&mut out),
            None => out.extend_from_slice(outcome.status.word().as_bytes()),
        }
        out.push(b'\n');
    }
    Ok(io::stdout().write_all(&out)?)
}
