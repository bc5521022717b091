//! Solving, diagnosing and generating puzzles with rules.

use ninefold::Kernel;
use serde_json::json;

use crate::{piped, sudoku};

const MISTYPED: &str = "tests/cases/variants/killer-mistyped-sum.txt";

#[test]
fn each_case_has_its_listed_solution_on_every_back_end() {
    for row in include_str!("../cases/variants/expected.tsv").lines().skip(1) {
        let [file, expected, ..] = row.split('\t').collect::<Vec<&str>>()[..] else { panic!("{row}") };
        for kernel in Kernel::available().map(Kernel::name) {
            let run = sudoku(&format!("solve -q -f line --kernel {kernel} tests/cases/variants/{file}"));
            match expected {
                "error" => assert_eq!(run.status, 2, "{file}"),
                _ => assert_eq!(run.lines().join(","), expected, "{file}"),
            }
        }
    }
}

#[test]
fn a_mistyped_sum_is_found_and_mended() {
    let words = sudoku(&format!("check --why {MISTYPED}")).out;
    assert!(words.contains("come to 406") && words.contains("- make it 4 in `cage 5: r1c8 r1c9` on line 6"), "{words}");
    let record = &sudoku(&format!("check --why -f json {MISTYPED}")).json()[0];
    let (cage, repair) = (json!({"index": 5, "rule": "cage 5: r1c8 r1c9", "line": 6}), &record["rule_repairs"][0]);
    assert_eq!(
        (&record["sums"], &repair["from"], &repair["to"]),
        (&json!({"stated": 406, "needed": 405}), &cage, &json!(4))
    );
    assert!(record["core_rules"].as_array().expect("a list").contains(&cage));
    assert_eq!(piped("check", repair["puzzle"].as_str().expect("a puzzle")).out, "unique\n");
}

#[test]
fn a_broken_rule_is_named_with_its_givens() {
    let puzzle = "odd: r4c4\nthermo: r1c1 r1c2 r1c3\n.32.\n....\n....\n....\n";
    let words = piped("check --why", puzzle).out;
    assert!(words.contains("the given at r1c3 breaks `thermo: r1c1 r1c2 r1c3` on line 2"), "{words}");
    let breach = &piped("check --why -f json", puzzle).json()[0]["breaches"][0];
    assert_eq!((&breach["index"], &breach["cells"]), (&json!(1), &json!([{"row": 1, "col": 3, "digit": 2}])));
}

#[test]
fn several_solutions_show_what_each_cell_can_take() {
    let puzzle = "................ rules: thermo: r1c1 r1c2 r1c3";
    assert!(piped("check --why", puzzle).out.contains("  12   23   | 34   1234\n"));
    assert_eq!(piped("check --why -f json", puzzle).json()[0]["possible"][1], json!([2, 3]));
}

#[test]
fn generated_variants_keep_their_rules_in_every_format_and_on_any_threads() {
    let generate =
        |flags: &str| sudoku(&format!("generate -q --seed 3 -n 5 --rules Killer,jigsaw --rules diagonal {flags}"));
    let lines = generate("-j 1").out;
    assert_eq!(generate("-j 3").out, lines);
    assert!(lines.lines().all(|line| ["diagonal;", "regions: ", "cage "].iter().all(|rule| line.contains(rule))));
    for format in ["line", "grid", "json", "csv", "link"] {
        assert_eq!(piped("check", generate(&format!("-f {format}")).out).lines(), ["unique"; 5], "{format}");
    }
}

#[test]
fn what_cannot_be_generated_is_refused() {
    for (flags, cause) in [
        ("--rules anti-bishop", "killer and jigsaw"),
        ("--rules thermo", "no whole-grid rule"),
        ("--rules anti-king --size 4", "no grid of this size"),
        ("--rules killer --size 7", "prime"),
        ("--rules killer --rating 4.2", "classic 9x9 puzzles only"),
    ] {
        let run = sudoku(&format!("generate {flags}"));
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{flags}: {}", run.err);
    }
}
