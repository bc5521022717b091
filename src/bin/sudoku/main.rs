//! The `sudoku` command.

mod arguments;
mod attempts;
mod batch;
mod clock;
mod commands;
mod console;
mod exit;
mod inputs;
mod options;
mod pace;
mod pipeline;
mod player;
mod print;
mod report;
mod select;
mod sources;
mod technique_name;
mod typing;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(arguments::run().unwrap_or_else(|error| console::fail(&error)) as u8)
}
