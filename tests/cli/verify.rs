use std::fs;

use serde_json::{Value, json};

use crate::{HARD, HARD_SOLUTION, piped, sudoku};

/// The grid with another character in some cells.
pub fn with(grid: &str, cells: &[(usize, char)]) -> String {
    let own = |(cell, old): (usize, char)| cells.iter().find(|each| each.0 == cell).map_or(old, |each| each.1);
    grid.chars().enumerate().map(own).collect()
}

#[test]
fn each_case_gets_its_verdicts() {
    for row in include_str!("../cases/attempts/expected.tsv").lines().skip(1) {
        let [arguments, expected, note] = row.split('\t').collect::<Vec<&str>>()[..] else { panic!("{row}") };
        let located =
            |word: &str| if word.contains('.') { format!("tests/cases/attempts/{word}") } else { word.into() };
        let arguments = arguments.split(' ').map(located).collect::<Vec<String>>().join(" ");
        let run = sudoku(&format!("verify {arguments}"));
        assert_eq!((run.lines().join(","), run.status), (expected.to_owned(), 1), "{row}");
        let records = sudoku(&format!("verify -f json {arguments}")).json();
        let cells =
            records.iter().filter_map(|record| record["wrong_cells"].as_array()).find(|cells| !cells.is_empty());
        let names = cells.into_iter().flatten().map(|cell| format!("r{}c{}", cell["row"], cell["col"]));
        let noted = note.split([' ', ',', ';']).filter(|word| matches!(word.as_bytes(), [b'r', _, b'c', _]));
        assert_eq!(names.collect::<Vec<String>>(), noted.collect::<Vec<&str>>(), "{row}");
    }
}

#[test]
fn a_changed_given_is_a_mistake_and_no_entry() {
    let attempt = with(HARD, &[(0, '9'), (1, '1'), (2, '4')]);
    let record = &sudoku(&format!("verify -f json {HARD} --attempt {attempt}")).json()[0];
    let cells = json!([{"row": 1, "col": 1, "digit": 9}, {"row": 1, "col": 3, "digit": 4}]);
    let fields = ["status", "attempt", "filled", "mistakes", "wrong_cells"].map(|name| record[name].clone());
    assert_eq!(fields, [json!("wrong"), json!(attempt), json!(2), json!(2), cells]);
}

#[test]
fn the_summary_and_the_exit_status_cover_the_batch() {
    let correct = format!("puzzle,solution\n{HARD},{HARD_SOLUTION}\n");
    let run = piped("verify", &*correct);
    assert_eq!((run.status, &*run.err), (0, "Correct: 1 of 1 (100.0%) · cells right: 60 of 60 (100.0%)\n"));
    let run = piped("verify", format!("{correct}{HARD},{HARD}\n"));
    let summary = "Correct: 1 of 2 (50.0%) · cells right: 60 of 120 (50.0%) · 1 incomplete\n";
    assert_eq!((run.status, &*run.err), (1, summary));
    let run = piped("verify -q", format!("{correct}{},{HARD_SOLUTION}\n{HARD},=1+1\n", &HARD[1..]));
    assert_eq!((run.status, run.lines()), (2, vec!["correct", "unreadable", "wrong"]));
    assert_eq!(piped("verify", "unique\n").status, 1);
}

#[test]
fn a_grid_alone_is_its_own_attempt() {
    let input = format!("{HARD_SOLUTION}\n{HARD}\n{}\n", with(HARD_SOLUTION, &[(0, '1')]));
    let run = piped("verify -f csv", input);
    let columns = |line: &&str| line.split(',').skip(3).step_by(3).take(2).collect::<Vec<&str>>().join(" ");
    let found: Vec<String> = run.lines().iter().map(columns).collect();
    assert_eq!(found, ["status mistakes", "correct 0", "incomplete 0", "wrong 3"]);
}

#[test]
fn a_ksudoku_game_is_judged_by_its_history() {
    // Cells count down the columns. The 6 is right, and the 9 is rubbed out again.
    let moves = r#"<history><simple-event index="0" value="6"/><simple-event index="7" value="9"/>
        <complex-event><simple-event index="7" markers="010"/><simple-event index="2" value="2"/></complex-event></history>"#;
    let game = include_str!("../cases/classic/app-ksudoku.xml").replace("<history/>", moves);
    let record = &piped("verify -f json", game).json()[0];
    assert_eq!((&record["filled"], &record["wrong_cells"]), (&json!(2), &json!([{"row": 3, "col": 1, "digit": 2}])));
}

#[test]
fn its_json_reads_back_and_its_words_do_not() {
    let first = sudoku("verify -f json tests/cases/attempts/hodoku-one-wrong.txt");
    assert_eq!(piped("verify -f json", &*first.out).json()[0]["wrong_cells"], first.json()[0]["wrong_cells"]);
    assert_eq!(piped("check", format!("wrong\n{HARD}\ncorrect\nincomplete\n")).out, "unique\n");
}

#[test]
fn attempt_n_belongs_to_puzzle_n_through_many_chunks() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (path, spoiled) = (folder.path().join("attempts.txt"), with(HARD_SOLUTION, &[(1, '2')]));
    let expected = |row: usize| if row % 997 == 5 { "wrong" } else { "correct" };
    let attempt = |row: usize| format!("{}\n", if expected(row) == "wrong" { &spoiled } else { HARD_SOLUTION });
    fs::write(&path, (0..20_000).map(attempt).collect::<String>()).expect("a file");
    let run =
        |puzzles: usize| piped(&format!("verify -q --attempt {}", path.display()), format!("{HARD}\n").repeat(puzzles));
    let equal = run(20_000);
    assert!(equal.status == 1 && equal.lines().into_iter().eq((0..20_000).map(expected)));
    for (puzzles, cause) in [(20_001, "20,000 attempts for 20,001 puzzles"), (1, "20,000 attempts for 1 puzzle")] {
        let unequal = run(puzzles);
        assert!(unequal.status == 2 && unequal.err.contains(cause), "{}", unequal.err);
        assert_eq!(unequal.lines().len(), puzzles.min(20_000));
    }
}

#[test]
fn attempts_of_their_own_may_be_in_a_field_or_damaged() {
    let replies = format!("id,reply\n1,\"Given {HARD}, it is {HARD_SOLUTION}.\"\n2,pass\n");
    let run = piped(&format!("verify {HARD} {HARD} --attempt - --attempt-field reply"), replies);
    assert_eq!(run.lines(), ["correct", "wrong"], "{}", run.err);
    let run = piped(&format!("verify {HARD} {HARD} --attempt -"), format!("{}\nunsolvable\n", &HARD_SOLUTION[..70]));
    assert_eq!(run.lines(), ["wrong", "wrong"]);
    assert!(run.err.contains("<stdin>: line 1, column") && run.err.contains("line 2: it is the word"), "{}", run.err);
}

#[test]
fn the_bulk_of_a_long_data_set_keeps_its_verdicts() {
    let puzzle = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..";
    let solution = piped("solve -q", puzzle.to_owned()).out;
    let rows = [
        solution.trim().to_owned(),
        format!("{}.", &solution[..80]),
        format!("{}{}", &solution[1..2], &solution[1..81]),
    ];
    let order: Vec<usize> =
        (0..3000).map(|row| [1, 2].into_iter().find(|kind| row % 500 == 200 * kind).unwrap_or(0)).collect();
    let input =
        order.iter().fold("puzzle,solution\n".to_owned(), |text, &kind| text + puzzle + "," + &rows[kind] + "\n");
    let run = piped("verify -f line", input.clone());
    assert!(run.out.lines().eq(order.iter().map(|&kind| ["correct", "incomplete", "wrong"][kind])));
    assert!(run.err.contains("line 2902: "), "{}", run.err);
    // A field that is kept sends every record the long way.
    let [bulk, single] = ["", "--keep id"].map(|flag| piped(&format!("verify -f json {flag}"), input.clone()).out);
    assert!(bulk == single);
}

#[test]
fn a_missing_source_of_attempts_is_an_error() {
    for (arguments, input, cause) in [
        (
            "--attempt-field mine",
            format!("puzzle,solution\n{HARD},{HARD_SOLUTION}\n"),
            "line 1: there is no column `mine`",
        ),
        ("--attempt-field mine", format!(r#"{{"puzzle":"{HARD}"}}"#), "line 1: this record has no field `mine`"),
        ("--attempt missing.txt", HARD.to_owned(), "missing.txt: no such file"),
        ("--attempt -", HARD.to_owned(), "cannot both be standard input"),
    ] {
        let run = piped(&format!("verify {arguments}"), input);
        assert!(run.status == 2 && run.err.contains(cause) && !run.out.contains("correct"), "{}", run.err);
    }
}

#[test]
fn other_sizes_and_variants_are_judged() {
    let files =
        ["size16-hex-0-f", "size25-numbers", "size6-tall-boxes"].map(|name| format!("tests/cases/other/{name}.txt"));
    for file in files.into_iter().chain(["killer", "jigsaw", "thermo"].map(|name| format!("puzzles/{name}.txt"))) {
        let solved = &sudoku(&format!("solve -f json {file}")).json()[0];
        let [puzzle, solution] = ["puzzle", "solution"].map(|name| solved[name].as_str().expect("a grid"));
        assert_eq!(piped("verify", solved.to_string()).out, "correct\n", "{file}");
        let (cell, size) = (puzzle.find('.').expect("a blank"), puzzle.len().isqrt());
        let other = solution.chars().find(|&symbol| !solution[cell..].starts_with(symbol)).expect("a symbol");
        let lone = with(&".".repeat(puzzle.len()), &[(cell, other)]);
        for attempt in [with(solution, &[(cell, other)]), lone] {
            let record = &piped(&format!("verify -f json {file} --attempt -"), attempt).json()[0];
            let place = |name: &str| record["wrong_cells"][0][name].clone();
            let expected: [Value; 3] = [1, cell / size + 1, cell % size + 1].map(Value::from);
            assert_eq!([record["mistakes"].clone(), place("row"), place("col")], expected, "{file}: {record}");
        }
    }
}

#[test]
fn an_answer_in_latex_is_not_taken_for_the_puzzle() {
    let row = |rows: &str| json!({"puzzle": "4..2.1....41.4..", "answer": format!(r"\begin{{array}}{{cccc}}{rows}\end{{array}}")});
    let [right, other] = [r"4&3&1&2\\2&1&3&4\\3&2&4&1\\1&4&2&3", r"1&2&3&4\\3&4&1&2\\2&1&4&3\\4&3&2&1"].map(row);
    assert_eq!(piped("verify", format!("{right}\n{other}\n[{other}]\n")).lines(), ["correct", "wrong", "wrong"]);
}
