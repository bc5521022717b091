use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

/// The clues of `HARD`, which `EASY` has more of.
const ONLY_HARD: &str = "filter --clues 21";

fn rows(puzzle: &str) -> String {
    puzzle.as_bytes().chunks(9).map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect()
}

#[test]
fn a_csv_file_passes_byte_for_byte_under_its_header() {
    let header = "\u{feff}# Made by hand\r\nid;note;puzzle\r\n";
    let row =
        |id: usize| format!("{id};\"two\r\nlines; \"\"é\"\"\";{}\r\n", if id.is_multiple_of(3) { HARD } else { EASY });
    for count in [1, 7, 20_000] {
        let file = header.to_owned() + &(0..count).map(row).collect::<String>();
        for whole in [format!("{file}\r\n# End"), file.trim_end().to_owned(), file.repeat(2)] {
            assert!(piped("filter --status unique", &*whole).out == whole, "{count}");
        }
        let expected = header.to_owned() + &(0..count).step_by(3).map(row).collect::<String>();
        assert!(piped(ONLY_HARD, file).out == expected, "{count}");
    }
}

#[test]
fn random_mixes_of_forms_pass_as_written_on_any_threads() {
    let forms = |puzzle: &str| {
        let framed = sudoku(&format!("convert -f grid {puzzle}")).out;
        [
            format!("{puzzle}\n"),
            format!("# A comment\n17 {puzzle} took 3 min\r\n"),
            format!("{{\"id\": 4,  \"puzzle\": \"{puzzle}\"}}\n"),
            format!("\nA title\n{}", rows(&puzzle.replace('.', "0"))),
            format!("\n{framed}"),
            format!("\nTwo rules\nrules: diagonal\ncage 9: r1c1 r1c2\n{framed}"),
            format!("{puzzle} rules: anti-king\n"),
        ]
    };
    let (forms, mut random) = ([forms(EASY), forms(HARD)], Xoshiro256PlusPlus::seed_from_u64(1));
    for longest_run in [1, 5, 300] {
        let (mut file, mut hard) = (String::new(), String::new());
        while file.len() < 600_000 {
            let form = random.next_u32() as usize % forms[0].len();
            for _ in 0..=random.next_u32() % longest_run {
                let is_hard = random.next_u32() as usize % 2;
                file += &forms[is_hard][form];
                hard += &forms[1][form].repeat(is_hard);
            }
        }
        for threads in [1, 4] {
            assert!(piped(&format!("filter -j {threads}"), &*file).out == file, "{longest_run}");
            assert!(piped(&format!("{ONLY_HARD} -j {threads}"), &*file).out == hard, "{longest_run}");
        }
    }
}

#[test]
fn files_are_joined_so_that_they_read_back() {
    let folder = tempfile::tempdir().expect("a folder");
    let run = |texts: &[&str]| {
        let names = texts.iter().enumerate().map(|(index, text)| {
            let name = folder.path().join(index.to_string());
            fs::write(&name, text).map(|()| name).expect("a file")
        });
        String::from_utf8(crate::command(ONLY_HARD).args(names).output().expect("it runs").stdout).expect("text")
    };
    let csv = format!("\u{feff}id,puzzle\n1,{HARD}");
    let other = format!("| id | puzzle |\n|---|---|\n| 2 | {EASY} |\n| 3 | {HARD} |\n");
    assert_eq!(run(&[&csv, &csv, &other]), format!("{csv}\n1,{HARD}"));
    assert_eq!(run(&[&rows(HARD), &rows(HARD)]), format!("{0}\n{0}", rows(HARD)));
    assert_eq!(run(&[HARD, &format!("[\"{EASY}\", \"{HARD}\"]"), HARD]), [HARD; 3].join("\n"));
}

#[test]
fn a_named_format_is_written_as_by_convert() {
    let file = format!("id,puzzle\n1,{HARD}\n2,{HARD}\n3,{EASY}\n");
    for format in ["grid", "line", "link", "json --keep id", "csv --keep all"] {
        assert_eq!(
            piped(&format!("filter -f {format}"), &*file).out,
            piped(&format!("convert -f {format}"), &*file).out
        );
    }
    assert_eq!(piped("filter -v --clues 21 -f grid", file).out, sudoku(&format!("convert -f grid {EASY}")).out);
}

#[test]
fn the_exit_status_is_that_of_grep_and_the_summary_says_why() {
    let run = piped("filter --clues 21-22 --distinct", format!("{HARD}\n{EASY}\n{}\n{HARD} again\n", &HARD[1..]));
    assert_eq!((run.lines(), run.status), (vec![HARD], 2));
    assert!(run.err.starts_with("sudoku: <stdin>: line 3"), "{}", run.err);
    assert!(run.err.ends_with("Passed 1 of 4 · 1 dropped by --clues · 1 dropped by --distinct · 1 unreadable\n"));
    assert_eq!([HARD, EASY].map(|puzzle| piped(ONLY_HARD, puzzle).status), [0, 1]);
    let run = piped("filter -v --clues 21", format!("{HARD}\n.1.2\n{EASY} kept\n"));
    assert_eq!((run.out, run.status), (format!("{EASY} kept\n"), 2));
    assert_eq!(piped("filter -q", HARD).err, "");
}

#[test]
fn statuses_are_those_of_check_and_verify() {
    let (several, clash) = (HARD.replacen('8', ".", 1), HARD.replacen('.', "8", 1));
    let file = format!("{HARD}\n{several}\n{clash}\nunsolvable\n");
    assert_eq!(piped("filter --status multiple", &*file).lines(), [&several]);
    assert_eq!(piped("filter --status unique,unsolvable", &*file).lines(), [HARD, &clash, "unsolvable"]);
    assert_eq!(piped("filter -v --difficulty extreme", &*file).lines(), [&several, &clash, "unsolvable"]);
    let wrong = format!("{EASY},{HARD_SOLUTION}\n");
    let run = piped("filter --status wrong", format!("quizzes,solutions\n{HARD},{HARD_SOLUTION}\n{wrong}"));
    assert_eq!(run.out, format!("quizzes,solutions\n{wrong}"));
}

#[test]
fn a_puzzle_that_times_out_passes_neither_way() {
    for flags in ["--rating 10.0-11.9", "-v --rating 10.0-11.9", "-v --needs nested-chain"] {
        let run = sudoku(&format!("filter --timeout 0.001 {flags} {HARD}"));
        assert_eq!((&*run.out, run.status), ("", 2), "{flags}");
        assert!(run.err.contains("line 1: gave up at the time limit"), "{}", run.err);
        assert!(run.err.ends_with("Passed 0 of 1 · 1 timeout\n"), "{}", run.err);
    }
}

#[test]
fn levels_ratings_and_techniques_are_those_of_rate() {
    let file = sudoku("generate --seed 1 -n 150 -f json").out + &sudoku("generate --seed 1 -n 60 --size 8 -f json").out;
    let rated = piped("rate -f json", &*file).json();
    let check = |flags: &str, is_wanted: fn(&Value) -> bool| {
        let wanted: Vec<&str> =
            file.lines().zip(&rated).filter(|(_, own)| is_wanted(own)).map(|(line, _)| line).collect();
        assert!(!wanted.is_empty() && piped(&format!("filter {flags}"), &*file).lines() == wanted, "{flags}");
    };
    check("--difficulty medium,expert", |own| own["level"] == "medium" || own["level"] == "expert");
    check("--rating 2.0-4.2", |own| own["rating"].as_f64().is_some_and(|rating| (2.0..=4.2).contains(&rating)));
    check("--needs pointing", |own| own["techniques"]["pointing"].is_number());
    assert_eq!(piped("filter --rating 2.0", &*file).err.matches("only classic 9x9").count(), 1);
    let practice = sudoku("generate --seed 1 -n 3 --needs skyscraper").out;
    assert_eq!(piped("filter --needs skyscraper", format!("{EASY}\n{practice}")).out, practice);
}

#[test]
fn the_first_of_each_set_of_same_puzzles_passes() {
    let puzzles = sudoku("generate --seed 1 -n 1500").out;
    let copies = piped("convert --shuffle --copies 9 --seed 1", &*puzzles).out;
    for threads in [1, 4] {
        let run = piped(&format!("filter --distinct -j {threads}"), &*copies);
        assert!(run.out.lines().eq(copies.lines().step_by(9)));
    }
    assert!(piped("filter --distinct --same exact", copies.repeat(2)).out == copies);
    let full_grids = sudoku("count --list -f line ................").out;
    assert_eq!(piped("filter --distinct -f line", full_grids).err, "Passed 2 of 288 · 286 dropped by --distinct\n");
}

#[test]
fn a_leak_is_found_by_the_puzzle_or_by_its_solution() {
    let sibling = sudoku(&format!("convert --minimize --shuffle --seed 1 {HARD_SOLUTION}")).out;
    let disguised = sudoku(&format!("convert --shuffle --seed 1 {HARD}")).out;
    let file = format!("{EASY}\n{sibling}{disguised}{HARD}\n");
    for (same, passing) in [("solution", 1), ("equivalent", 2), ("exact", 3)] {
        let run = piped(&format!("filter --not-in {HARD} --same {same}"), &*file);
        assert!(run.out.lines().eq(file.lines().take(passing)), "{same}");
    }
}

#[test]
fn rules_and_boxes_tell_puzzles_apart() {
    let kept = format!("{HARD}\n{HARD} rules: diagonal\n{HARD} rules: diagonal; anti-king\n");
    let run = piped("filter --distinct", format!("{kept}{HARD} rules: anti-king; diagonal\n{HARD} rules: diagonal\n"));
    assert_eq!(run.out, kept);
    let boxed = |shape: &str| format!("{{\"puzzle\":\"12{}\",\"box\":\"{shape}\"}}\n", ".".repeat(34));
    assert_eq!(piped("filter --distinct --same exact", ["2x3", "3x2", "2x3"].map(boxed).concat()).lines().len(), 2);
}

#[test]
fn rows_with_no_header_are_judged_by_a_named_field_and_left_out_under_another_header() {
    let (folder, row) = (tempfile::tempdir().expect("a folder"), format!("{},{}\n", crate::HARD, crate::HARD_SOLUTION));
    assert_eq!(piped("filter --status correct --attempt-field label", row.as_str()).out, row);
    let headed = folder.path().join("headed.csv");
    std::fs::write(&headed, format!("solution,puzzle\n{},{}\n", crate::HARD_SOLUTION, crate::HARD)).expect("a file");
    assert!(piped(&format!("filter {} -", headed.display()), row).err.contains("its header is not that of"));
}

#[test]
fn a_record_that_lacks_its_attempt_is_unreadable() {
    let lacking = format!("{{\"puzzle\":\"{HARD}\"}}\n");
    let input = format!("{{\"puzzle\":\"{HARD}\",\"try\":\"{HARD}\"}}\n{lacking}");
    let run = piped("filter --status incomplete --attempt-field try", input.clone());
    assert!((run.status, run.lines().len()) == (2, 1) && run.err.contains("line 2: this record has no field `try`"));
    assert_eq!(piped("filter --status wrong,unreadable --attempt-field try", input).out, lacking);
}

#[test]
fn a_puzzle_given_as_an_argument_passes_as_a_line() {
    assert_eq!(sudoku(&format!("filter {EASY} {HARD}")).out, format!("{EASY}\n{HARD}\n"));
}
