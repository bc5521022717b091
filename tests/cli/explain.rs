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

#[test]
fn the_players_path_has_the_puzzles_level_and_no_ratings() {
    let puzzle = sudoku("generate --seed 3 --hardest skyscraper").out;
    let record = &piped("explain --path player -f json", puzzle.as_str()).json()[0];
    assert_eq!(
        (&record["level"], &record["hardest"], &record["rating"]),
        (&"expert".into(), &"skyscraper".into(), &Value::Null)
    );
    let steps = record["steps"].as_array().expect("a list");
    assert!(
        steps
            .iter()
            .all(|step| step["rating"].is_null() && step["eureka"].is_string() == (step["technique"] == "skyscraper"))
    );
    assert!(piped("explain --path player", puzzle.as_str()).out.contains("Level expert; hardest step: Skyscraper"));
}

#[test]
fn any_size_and_rules_are_explained_to_the_end() {
    for flags in [
        "--size 4",
        "--size 12 --difficulty medium",
        "--rules killer",
        "--size 7 --rules jigsaw",
        "--size 6 --rules anti-king",
    ] {
        let made = sudoku(&format!("generate --seed 2 -f json {flags}"));
        let (record, solution) =
            (&piped("explain -f json", made.out.as_str()).json()[0], made.json()[0]["solution"].clone());
        let mut cells: Vec<char> = record["puzzle"].as_str().expect("a line").chars().collect();
        let size = cells.len().isqrt();
        for placed in record["steps"].as_array().expect("a list").iter().filter_map(|step| step["placements"].get(0)) {
            let [row, column, digit] =
                ["row", "col", "digit"].map(|field| placed[field].as_u64().expect("a number") as usize);
            cells[(row - 1) * size + column - 1] = b"123456789ABC"[digit - 1].into();
        }
        assert_eq!(cells.into_iter().collect::<String>(), solution, "{flags}");
        assert_eq!(piped("explain --marks", made.out.as_str()).status, 0, "{flags}");
    }
}
