use serde_json::json;

use crate::sudoku;

#[test]
fn a_clash_is_marked_and_mended() {
    let text = sudoku("check --why puzzles/impossible-clash.txt").out;
    assert!(text.starts_with("unsolvable\n") && text.matches("[8]").count() == 2 && text.contains("r5c2"), "{text}");
    let record = &sudoku("check --why -f json puzzles/impossible-clash.txt").json()[0];
    let cells = json!([{"row": 1, "col": 2, "digit": 8}, {"row": 5, "col": 2, "digit": 8}]);
    assert_eq!(record["clashes"], json!([{"digit": 8, "house": "column 2", "cells": cells}]));
    let repaired = record["repairs"][0]["puzzle"].as_str().expect("a repair");
    assert_eq!(sudoku(&format!("check {repaired}")).out, "unique\n");
}

#[test]
fn several_solutions_get_a_count_and_clues() {
    let record = &sudoku("check --why -f json puzzles/several-solutions.txt").json()[0];
    let length = |field: &str| record[field].as_array().expect("a list").len();
    assert_eq!((&record["count"], length("extra_clues")), (&json!(2), 2 * length("differing")));
}

#[test]
fn a_unique_puzzle_needs_no_why() {
    assert_eq!(sudoku("check --why puzzles/17-clues.txt").out, "unique\n");
    assert_eq!(sudoku("check -f json puzzles/17-clues.txt").json()[0]["clues"], 17);
}

#[test]
fn a_typo_that_leaves_several_solutions_gets_repairs() {
    let file = "tests/cases/forms/verdict-typo-leaves-several.txt";
    let record = &sudoku(&format!("check --why -f json {file}")).json()[0];
    assert_eq!(record["status"], "multiple");
    let repaired = record["repairs"][0]["puzzle"].as_str().expect("a repair");
    assert_eq!(sudoku(&format!("check {repaired}")).out, "unique\n");
    assert!(sudoku(&format!("check --why {file}")).out.contains("likeliest first:\n  - "));
}

#[test]
fn an_entry_is_blamed_before_any_given() {
    let file = "tests/cases/attempts/hodoku-one-wrong.txt";
    assert!(sudoku(&format!("check --why {file}")).out.contains("the entry at r9c1 is wrong"));
    for command in ["solve", "rate", "explain"] {
        let run = sudoku(&format!("{command} {file}"));
        assert!((run.out + &run.err).contains("the entry at r9c1 is wrong"), "{command}");
    }
    let record = &sudoku(&format!("check --why -f json {file}")).json()[0];
    let entry = json!({"row": 9, "col": 1, "digit": 9});
    assert_eq!((&record["wrong_cells"], &record["repairs"][0]["from"]), (&json!([entry]), &entry));
}
