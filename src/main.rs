//! The `sudoku` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run().unwrap_or_else(|error| cli::fail(&error)) as u8)
}
