//! The binary, as users run it. One file for each command or concern.

mod cases;
mod check;
mod convert;
mod count;
mod defaults;
mod every_rule;
mod explain;
mod fields;
mod filter;
mod generate;
mod grading;
mod guards;
mod hint;
mod layers;
mod manual;
mod pictures;
mod pipes;
mod print;
mod rate;
mod shuffle;
mod sizes;
mod solve;
mod typing;
mod usage;
mod variant_forms;
mod variants;
mod verify;
mod writing;

use std::process::Command;

use serde_json::Value;

const EASY: &str = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const HARD_SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command
}

fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let output =
        assert_cmd::Command::from_std(command(arguments)).write_stdin(input).output().expect("the binary runs");
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).expect("output is UTF-8");
    Run { status: output.status.code().expect("no signal"), out: text(output.stdout), err: text(output.stderr) }
}

fn sudoku(arguments: &str) -> Run {
    piped(arguments, "")
}
