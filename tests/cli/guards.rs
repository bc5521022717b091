//! Slips on the command line that would otherwise do harm.

use std::fs::{self, File};

use crate::{HARD, command};

#[test]
fn an_input_that_is_also_the_output_is_refused() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("puzzles.txt");
    fs::write(&path, format!("{HARD}\n")).expect("a file");
    let (mut named, mut redirected) = (command("solve -f line"), command("solve -f line"));
    for command in [named.arg(&path), redirected.stdin(File::open(&path).expect("the file"))] {
        let output =
            command.stdout(File::options().append(true).open(&path).expect("the file")).output().expect("it runs");
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("also the output"));
        assert_eq!(fs::read_to_string(&path).expect("the file"), format!("{HARD}\n"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_thousand_threads_run_under_a_memory_cap() {
    let script = format!("ulimit -v 400000; yes {} | head -n 100000 | \"$0\" check -q -j 1000 | uniq -c", crate::EASY);
    let output = std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_sudoku")]).output();
    assert_eq!(String::from_utf8_lossy(&output.expect("sh").stdout).trim(), "100000 unique");
}

#[test]
fn a_bad_argument_is_echoed_without_its_control_characters() {
    for flag in ["--format=", "--box=", "--symbols=", "--threads=", "--"] {
        let output = command("solve").arg(format!("{flag}\x1b]0;x\x07\u{9b}\r")).output().expect("it runs");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("]0;x"), "{message:?}");
        assert!(message.chars().all(|character| character == '\n' || !character.is_control()), "{message:?}");
    }
}
