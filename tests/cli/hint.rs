use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::verify::with;
use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

/// Whether it names a cell, as `r1c2` or by its row.
fn holds_a_cell(text: &str) -> bool {
    let is_name = |part: &[u8]| matches!(part, [b'r', b'1'..=b'9', b'c', b'1'..=b'9']);
    text.as_bytes().windows(4).any(is_name) || text.contains("\"row\"")
}

/// CSV of 1,000 games with one to three wrong entries among any number of right ones, and each game's wrong cells.
fn games() -> (String, Vec<Value>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    let (mut csv, mut expected) = ("puzzle,mine\n".to_owned(), Vec::new());
    for made in sudoku("generate -n 100 --seed 1 -f json").json().iter().cycle().take(1000) {
        let [puzzle, solution] = ["puzzle", "solution"].map(|name| made[name].as_str().expect("a grid"));
        let mut open: Vec<usize> = puzzle.match_indices('.').map(|(cell, _)| cell).collect();
        open.sort_by_cached_key(|_| below(1 << 30));
        let (wrong, right) = open.split_at_mut(1 + below(3));
        wrong.sort_unstable();
        let digit = |cell: usize, shift: usize| char::from(b'1' + (solution.as_bytes()[cell] - b'1' + shift as u8) % 9);
        let mistakes: Vec<(usize, char)> = wrong.iter().map(|&cell| (cell, digit(cell, 1 + below(8)))).collect();
        let entries: Vec<(usize, char)> =
            right[..below(right.len() + 1)].iter().map(|&cell| (cell, digit(cell, 0))).collect();
        csv += &format!("{puzzle},{}\n", with(&with(puzzle, &entries), &mistakes));
        let data = |&(cell, digit): &(usize, char)| json!({"row": cell / 9 + 1, "col": cell % 9 + 1, "digit": digit.to_digit(10)});
        expected.push(mistakes.iter().map(data).collect());
    }
    (csv, expected)
}

#[test]
fn the_answer_and_verify_name_exactly_the_wrong_cells() {
    let (csv, expected) = games();
    for command in ["hint --reveal answer", "verify"] {
        let run = piped(&format!("{command} --attempt-field mine -f json"), &*csv);
        let found: Vec<Value> = run.json().iter().map(|record| record["wrong_cells"].clone()).collect();
        assert!(found == expected && run.status == 1, "{command}");
    }
    let text = piped("hint --reveal answer --attempt-field mine -f line", csv);
    for (line, cells) in text.lines().into_iter().zip(&expected) {
        let named = line.split([' ', ',', '.']).filter(|word| holds_a_cell(word));
        let names = cells.as_array().into_iter().flatten().map(|cell| format!("r{}c{}", cell["row"], cell["col"]));
        assert!(names.eq(named), "{line}");
    }
    assert_eq!(text.lines().len(), 1000);
}

#[test]
fn a_nudge_never_holds_a_cell() {
    let (csv, _) = games();
    for format in ["line", "grid", "json", "csv"] {
        for flags in ["--attempt-field mine", "--attempt-field mine --reveal pattern"] {
            let run = piped(&format!("hint -f {format} {flags}"), &*csv);
            assert!(run.lines().len() >= 1000 && !holds_a_cell(&run.out) && run.err.is_empty(), "{format} {flags}");
        }
    }
}

#[test]
fn mistakes_are_given_away_by_degrees() {
    let run =
        |reveal: &str| sudoku(&format!("hint -f line --reveal {reveal} tests/cases/attempts/three-wrong.sdk")).out;
    assert_eq!(run("nudge"), "3 entries are wrong.\n");
    assert_eq!(run("pattern"), "3 entries are wrong, in boxes 4 and 6.\n");
    assert_eq!(run("answer"), "3 entries are wrong: r5c7, r5c9 and r6c3.\n");
    let csv = sudoku("hint -f csv tests/cases/attempts/three-wrong.sdk");
    assert!(csv.out.starts_with("source,line,puzzle,status,technique,text,mistakes,"));
    assert!(csv.status == 1 && csv.out.contains(",wrong,,3 entries are wrong.,3,"), "{}", csv.out);
}

#[test]
fn a_true_digit_that_is_struck_out_is_a_mistake_and_is_not_told() {
    let game = format!(":0000:x:{HARD}:112:::");
    let record = &piped("hint --reveal answer -f json", &*game).json()[0];
    assert_eq!((&record["status"], &record["wrong_cells"]), (&json!("wrong"), &json!([{"row": 1, "col": 2}])));
    assert_eq!(piped("hint", game).out, "The true digit is missing from the pencil marks of 1 cell.\n");
}

#[test]
fn the_next_step_starts_from_the_entries() {
    let placed = |attempt: &str| {
        let record = &sudoku(&format!("hint -f json --reveal answer {HARD} --attempt {attempt}")).json()[0];
        (record["mistakes"].clone(), record["steps"][0]["placements"].clone())
    };
    assert_eq!(placed(&with(HARD_SOLUTION, &[(1, '.')])), (json!(0), json!([{"row": 1, "col": 2, "digit": 1}])));
    assert!(sudoku(&format!("hint -f json {EASY}")).json()[0]["steps"].is_null());
}

#[test]
fn one_cell_gives_its_digit_and_nothing_else() {
    let run = sudoku(&format!("hint {HARD} --cell r1c3 --attempt {}", with(HARD, &[(1, '4')])));
    assert_eq!((&*run.out, &*run.err, run.status), ("2\n", "", 0));
    for flags in ["--cell r10c1", "--cell r0c1", "--cell 12", "--cell r1c1 --reveal answer"] {
        assert_eq!(sudoku(&format!("hint {HARD} {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn full_grids_broken_puzzles_and_damaged_attempts_get_no_step() {
    let full = sudoku(&format!("hint -f json {HARD} --attempt {HARD_SOLUTION}"));
    assert_eq!((&full.json()[0]["status"], full.status), (&json!("correct"), 0));
    let several = sudoku("hint puzzles/several-solutions.txt");
    assert!(several.status == 1 && several.out == sudoku("explain puzzles/several-solutions.txt").out);
    let damaged = sudoku(&format!("hint {HARD} --attempt {}", &HARD[1..]));
    assert!(damaged.status == 2 && damaged.err.contains("80 cells, 81 needed"), "{}", damaged.err);
}

#[test]
fn line_n_answers_puzzle_n_even_if_it_is_improper() {
    let run = piped("hint -f line", format!("{}\n{EASY}\n", HARD.replacen('8', ".", 1)));
    assert_eq!((run.status, run.lines().len(), run.lines()[0]), (1, 2, "multiple"));
    assert!(run.err.contains("line 1: ") && run.err.contains("solutions, which differ"), "{}", run.err);
}

/// Pencil marks, as far as the logic engine gets.
fn stuck_positions() -> String {
    let puzzles = sudoku("generate -n 40 --seed 2 --difficulty expert").out + HARD;
    let position = |record: &Value| Some(format!("{}\n", record["candidates"].as_str()?));
    piped("solve --engine logic -f json", puzzles).json().iter().filter_map(position).collect()
}

#[test]
fn the_steps_lead_to_the_digit_of_the_answer() {
    let positions = stuck_positions();
    let hints = |flags: &str| piped(&format!("hint -f json {flags}"), &*positions).json();
    let (ways, mut followed) = (hints("--reveal answer"), 0);
    for number in 1..=4 {
        let [nudges, patterns, answers] =
            ["nudge", "pattern", "answer"].map(|reveal| hints(&format!("--step {number} --reveal {reveal}")));
        for (index, way) in ways.iter().enumerate() {
            let (steps, answer) = (way["steps"].as_array().expect("steps"), &answers[index]);
            let Some(step) = steps.get(number - 1) else {
                assert!(answer["message"].as_str().is_some_and(|own| own.contains("takes only")));
                continue;
            };
            assert_eq!(answer["steps"], json!([step]));
            assert_eq!(step["placements"] != json!([]), number == steps.len());
            for hint in [&nudges[index], &patterns[index], answer] {
                assert_eq!(
                    [&hint["technique"], &hint["step"], &hint["steps_to_digit"]],
                    [&step["technique"], &json!(number), &json!(steps.len())]
                );
                assert_eq!(
                    hint["text"].as_str().map(|text| text.contains("gives the next")),
                    Some(number < steps.len())
                );
            }
            assert!(nudges[index].get("cells").is_none() && patterns[index]["cells"][0]["row"].is_u64());
            followed += 1;
        }
    }
    assert!(followed > 80, "{followed}");
}

#[test]
fn marks_show_no_more_than_is_revealed_and_a_hint_fits_a_screen() {
    let signs = |reveal: &str| {
        let run = sudoku(&format!("hint --marks --reveal {reveal} {HARD}"));
        assert!(run.lines().len() <= 60, "{}", run.out);
        let rows: String = run.out.lines().filter(|line| line.contains('|')).collect();
        ['*', '-'].map(|sign| rows.contains(sign))
    };
    assert_eq!(["nudge", "pattern", "answer"].map(signs), [[false, false], [true, false], [true, true]]);
    assert!(sudoku(&format!("hint --full --reveal answer -f grid {HARD}")).lines().len() > 60);
}
