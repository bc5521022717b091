use serde_json::json;

use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

const MIXED: &str = "tests/cases/classic/verdict-mixed-batch.txt";

#[test]
fn a_grid_gets_a_grid_and_a_line_a_line() {
    let run = sudoku("solve puzzles/hard.txt");
    assert!(run.out.starts_with("+-------+-------+-------+\n| 8 1 2 | 7 5 3 | 6 4 9 |\n"), "{}", run.out);
    assert!(
        run.err.starts_with("Solved in ") && run.err.contains(" calls · max depth ") && run.err.ends_with("· unique\n")
    );
    assert_eq!(piped("solve", HARD).lines(), [HARD_SOLUTION]);
}

#[test]
fn an_argument_may_be_the_puzzle_even_if_it_starts_with_dashes() {
    assert_eq!(sudoku(&format!("solve {}", EASY.replace('.', "-"))).out, piped("solve", EASY).out);
    assert!(sudoku(&format!("solve {}", &EASY[1..])).err.contains("80 cells, 81 needed"));
}

#[test]
fn json_and_csv_have_the_documented_fields() {
    let record = json!({
        "source": "<stdin>", "line": 1, "puzzle": HARD, "status": "solved",
        "solution": HARD_SOLUTION, "calls": 72_097, "max_depth": 82,
    });
    assert_eq!(piped("solve --engine backtrack -f json", HARD).json(), [record]);
    let header = "source,line,puzzle,status,solution,calls,max_depth,iterations,elapsed_us,box,symbols,message,rules";
    let row = format!("<stdin>,1,{HARD},solved,{HARD_SOLUTION},72097,82,,,,,,");
    assert_eq!(
        piped("solve --engine backtrack -f csv", format!("{HARD}\ntimeout")).lines(),
        [header, &row, "<stdin>,2,,timeout,,,,,,,,,"]
    );
    assert!(piped("solve --stats -f json", HARD).json()[0]["elapsed_us"].is_u64());
}

#[test]
fn the_worst_status_decides_the_exit() {
    for (arguments, status) in [
        ("puzzles/batch.txt", 0),
        ("--first puzzles/several-solutions.txt", 0),
        ("puzzles/several-solutions.txt", 1),
        ("--first puzzles/impossible-no-clash.txt", 1),
        ("--engine backtrack --timeout 0.001 puzzles/impossible-clash.txt puzzles/worst-for-backtracking.txt", 3),
        ("puzzles/impossible-clash.txt missing.txt", 2),
    ] {
        assert_eq!(sudoku(&format!("solve {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn a_clash_names_digit_cells_and_house() {
    let run = sudoku("solve tests/cases/classic/verdict-duplicate-givens.txt");
    for clash in [
        "1 is at both r1c1 and r1c2 in row 1",
        "8 is at both r1c2 and r5c2 in column 2",
        "7 is at both r4c6 and r6c5 in box 5",
    ] {
        assert!(run.err.contains(clash), "{}", run.err);
    }
}

#[test]
fn only_a_lone_puzzle_is_diagnosed_unasked() {
    assert!(sudoku("solve puzzles/impossible-no-clash.txt").err.contains("cannot all be right"));
    assert!(!sudoku(&format!("solve {MIXED}")).err.contains("cannot all be right"));
    assert_eq!(sudoku("solve -q puzzles/impossible-no-clash.txt").err, "");
}

#[test]
fn ten_warnings_are_shown_and_the_rest_counted() {
    let run = piped("solve", format!("{}\n", ".".repeat(81)).repeat(25));
    assert_eq!(run.err.matches("warning: ").count(), 10);
    assert!(run.err.contains("15 more warnings") && run.err.contains("Solved 25 of 25"), "{}", run.err);
}

#[test]
fn output_is_the_same_on_any_kernel_and_thread_count() {
    let input = std::fs::read_to_string(MIXED).expect("a case").repeat(3000);
    let expected = piped("solve -f json -j 1", input.clone()).out;
    assert_eq!(expected.lines().count(), 15_000);
    for kernel in ninefold::Kernel::available() {
        assert!(
            piped(&format!("solve -f json -j 3 --kernel {}", kernel.name()), input.clone()).out == expected,
            "{kernel:?}"
        );
    }
}

#[test]
fn the_bulk_of_a_long_file_keeps_its_order_lines_and_warnings() {
    let case = std::fs::read_to_string(MIXED).expect("a case");
    let (good, clash) = (format!("{}\n", &case[..81]).repeat(3000), format!("11{}\n", ".".repeat(79)));
    let input = format!("{good}{clash}{good}# A remark\n{}\n{}", "1".repeat(80), case.repeat(300));
    for command in ["solve", "solve --first", "check"] {
        let single = piped(&format!("{command} -f json"), input.clone());
        assert!(single.status == 2 && single.err.contains("line 6003"), "{}", single.err);
        let field = if command == "check" { "status" } else { "solution" };
        let answer = |record: &str| {
            let record: serde_json::Value = serde_json::from_str(record).expect("JSON");
            format!("{}\n", record[field].as_str().or(record["status"].as_str()).expect("a status"))
        };
        let lines = piped(&format!("{command} -f line"), input.clone());
        assert!(lines.out == single.out.lines().map(answer).collect::<String>(), "{command}");
        assert!(lines.err.contains("line 3001: no solution: "), "{}", lines.err);
    }
}

#[test]
fn logic_solves_without_guessing_or_shows_where_it_stopped() {
    let solved = &piped("solve --engine logic -f json", EASY).json()[0];
    assert_eq!(solved["solution"], piped("solve", EASY).out.trim());
    assert!(solved["status"] == "unique" && solved["iterations"].as_u64() > Some(1));
    let stuck = piped("solve --engine logic", HARD);
    assert_eq!((stuck.status, stuck.out.len()), (3, 730));
    assert!(stuck.out.starts_with(".......8.12.4.6...") && stuck.err.contains("1 iteration · stuck"), "{}", stuck.err);
    assert_eq!(sudoku("solve --engine logic puzzles/impossible-clash.txt").status, 1);
}
