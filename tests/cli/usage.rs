use crate::sudoku;

#[test]
fn bad_usage_is_status_2() {
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for arguments in [
        "",
        "solve -j 0",
        "solve --timeout 0",
        "solve --timeout nan",
        "count --limit 0",
        "count --estimate --list puzzles/easy.txt",
        "count --seed 1 --list puzzles/easy.txt",
        "convert --seed 1 puzzles/easy.txt",
        "convert --copies 2 puzzles/easy.txt",
        "convert --copies 2 --canonical puzzles/easy.txt",
        "convert --shuffle --canonical puzzles/easy.txt",
        "convert --shuffle --copies 0 puzzles/easy.txt",
        "filter --same exact puzzles/easy.txt",
        "filter --status easy puzzles/easy.txt",
        "filter --not-in -",
        "filter --not-in missing.txt puzzles/easy.txt",
        &format!("check --kernel {lacking}"),
    ] {
        let run = sudoku(arguments);
        assert!(run.status == 2 && run.out.is_empty() && !run.err.is_empty(), "{arguments}");
    }
}

#[test]
fn an_input_that_cannot_be_read_is_named_and_the_others_answered() {
    let run = sudoku("check puzzles missing.txt puzzles/easy.txt");
    assert_eq!((run.lines(), run.status), (vec!["unique"], 2));
    assert!(
        run.err.contains("puzzles: this is a directory") && run.err.contains("missing.txt: no such file"),
        "{}",
        run.err
    );
}

#[test]
fn help_manual_and_completions_cover_the_commands() {
    assert!(sudoku("solve --help").out.contains("Examples:"));
    assert!(sudoku("man").out.contains("\\-\\-no\\-limit"));
    assert!(sudoku("completions bash").out.contains("--no-limit"));
}

#[test]
fn a_puzzle_argument_may_start_with_a_dash() {
    for puzzle in ["-1 -1 -1 2 -1 1 -1 -1 -1 -1 4 1 -1 4 -1 -1", "---2-1----41-4--"] {
        let output = crate::command("convert -f line").arg(puzzle).output().expect("it runs");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "...2.1....41.4..\n");
    }
    assert!(sudoku("check -- -2026-12-26-PUZZLES").err.contains("-2026-12-26-PUZZLES"));
}

#[test]
fn a_file_in_place_of_a_command_is_pointed_to_solve() {
    let (file, word) = (sudoku("puzzles/easy.txt"), sudoku("slove"));
    assert!(file.status == 2 && file.err.contains("sudoku solve FILE") && !word.err.contains("FILE"), "{}", file.err);
}

#[test]
fn the_manual_has_each_commands_examples() {
    assert!(sudoku("man").out.contains(".SS EXAMPLES\n.nf\n  sudoku check batch.txt"));
}

#[test]
fn a_shell_can_complete_a_technique() {
    assert!(sudoku("completions bash").out.contains("finned-x-wing"));
}
