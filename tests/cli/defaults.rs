//! With no flag but `-q`, a run is right or fails: nothing is graded, dropped or spoiled in silence.

use std::fs;

use serde_json::Value;

use crate::{EASY, HARD, Run, piped, sudoku};

/// Each word with a dot in its midst names a file of the cases.
fn case(arguments: &str) -> Run {
    let is_file = |word: &str| word.split_once('.').is_some_and(|(name, _)| name.contains('-'));
    let located = |word: &str| if is_file(word) { format!("tests/cases/defaults/{word}") } else { word.to_owned() };
    sudoku(&(arguments.split(' ').map(located).collect::<Vec<String>>().join(" ") + " -q"))
}

fn assert_fails(run: &Run, status: i32, cause: &str) {
    assert!(run.status == status && run.err.contains(cause), "{cause}: {} {}", run.status, run.err);
}

#[test]
fn the_attempt_is_graded_and_never_the_key() {
    for (arguments, verdicts, status) in [
        ("key-and-model-answer.csv", "correct wrong wrong", 1),
        ("one-answer-missing.jsonl", "wrong unreadable correct", 2),
        ("replies-in-unknown-column.csv", "correct wrong", 1),
        ("answer-in-tags.jsonl", "correct incomplete", 1),
        ("their-puzzles.txt --attempt answers-with-ids.csv", "correct correct", 0),
        ("puzzles-with-ids.csv --attempt answers-in-another-order.csv", "correct correct", 0),
        ("full-grids.txt --attempt their-puzzles.txt", "unreadable unreadable", 2),
        ("full-grids.txt --attempt full-grids.txt", "", 2),
    ] {
        let run = case(&format!("verify {arguments}"));
        assert_eq!((run.lines().join(" "), run.status), (verdicts.to_owned(), status), "{arguments}: {}", run.err);
    }
}

#[test]
fn kept_columns_follow_the_puzzle_or_it_is_refused() {
    let field = |run: &Run, name: &str| run.json()[0][name].as_str().expect(name).to_owned();
    let solution = |run: &Run| sudoku(&format!("solve {}", field(run, "puzzle"))).out.trim().to_owned();
    let run = case("convert --shuffle --seed 1 --keep all -f json labels-from-zero.csv");
    assert_eq!(field(&run, "labels").bytes().map(|label| char::from(label + 1)).collect::<String>(), solution(&run));
    let run = case("convert --canonical --keep all -f json solution-in-81-columns.csv");
    assert_eq!((0..81).map(|cell| field(&run, &format!("s{cell}"))).collect::<String>(), solution(&run));
    let run = case("convert --minimize --seed 1 --keep mask -f json mask-of-ones.csv");
    assert_eq!(field(&run, "mask"), field(&run, "puzzle").replace(char::is_numeric, "1").replace('.', "0"));
    let run = piped("convert --shuffle -q --keep all -f csv", format!("puzzle,first_step\n{HARD},r1c2=1\n"));
    assert_fails(&run, 2, "line 2: `first_step` names cells");
}

#[test]
fn a_field_that_was_asked_for_is_kept_or_is_an_error() {
    for (arguments, cause) in [
        ("-f csv --keep all", "line 2: `author` has no column"),
        ("--keep id", "--keep needs -f json or -f csv"),
        ("-f csv --keep idd", "no record has a field `idd`"),
    ] {
        assert_fails(&case(&format!("solve {arguments} field-only-in-later-record.jsonl")), 2, cause);
    }
    assert_eq!(case("solve -f csv --keep author field-only-in-later-record.jsonl").status, 0);
    let text = "a\r\nb\u{202b}c\u{85}\u{1}";
    let kept = piped("convert -f csv --keep note", serde_json::json!({"puzzle": HARD, "note": text}).to_string()).out;
    assert!(kept.ends_with(&format!(",\"{text}\"\n")), "{kept:?}");
}

#[test]
fn filter_lets_no_disguise_through() {
    for file in ["disguised-16x16.txt", "disguised-diagonal.txt"] {
        let text = fs::read_to_string(format!("tests/cases/defaults/{file}")).expect("a case");
        assert!(case(&format!("filter --distinct {file}")).out.lines().eq(text.lines().step_by(2)), "{file}");
    }
    for recipe in ["--size 8", "--box 4x3", "--rules killer", "--rules jigsaw --size 7", "--rules windows,anti-king"] {
        let puzzles = sudoku(&format!("generate --seed 1 -n 5 {recipe}")).out;
        let copies = piped("convert --shuffle --seed 1 --copies 6", &*puzzles).out;
        for same in ["equivalent", "solution"] {
            assert_eq!(piped(&format!("filter --distinct --same {same}"), puzzles.clone() + &copies).out, puzzles);
        }
    }
    let run = case("filter --not-in training-with-damaged-line.txt test-set.txt");
    assert_fails(&run, 2, "training-with-damaged-line.txt: line 2");
    assert_eq!(run.out, "");
}

#[test]
fn filter_loses_no_field_box_or_header() {
    let records: Value = serde_json::from_str(include_str!("../cases/defaults/array-of-records.json")).expect("JSON");
    assert_eq!(Value::from(case("filter array-of-records.json").json()), records);
    let passed = case("filter --not-in first-grid-alone.txt boxes-drawn-in-first-grid.txt").out;
    assert_eq!(piped("check", passed).out, "unique\nunique\n");
    let run = case("filter ids-first.csv ids-last.csv");
    assert_fails(&run, 2, "ids-last.csv: line 2: its header is not that of the records before it");
    assert_eq!(run.lines().len(), 2);
    let pair = piped("filter", format!("id,easy,hard\n7,{EASY},{HARD}\n")).json();
    assert_eq!(
        pair.iter().map(|own| (own["puzzle"].as_str(), own["id"].as_str())).collect::<Vec<_>>(),
        [EASY, HARD].map(|own| (Some(own), Some("7")))
    );
}

#[test]
fn what_each_command_writes_as_a_puzzle_reads_back() {
    let read = |text: &str| {
        piped("convert -f json", text)
            .json()
            .iter()
            .map(|own| ["puzzle", "box", "symbols", "rules"].map(|name| own[name].clone()))
            .collect::<Vec<_>>()
    };
    for recipe in [
        "--box 3x2",
        "--box 3x2 --solved",
        "--box 2x5 --symbols 0123456789",
        "--symbols WORDPLAYS",
        "--box 4x2 --symbols 87654321",
        "--box 3x2 --rules killer --symbols ABCDEF",
        "--size 5 --rules jigsaw --symbols VWXYZ",
    ] {
        let made = sudoku(&format!("generate --seed 1 -n 4 -f json {recipe}")).out;
        let puzzles = read(&made);
        assert_eq!(puzzles.len(), 4, "{recipe}");
        for format in ["line", "grid", "csv"] {
            assert_eq!(read(&sudoku(&format!("generate --seed 1 -n 4 -f {format} {recipe}")).out), puzzles, "{recipe}");
        }
        for command in
            ["convert -f line", "convert -f grid", "filter", "filter -f line", "rate", "solve -f csv", "check -f json"]
        {
            assert_eq!(read(&piped(command, &*made).out), puzzles, "{recipe} | {command}");
        }
    }
    assert_eq!(piped("solve", case("generate --seed 70 --box 3x2").out).out.trim().len(), 36);
}

#[test]
fn a_page_says_all_or_is_not_written() {
    let folder = tempfile::tempdir().expect("a folder");
    let path = |name: &str| folder.path().join(name).display().to_string();
    let print = |flags: &str, name: &str, input: &str| piped(&format!("print -q {flags} -o {}", path(name)), input);
    assert_eq!(print("--bare", "knight.svg", include_str!("../cases/defaults/anti-knight.txt")).status, 0);
    assert!(fs::read_to_string(path("knight.svg")).expect("a picture").contains("Anti-knight: "));
    assert_eq!(print("--bare --dpi 300", "grid.png", HARD).status, 0);
    let png = fs::read(path("grid.png")).expect("a picture");
    assert!(png.windows(13).any(|chunk| chunk == b"pHYs\0\0\x2e\x23\0\0\x2e\x23\x01"));
    let many = format!("{EASY}\n").repeat(415);
    let whole = "--book --per-page 1 --solutions --solutions-per-page 1 --paper";
    assert_fails(
        &print(&format!("{whole} 6x9"), "book.pdf", &many),
        2,
        "at most 828 pages of this size, and this book has 830",
    );
    assert_fails(&print(&format!("{whole} letter"), "book.pdf", &many), 2, "at most 590 pages");
    assert_fails(&print("--book --paper 11x17", "book.pdf", EASY), 2, "widths of 4 to 8.5 inches");
    assert_fails(&print("--title סודוקו", "book.pdf", EASY), 2, "from right to left");
    assert!(!folder.path().join("book.pdf").exists());
    assert_eq!([print("--title סודוקו", "page.svg", EASY).status, print("--book", "book.pdf", EASY).status], [0, 0]);
}

#[test]
fn a_hint_knows_whose_digits_are_whose() {
    assert_eq!(case("hint --reveal answer -f line record-with-attempt.jsonl").out, "1 entry is wrong: r2c9.\n");
    let solution = sudoku(&format!("solve {EASY}")).out;
    assert_eq!(piped("hint", format!("puzzle,solution\n{EASY},{solution}")).out, piped("hint", EASY).out);
    let hint = case("hint half-filled-with-wrong-entry.txt").out;
    let first_repair = hint.lines().find(|line| line.starts_with("  - "));
    assert!(hint.contains("--attempt") && !hint.contains("likeliest"), "{hint}");
    assert_eq!(first_repair, Some("  - remove the 3 from r7c6"));
}

#[test]
fn every_reveal_is_of_one_step_and_fits_a_screen() {
    let technique = |reveal: &str| {
        case(&format!("hint -f json --reveal {reveal} stuck-position.txt")).json()[0]["technique"].clone()
    };
    assert_eq!(["nudge", "pattern", "answer"].map(technique), ["w-wing"; 3]);
    let [short, full] = ["", " --full"].map(|flag| case(&format!("hint --reveal answer very-hard.txt{flag}")).out);
    assert!(short.lines().count() <= 40 && short.contains("--full") && full.lines().count() > 1000, "{short}");
    assert!(short.contains(full.lines().last().and_then(|line| line.rsplit("So ").next()).expect("the digit")));
}

#[test]
fn a_puzzle_has_one_level() {
    let made = sudoku("generate --seed 1 -n 60 --needs naked-single --hardest hidden-single -f json").out;
    let levels = |run: Run| run.json().iter().map(|own| own["level"].clone()).collect::<Vec<Value>>();
    let rated = levels(piped("rate -f json", &*made));
    assert_eq!(levels(piped("explain --path player -f json", &*made)), rated);
    let practice = sudoku("generate --seed 1 -n 20 --hardest naked-pair -f json");
    assert_eq!(levels(piped("rate -f json", &*practice.out)), levels(practice));
    assert!(case("explain --path player two-levels.txt").out.contains("Level medium"));
}

#[test]
fn a_rough_estimate_has_no_interval() {
    let estimate = |size: usize| piped("count -q --estimate -f json", ".".repeat(size * size)).json()[0].clone();
    let [rough, close] = [16, 6].map(estimate);
    assert!(rough["estimate"].is_number() && rough["low"].is_null() && rough["high"].is_null(), "{rough}");
    assert!(close["low"].is_number() && close["high"].is_number(), "{close}");
}

#[test]
fn a_long_diagnosis_is_cut_short_and_repeats() {
    let [first, second] = [(); 2].map(|()| piped("check --why -f json", ".".repeat(256)));
    assert_eq!((&first.json()[0]["status"], &first.json()[0]["partial"]), (&"multiple".into(), &true.into()));
    assert!(
        first.out == second.out
            && piped(&format!("check --why -f json {}", &HARD.replacen('8', ".", 1)), "").json()[0]["partial"]
                .is_null()
    );
}

#[test]
fn a_level_that_a_small_grid_lacks_is_given_up() {
    let run = sudoku("generate -q --seed 1 --size 4 --rules killer --difficulty extreme");
    assert_fails(&run, 3, "no such puzzle was found in 5000 attempts");
    assert!(run.err.contains("too easy"), "{}", run.err);
}

#[test]
fn small_puzzles_read_back_after_larger_ones_and_with_x_for_a_symbol() {
    let small = r#"{"puzzle": "C..D.........DA.", "box": "2x2", "symbols": "ABCD"}"#;
    let lines = piped("convert -q -f line", &*format!("{{\"puzzle\": \"{HARD}\"}}\n{small}\n")).out;
    assert_eq!(piped("check -q", &*lines).out, "unique\nunique\n", "{lines}");
    let frame = piped("generate -q --seed 5 --size 6 --symbols ABCDEX -f grid", "").out;
    assert_eq!(piped("check -q", &*frame).out, "unique\n", "{frame}");
}

#[test]
fn a_puzzle_that_fails_is_not_written_beside_one_of_its_row() {
    let run = piped("filter -q -v --difficulty easy", &*format!("id,easy,hard\n1,{EASY},{HARD}\n"));
    assert!(run.out.contains(HARD) && !run.out.contains(EASY), "{}", run.out);
}
