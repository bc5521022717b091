use serde_json::Value;

use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

#[test]
fn the_steps_fill_the_grid() {
    let record = &piped("explain -f json", HARD).json()[0];
    let mut cells = HARD.as_bytes().to_vec();
    let list = |value: &Value| value.as_array().expect("a list").clone();
    for placement in list(&record["steps"]).iter().flat_map(|step| list(&step["placements"])) {
        let [row, column, digit] =
            ["row", "col", "digit"].map(|field| placement[field].as_u64().expect("a number") as usize);
        cells[row * 9 + column - 10] = b'0' + digit as u8;
    }
    assert_eq!(cells, HARD_SOLUTION.as_bytes());
}

#[test]
fn text_fits_a_terminal() {
    let text = sudoku("explain --marks puzzles/batch.txt puzzles/hard.txt").out;
    assert!(text.contains("*5 in the pattern") && text.contains("Rating 10.7 (extreme)"));
    assert_eq!(text.lines().find(|line| line.chars().count() > 80), None);
}

#[test]
fn a_hint_stops_at_the_first_placement() {
    assert_eq!(
        piped("explain --hint", EASY).out,
        "1. Hidden single (1.2)\n   In box 1, 8 has only one place left. So r3c1 is 8.\n"
    );
}

#[test]
fn a_broken_puzzle_gets_its_diagnosis() {
    let run = sudoku("explain puzzles/impossible-no-clash.txt");
    assert!(run.status == 1 && run.out.starts_with("unsolvable\n") && run.out.contains("cannot all be right"));
}

#[test]
fn a_hint_does_not_pass_its_steps_off_as_the_rating() {
    let hint = &piped("explain --hint -f json", EASY).json()[0];
    assert_eq!((&hint["ep"], &hint["rating"], &hint["level"]), (&1.2.into(), &Value::Null, &Value::Null));
}
