use std::io::{BufRead, BufReader};
use std::process::Stdio;

use ninefold::Grid;
use ninefold::canon::Transform;
use serde_json::{Value, json};

use crate::{EASY, HARD, HARD_SOLUTION, command, piped, sudoku};

#[test]
fn a_seed_gives_the_same_shuffles_in_every_release() {
    let run = sudoku(&format!("convert --shuffle --copies 2 --seed 7 {HARD} 4..2.1....41.4.."));
    assert_eq!(
        run.lines(),
        [
            "..2..43..5..17.......8.............8.6...92.....78..5...4...9...26......7...6..1.",
            "..4..93..76.5.........6.........4..1......9.3.3.8...7.87.....5...1..2..96........",
            "3.2..1....13.3.. box: 2x2",
            ".13.4.....411... box: 2x2"
        ]
    );
}

#[test]
fn a_copy_depends_only_on_the_seed_and_its_numbers() {
    let puzzles: [Grid; 2] = [HARD, EASY].map(|puzzle| puzzle.parse().expect("a puzzle"));
    let copy = |puzzle: &Grid, number: u64, copy: u64| {
        format!("{}\n", Transform::random(puzzle, 3, number, copy).apply(puzzle).expect("it fits"))
    };
    for (copies, threads) in [(1, 1), (1, 4), (2, 4)] {
        let all = |puzzle: &Grid, number: u64| (1..=copies).map(|own| copy(puzzle, number, own)).collect::<String>();
        let from_stdin: String = (3..30_003).map(|number| all(&puzzles[0], number)).collect();
        let expected = all(&puzzles[1], 1) + "unsolvable\n" + &from_stdin + &all(&puzzles[1], 30_003);
        let arguments = format!("convert --shuffle --seed 3 --copies {copies} -j {threads} {EASY} - {EASY}");
        assert!(piped(&arguments, format!("unsolvable\n{}", format!("{HARD}\n").repeat(30_000))).out == expected);
    }
}

#[test]
fn a_fresh_seed_is_shown_and_repeats_the_run() {
    let run = sudoku(&format!("convert --shuffle --minimize {EASY}"));
    let seed = run.err.strip_prefix("Seed ").expect("a seed");
    assert_eq!(sudoku(&format!("convert --shuffle --minimize {EASY} --seed {seed}")).out, run.out);
}

#[test]
fn endless_copies_stream() {
    let mut endless = command(&format!("convert --shuffle --seed 1 --copies {} {HARD}", u64::MAX));
    let mut child = endless.stdout(Stdio::piped()).spawn().expect("it starts");
    assert_eq!(BufReader::new(child.stdout.take().expect("a pipe")).lines().take(9000).count(), 9000);
    assert!(child.wait().expect("it ends").success());
}

/// Fields that hold a puzzle or its solution, in many spellings.
fn spellings(puzzle: &str, solution: &str) -> Value {
    let rows = |grid: &str, between: &str| {
        grid.as_bytes().chunks(9).map(String::from_utf8_lossy).collect::<Vec<_>>().join(between)
    };
    let cells: Vec<Option<u32>> = puzzle.chars().map(|cell| cell.to_digit(10)).collect();
    json!({
        "id": 123,
        "solution": solution,
        "zeros": puzzle.replace('.', "0"),
        "lists": cells.chunks(9).collect::<Vec<&[Option<u32>]>>(),
        "prompt": format!("Solve this 9x9 puzzle:\n{}\nGood luck.", rows(&puzzle.replace('.', "_"), "\n")),
        "reply": format!("After 3 tries it is {solution}."),
        "rows": format!("The rows are {}.", rows(solution, ", ")),
        "meta": {"start": puzzle, "end": solution},
    })
}

#[test]
fn kept_grids_move_with_their_puzzle_and_keep_their_spelling() {
    let mut input = spellings(HARD, HARD_SOLUTION);
    input["puzzle"] = HARD.into();
    for flags in ["--canonical", "--shuffle --seed 1 --copies 20"] {
        let records = piped(&format!("convert {flags} --keep all -f json"), input.to_string()).json();
        assert!(!records.is_empty());
        for record in records {
            let puzzle = record["puzzle"].as_str().filter(|&puzzle| puzzle != HARD).expect("another puzzle");
            let expected = spellings(puzzle, sudoku(&format!("solve {puzzle}")).out.trim());
            expected
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(name, value)| assert_eq!(&record[name], value, "{name}"));
        }
    }
}

#[test]
fn so_do_the_solutions_of_variants_and_other_sizes() {
    let files = "puzzles/killer.txt puzzles/jigsaw.txt puzzles/thermo.txt tests/cases/other/size16-hex-0-f.txt";
    let solved = sudoku(&format!("solve -f json {files}")).out;
    let copies = piped("convert --shuffle --seed 1 --copies 8 --keep solution -f json", solved).out;
    assert_eq!(piped("verify", copies).out, "correct\n".repeat(32));
}

#[test]
fn a_grid_in_prose_moves_and_leaves_its_words_and_a_mask_keeps_its_ones() {
    let rows: Vec<String> = (0..9).map(|row| format!("Row {}: {}", row + 1, &HARD_SOLUTION[row * 9..][..9])).collect();
    let mask = |puzzle: &str| puzzle.replace(char::is_numeric, "1").replace('.', "0");
    let reply = format!("Sure:\n{}\nHope that helps.", rows.join("\n"));
    let input =
        serde_json::json!({"puzzle": HARD, "prompt": format!("Solve {HARD}. Go"), "reply": reply, "mask": mask(HARD)});
    let run = piped("convert --shuffle --seed 1 --keep all -f json", input.to_string());
    let text = |name: &str| run.json()[0][name].as_str().expect(name).to_owned();
    assert_eq!((text("prompt"), text("mask")), (format!("Solve {}. Go", text("puzzle")), mask(&text("puzzle"))));
    assert!(text("reply").starts_with("Sure:\nRow 1: ") && text("reply").ends_with("\nHope that helps."));
    assert_eq!(piped("verify --attempt-field reply", run.out.as_str()).lines(), ["correct"]);
}
