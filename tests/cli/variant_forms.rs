//! Puzzles with rules, as each command reads and writes them.

use serde_json::json;

use crate::{EASY, HARD, command, piped, sudoku};

const KILLER: &str = "................ rules: anti-king; cage 3: r1c1 r1c2; thermo: r4c1 r4c2";

/// Each file, and its solutions or its status.
fn cases() -> impl Iterator<Item = (String, &'static str)> {
    let rows = include_str!("../cases/variants/expected.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<&str>>());
    rows.map(|row| (format!("tests/cases/variants/{}", row[0]), row[1]))
}

#[test]
fn each_case_accepts_its_solution() {
    for (file, expected) in cases().filter(|(_, expected)| expected.starts_with(char::is_numeric)) {
        let mut records = sudoku(&format!("convert -f json {file}")).json();
        assert_eq!(records.len(), expected.split(',').count(), "{file}");
        for (record, solution) in records.iter_mut().zip(expected.split(',')) {
            let givens = record["puzzle"].as_str().expect("a puzzle").chars();
            assert!(givens.zip(solution.chars()).all(|(given, digit)| given == '.' || given == digit), "{file}");
            record["puzzle"] = solution.into();
            assert!(record["rules"].is_array() && piped("check", record.to_string()).out == "unique\n", "{file}");
        }
    }
}

#[test]
fn each_case_survives_every_format() {
    for (file, _) in cases().filter(|(_, expected)| *expected != "error") {
        let lines = sudoku(&format!("convert -f line {file}")).out;
        let sorted = |lines: &str| {
            let mut parts: Vec<String> = lines.replace(" rules:", ";").split([';', '\n']).map(str::to_owned).collect();
            parts.sort();
            parts
        };
        for format in ["line", "grid", "json", "csv", "link"] {
            let back = piped("convert -f line", sudoku(&format!("convert -f {format} {file}")).out);
            assert_eq!((sorted(&back.out), back.status), (sorted(&lines), 0), "{file} as {format}");
        }
    }
}

#[test]
fn a_bad_case_is_refused_by_name() {
    for (file, cause) in [("unknown-rule", "unknown rule `anti-bishop`"), ("region-of-eight", "region `a` has 8 cells")]
    {
        let run = sudoku(&format!("solve tests/cases/variants/bad-{file}.txt"));
        assert!(run.status == 2 && run.err.contains(".txt: line 1: ") && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn every_form_may_be_an_argument() {
    let link = piped("convert -f link", KILLER).out;
    for argument in [KILLER, link.trim(), &link.trim()["https://sudokupad.app/fpuzzles".len()..]] {
        let output = command("convert -f line").arg(argument).output().expect("it runs");
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), KILLER);
    }
    assert_eq!(sudoku("convert -f line 2x2x:a3n").out, ".3.............. rules: diagonal\n");
    assert!(sudoku("solve sudokupad.app/abcdef").err.contains("short link"));
}

#[test]
fn the_flag_adds_whole_grid_rules_to_every_puzzle() {
    let run = piped("convert -f json --rules diagonal,anti-king", format!("{EASY}\n{EASY} rules: anti-king\n"));
    let rules: Vec<_> = run.json().iter().map(|record| record["rules"].clone()).collect();
    assert_eq!(rules, [json!(["diagonal", "anti-king"]), json!(["anti-king", "diagonal"])]);
    assert_eq!(piped("check --rules diagonal", EASY).out, "unsolvable\n");
    let run = piped("solve --rules thermo", EASY);
    assert!(run.status == 2 && run.err.contains("`thermo` is no whole-grid rule"), "{}", run.err);
}

#[test]
fn a_command_that_cannot_handle_rules_refuses_them() {
    for (arguments, cause) in [("solve --engine logic", "the rule `odd`"), ("explain --path rating", "classic 9x9")] {
        let run = piped(arguments, format!("{EASY} rules: odd: r1c4\n{EASY}\n"));
        assert!(run.status == 2 && run.err.contains("line 1: ") && run.err.contains(cause), "{}", run.err);
        assert!(!run.err.contains("line 2"), "{}", run.err);
    }
}

#[test]
fn a_sum_that_cannot_be_made_is_unsolvable_with_the_reason() {
    for arguments in ["solve", "check", "count"] {
        let run = piped(arguments, "cage 18: r1c1 r1c2\n");
        assert!(run.err.contains("no solution: no digits can keep `cage 18: r1c1 r1c2`"), "{}", run.err);
    }
}

#[test]
fn rules_that_were_not_read_are_an_error_unless_they_could_change_nothing() {
    let several = format!("Killer Sudoku 12\n{}", HARD.replacen('8', ".", 1));
    let run = piped("check -q", several.clone());
    assert!(run.status == 2 && run.err.contains("names a variant") && run.err.contains("--rules none"), "{}", run.err);
    assert_eq!(piped("check --rules none", several).lines(), ["multiple"]);
    let keyed = json!({"puzzle": HARD.replacen('8', ".", 1), "cages": [[0, 1]]});
    assert!(piped("check", keyed.to_string()).err.contains("`cages`"));
    assert!(piped("check", "One\ncage 3: r1c1 r1c2\n\nTwo\ncage 2: r1c1 r1c2\n").err.contains("cages overlap"));
    for lead in ["Killer Sudoku 12", "Rules: Fill in the digits."] {
        let run = piped("check", format!("{lead}\n{HARD}\n").repeat(3));
        assert_eq!((run.lines(), &*run.err), (vec!["unique"; 3], ""));
    }
}

#[test]
fn convert_does_not_leave_rules_behind() {
    let drawing = json!([{"lines": [["R1C1", "R1C2"]]}]);
    for (key, value, cause) in [("line", drawing, "drawings"), ("ruleset", json!("Knights differ."), "`ruleset`")] {
        let puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value}).to_string();
        let run = piped("convert -q -f line", puzzle.clone());
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
        assert_eq!(piped("convert -f line --rules none", puzzle).lines(), ["................"]);
    }
}

#[test]
fn a_link_keeps_any_rule_and_any_boxes() {
    let run = piped("convert -f link", format!("{EASY}\n{EASY} rules: sum 9: r1c1 r5c5\nunsolvable\n"));
    let ruled = format!("{EASY} rules: sum 9: r1c1 r5c5");
    assert_eq!(piped("convert -f line", run.out).lines(), [EASY, &ruled, "unsolvable"]);
    for options in ["-n 3", "--box 3x2"] {
        let [links, records] =
            ["link", "json"].map(|format| sudoku(&format!("generate --seed 1 {options} -f {format}")).out);
        let [from_links, expected] = [links, records].map(|text| piped("convert -f csv", text).out);
        assert_eq!(from_links, expected);
    }
    assert_eq!(piped("solve -f link", EASY).status, 2);
}

#[test]
fn a_link_keeps_the_title_and_the_author() {
    let link =
        piped("convert -f link", format!(r#"{{"title": "Two \"ways\"", "author": "Zoë", "puzzle": "{EASY}"}}"#)).out;
    let record = &piped("convert -f json --keep all", link).json()[0];
    assert_eq!([&record["title"], &record["author"], &record["puzzle"]], ["Two \"ways\"", "Zoë", EASY]);
}

#[test]
fn a_latin_square_of_a_prime_size_reads_back() {
    for size in [5, 7, 11] {
        let line = sudoku(&format!("generate -q --seed 1 --size {size} --rules no-boxes")).out;
        for format in ["line", "grid", "json", "csv", "link"] {
            let written = piped(&format!("convert -f {format}"), line.clone()).out;
            assert_eq!(piped("convert -f line", written).out, line, "{format}");
        }
        assert_eq!(piped("convert -f line --rules no-boxes", &line[..size * size]).out, line);
    }
    assert!(sudoku("generate --rules no-boxes,jigsaw").err.contains("choose one of them"));
}

#[test]
fn a_slip_in_a_rule_is_told_how_to_mend() {
    for (rule, advice) in [
        ("x: r1c1 r1c2", "`sum 10`"),
        ("greater: r1c1 r1c2", "`thermo`"),
        ("sandwich r3 12", "its number first"),
        ("cage: 10 r1c1 r1c2", "before the colon"),
    ] {
        let run = piped("check", format!("rules: {rule}\n{EASY}\n"));
        assert!(run.status == 2 && run.err.contains(advice), "{}", run.err);
    }
}
