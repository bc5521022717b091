//! Builds the `sudoku` command for the wheel, since maturin builds either a module or a command and not both.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// Names a `sudoku` that is built already.
const READY_MADE: &str = "NINEFOLD_COMMAND";

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo sets {name}"))
}

fn main() {
    println!("cargo::rerun-if-env-changed={READY_MADE}");
    if env::var_os("CARGO_FEATURE_COMMAND").is_none() {
        return;
    }
    let out = PathBuf::from(variable("OUT_DIR"));
    let name = if variable("CARGO_CFG_TARGET_OS") == "windows" { "sudoku.exe" } else { "sudoku" };
    let command = env::var_os(READY_MADE).map_or_else(|| build(out.join("target")).join(name), PathBuf::from);
    ["../src", "../Cargo.toml", "../Cargo.lock"].iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    fs::copy(command, out.join(name)).expect("the command can be copied");
}

/// Gives the folder that it is in. The outer build holds the lock on its own target folder.
fn build(folder: PathBuf) -> PathBuf {
    let target = variable("TARGET");
    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["build", "--release", "--package", "ninefold", "--bin", "sudoku", "--target", &target]);
    cargo.arg("--target-dir").arg(&folder).current_dir("..").env("CARGO_PROFILE_RELEASE_STRIP", "true");
    assert!(cargo.status().expect("Cargo runs").success(), "the command could not be built");
    folder.join(target).join("release")
}
