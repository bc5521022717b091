//! Other sizes and pencil marks, from command to command.

use crate::{HARD, HARD_SOLUTION, piped, sudoku};

#[test]
fn what_is_generated_reads_back_in_every_format() {
    for size in [4, 6, 8, 10, 12, 15, 16, 20, 25] {
        let generate = |format: &str| sudoku(&format!("generate --size {size} --seed 3 -n 2 -f {format}"));
        let expected = generate("line").out;
        for format in ["line", "grid", "json", "csv"] {
            let run = piped("convert -f line", generate(format).out);
            assert_eq!(run.out, expected, "{size} {format}: {}", run.err);
        }
        for solve in ["solve -f grid", "solve -f line"] {
            assert_eq!(piped("check", piped(solve, expected.clone()).out).lines(), ["unique"; 2], "{size}");
        }
    }
}

#[test]
fn answers_use_the_symbols_and_boxes_of_the_input() {
    assert_eq!(piped("solve -q --symbols WXYZ", "Z..X.W....ZW.Z..").out, "ZYWXXWYZYXZWWZXY\n");
    let tall = sudoku("generate --box 3x2 --seed 1 -f grid").out;
    assert_eq!(piped("check -f json", tall.clone()).json()[0]["box"], "3x2");
    let flattened = piped("convert -f line", tall);
    assert!(flattened.status == 0 && flattened.out.ends_with(" box: 3x2\n"), "{}", flattened.out);
}

#[test]
fn a_zero_that_may_be_a_value_needs_a_flag() {
    let puzzle = sudoku("generate --size 16 --seed 1").out.replace(['.', 'G'], "0");
    let run = piped("check", puzzle.clone());
    assert!(run.status == 2 && run.err.contains("--symbols 0123456789ABCDEF"), "{}", run.err);
    assert_eq!(piped("check --symbols 123456789ABCDEFG", puzzle).lines(), ["multiple"]);
}

#[test]
fn a_damaged_classic_puzzle_is_never_another_size() {
    let doubled = HARD.repeat(2);
    for length in [16, 36, 64, 100, 144] {
        assert_eq!(piped("check", &doubled[..length]).lines(), ["unreadable"], "{length}");
    }
    let eight_by_eight: Vec<&str> = (0..8).map(|row| &HARD[row * 9..][..8]).collect();
    assert_eq!(piped("check", eight_by_eight.join("\n")).lines(), ["unreadable"]);
}

#[test]
fn the_scale_is_for_9x9_alone() {
    for command in ["explain --path rating", "solve --engine logic", "generate --size 6 --rating 1.2"] {
        let run = piped(command, "4..2.1....41.4..");
        assert!(run.status == 2 && run.err.contains("9x9"), "{command}: {}", run.err);
    }
}

#[test]
fn where_logic_is_stuck_reads_back() {
    for format in ["line", "grid"] {
        let stuck = piped(&format!("solve --engine logic -f {format}"), HARD);
        assert_eq!(stuck.status, 3);
        assert_eq!(piped("solve -f line", stuck.out).lines(), [HARD_SOLUTION], "{format}");
    }
}

#[test]
fn a_hint_says_when_a_mark_has_ruled_out_the_true_digit() {
    let mut marks = piped("solve --engine logic -f line", HARD).out;
    // The solution has a 1 in r1c2.
    marks.replace_range(9..10, ".");
    let hint = piped("explain --hint", marks);
    assert!(hint.status == 1 && hint.out.contains("r1c2"), "{}{}", hint.out, hint.err);
}

#[test]
fn a_diagnosis_has_one_time_limit_for_all_its_searches() {
    let run = piped("check --why --timeout 2", ".".repeat(256));
    assert!(run.out.starts_with("multiple\n") && run.out.contains("partial"), "{}{}", run.out, run.err);
}

#[test]
fn a_candidate_grid_of_another_size_is_converted_solved_and_checked_for_mistakes() {
    let marks = "4 13 13 2\n23 1 3 34\n23 23 4 1\n13 4 23 3\n";
    let line = piped("convert -f line", marks).out;
    assert_eq!(piped("convert -f line", piped("convert -f grid", &*line).out).out, line);
    assert_eq!(piped("solve -q -f line", &*line).out, "4312213432411423\n");
    let struck = piped("hint --reveal answer -f line", marks.replacen("13", "12", 1));
    assert_eq!(struck.out, "The true digit is missing from the pencil marks of 1 cell: r1c2.\n");
}
