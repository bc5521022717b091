//! The `sudoku` command.

mod arguments;
mod attempts;
mod batch;
mod clock;
mod commands;
mod console;
mod destination;
mod exit;
mod inputs;
mod options;
mod output_options;
mod pace;
mod pipeline;
mod print;
mod report;
mod sources;
mod technique_name;
mod typing;
mod whole_file;

fn main() {
    console::exit(arguments::run().unwrap_or_else(|error| console::fail(&error)))
}
