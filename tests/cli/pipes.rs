//! Behaviour at the ends of a pipe. A fault here shows as a test that never ends.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::{HARD, HARD_SOLUTION, command, sudoku};

fn spawn(arguments: &str) -> Child {
    command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("it starts")
}

#[test]
fn a_puzzle_is_answered_while_the_input_stays_open() {
    let mut child = spawn("solve -q -f line");
    let mut input = child.stdin.take().expect("a pipe");
    let mut answers = BufReader::new(child.stdout.take().expect("a pipe")).lines();
    let framed = sudoku(&format!("convert -f grid {HARD}")).out;
    for puzzle in [format!("{HARD}\n"), format!("{HARD}\r\n"), framed, format!("{{\"puzzle\":\"{HARD}\"}}\n")] {
        input.write_all(puzzle.as_bytes()).expect("it listens");
        assert_eq!(answers.next().expect("an answer").expect("text"), HARD_SOLUTION);
    }
    drop(input);
    assert!(child.wait().expect("it ends").success());
}

#[test]
fn a_closed_pipe_ends_endless_work_quietly() {
    let mut child = spawn(&format!("count --list --no-limit {}", ".".repeat(81)));
    let first = BufReader::new(child.stdout.take().expect("a pipe")).lines().next();
    assert_eq!(first.expect("a solution").expect("text").len(), 81);
    let output = child.wait_with_output().expect("it ends");
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").expect("Linux has it");
    let output = command("solve puzzles/easy.txt").stdout(full).output().expect("it runs");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}
