//! The examples in the README, the docs and `--help` do what they show.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{HARD, HARD_SOLUTION, sudoku};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder with the samples, also under the names that `--help` uses.
fn workshop() -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let samples = Path::new(ROOT).join("puzzles");
    std::os::unix::fs::symlink(&samples, folder.path().join("puzzles")).expect("a link");
    for (sample, name) in
        [("easy", "puzzle.txt"), ("batch", "batch.txt"), ("batch", "batch.sdm"), ("impossible-clash", "broken.txt")]
    {
        fs::copy(samples.join(sample).with_extension("txt"), folder.path().join(name)).expect("a copy");
    }
    fs::copy(samples.join("easy.txt"), folder.path().join("so-far.txt")).expect("a copy");
    let reply = format!(r#"{{"id": 1, "puzzle": "{HARD}", "reply": "It is {HARD_SOLUTION}."}}"#);
    fs::write(folder.path().join("replies.jsonl"), reply).expect("a file");
    folder
}

/// The exit status, and both streams as a terminal would show them.
fn shell(folder: &Path, command: &str) -> (Option<i32>, String) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().expect("a folder").display();
    let script = format!("PATH='{binaries}':$PATH; exec 2>&1; {command}");
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", &script]).current_dir(folder).env_remove("CLICOLOR_FORCE").output().expect("sh");
    (output.status.code(), String::from_utf8(output.stdout).expect("output is UTF-8"))
}

fn without_times(text: &str) -> Vec<String> {
    let untimed = |line: &str| Some(format!("{} · {}", line.split_once(" in ")?.0, line.split_once(" · ")?.1));
    text.trim_end().lines().map(|line| untimed(line).unwrap_or_else(|| line.to_owned())).collect()
}

#[test]
fn each_console_example_prints_what_it_shows() {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).expect("docs").map(|entry| entry.expect("an entry").path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (folder, mut examples) = (workshop(), 0);
    for page in pages.chain([Path::new(ROOT).join("README.md")]) {
        let text = fs::read_to_string(&page).expect("a page");
        for block in text.split("```console").skip(1).filter_map(|rest| rest.split("```").next()) {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                assert_eq!(without_times(&shell(folder.path(), command).1), without_times(shown), "{command}");
                examples += 1;
            }
        }
    }
    assert!(examples > 15);
    for name in ["page.svg", "killer.svg"] {
        let picture = |folder: &Path| fs::read_to_string(folder.join(name)).expect(name);
        assert_eq!(picture(folder.path()), picture(&Path::new(ROOT).join("docs")));
    }
}

#[test]
fn each_example_in_the_help_runs() {
    let folder = workshop();
    for command in
        ["", "solve", "check", "count", "convert", "filter", "verify", "hint", "explain", "rate", "generate", "print"]
    {
        let help = sudoku(&format!("{command} --help")).out;
        let about = help.lines().next().expect("a first line");
        assert!(sudoku("--help").out.contains(about), "`{command} --help` starts with {about}");
        let (_, examples) = help.split_once("Examples:\n").expect("examples");
        for example in examples.lines().take_while(|line| !line.is_empty()) {
            let example = example.trim().split("  ").next().unwrap_or_default();
            let (status, output) = shell(folder.path(), example);
            let expected = i32::from(example.contains("broken"));
            assert!(status == Some(expected) && !output.contains("sudoku:"), "{example}: {output}");
        }
    }
}

#[test]
fn another_word_for_a_flag_is_told_the_right_one() {
    for (command, flag) in [("generate --level hard", "--difficulty"), ("print --size 6x9", "--paper")] {
        assert!(sudoku(command).err.contains(flag), "{command}");
    }
    assert!(!sudoku("solve --level hard").err.contains("--difficulty"));
}
