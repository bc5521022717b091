use serde_json::json;

use crate::{EASY, HARD, piped, sudoku};

#[test]
fn each_record_gets_three_columns() {
    let empty = ".".repeat(81);
    let run = piped("rate", format!("{EASY}\n{empty}\ntimeout\n"));
    assert_eq!(run.lines(), [&format!("{EASY}\t1.2\teasy"), &format!("{empty}\t\tmultiple"), "\t\ttimeout"]);
    assert!(run.err.contains("at least 10,000 solutions"), "{}", run.err);
}

#[test]
fn a_nested_chain_is_rated_in_full() {
    let record = &piped("rate -f json", HARD).json()[0];
    assert_eq!(
        json!([record["rating"], record["ed"], record["level"], record["hardest"]]),
        json!([10.7, 9.7, "extreme", "nested-chain"])
    );
}

#[test]
fn a_timeout_gives_a_lower_bound() {
    let run = piped("rate --timeout 0.005", HARD);
    assert!(run.status == 3 && run.out.starts_with(&format!("{HARD}\t>=")), "{}", run.out);
}

#[test]
fn a_variant_gets_a_level_and_its_hardest_technique() {
    let rated = sudoku("rate puzzles/killer.txt").out;
    assert!(rated.ends_with("\t\tmedium\tinnies-outies\n"), "{rated}");
    assert_eq!(piped("check", rated.as_str()).lines(), ["unique"]);
    let record = &sudoku("rate -f json puzzles/killer.txt").json()[0];
    assert_eq!(json!([record["rating"], record["level"], record["hardest"]]), json!([null, "medium", "innies-outies"]));
}

#[test]
fn a_batch_has_no_summary_in_a_pipe() {
    assert_eq!(crate::sudoku("rate puzzles/batch.txt").err, "");
}
