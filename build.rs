//! Links `sudoku` at a fixed address on GNU/Linux. Relocating its tables would take a quarter of a one-puzzle run.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |name: &str, value: &str| env::var(name).is_ok_and(|list| list.split(',').any(|each| each == value));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
