//! `-o`, `--blank`, `--fields`, `-f same` and `-H`.

use std::fs;
use std::io::Read;

use serde_json::{Value, json};

use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

#[test]
fn a_file_s_name_chooses_its_format() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, format) in [("a.csv", "csv"), ("a.JSONL", "json"), ("a.json.gz", "json"), ("a.txt", "line")] {
        for command in [format!("solve -q {HARD}"), "generate --seed 1 -n 3".to_owned()] {
            let (path, mut written) = (folder.path().join(name), String::new());
            assert_eq!(sudoku(&format!("{command} -o {}", path.display())).out, "");
            let mut file = fs::File::open(path).expect("a file");
            let read = if name.ends_with("gz") {
                flate2::read::GzDecoder::new(file).read_to_string(&mut written)
            } else {
                file.read_to_string(&mut written)
            };
            assert!(read.is_ok() && written == sudoku(&format!("{command} -f {format}")).out, "{name}: {written}");
        }
    }
}

#[test]
fn a_run_that_fails_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let old = folder.path().join("old.csv").display().to_string();
    fs::write(&old, EASY).expect("a file");
    for command in [
        format!("solve {old}"),
        format!("verify {EASY} --attempt {old}"),
        format!("filter {HARD} --not-in {old}"),
        format!("solve --keep absent {HARD}"),
        "solve missing.txt".to_owned(),
        "generate --clues 17 --attempts 3".to_owned(),
    ] {
        assert!(sudoku(&format!("{command} -o {old}")).status >= 2, "{command}");
        assert_eq!(
            (fs::read_to_string(&old).ok().as_deref(), folder.path().read_dir().map(Iterator::count).ok()),
            (Some(EASY), Some(1))
        );
    }
}

#[test]
fn a_blank_is_written_in_every_format_and_reads_back() {
    let puzzles = sudoku("generate -n 3 --seed 1").out + &sudoku("generate --seed 1 --rules jigsaw").out;
    for (blank, format) in ["0", "_", "*", "-", "x", "?"]
        .into_iter()
        .flat_map(|blank| ["line", "grid", "csv", "json"].map(|own| (blank, own)))
    {
        let written = piped(&format!("convert -f {format} --blank {blank}"), &*puzzles).out;
        assert!(!written.contains('.') && piped("convert -f line", &*written).out == puzzles, "{written}");
    }
    for run in
        [sudoku("generate --symbols 0123 --blank 0"), sudoku("convert --symbols 0123 --blank 0 3..1.0....30.3..")]
    {
        assert!(run.status == 2 && run.err.contains("also one of"), "{}", run.err);
    }
}

#[test]
fn fields_are_chosen_ordered_and_renamed() {
    let input = format!("id,puzzle,solution\n\"a,b\",{HARD},old\nc,{},old\n", &HARD[1..]);
    let run = piped("solve -f csv --fields answer=solution,id,input_solution,status", &*input);
    assert_eq!(
        run.out,
        format!("answer,id,input_solution,status\n{HARD_SOLUTION},\"a,b\",old,unique\n,c,old,unreadable\n")
    );
    assert_eq!(piped("solve -f json --fields id,n=line,rules", &*input).json()[0], json!({"id": "a,b", "n": 2}));
    assert_eq!(piped("solve -f csv --fields solution", &*input).lines()[2], "\"\"");
    for flags in ["--fields id", "-f csv --fields candidates", "-f csv --fields absent", "-f csv --fields id,id"] {
        assert_eq!(piped(&format!("solve {flags}"), format!("id,puzzle\n1,{HARD}\n")).status, 2, "{flags}");
    }
}

/// Writes a puzzle and its solution as a record.
type Row<'a> = &'a dyn Fn(&str, &str) -> String;

#[test]
fn the_same_format_changes_only_the_grids() {
    let cells = |grid: &str| grid.replace('.', "0").chars().map(String::from).collect::<Vec<String>>().join(",");
    let names = (0..81).map(|cell| format!("c{cell}")).collect::<Vec<String>>().join(",");
    let forms: [(String, Row<'_>); 5] = [
        ("quizzes,solutions\r\n".into(), &|puzzle, solution| format!("{},{solution}\r\n", puzzle.replace('.', "0"))),
        ("note;puzzle;key\n".into(), &|puzzle, solution| {
            format!("\"a \"\"b\"\"\";\"{puzzle}\";\"It is \"\"{solution}\"\"\"\n")
        }),
        (format!("id,{names}\n"), &|puzzle, _| format!("5,{}\n", cells(puzzle))),
        (String::new(), &|puzzle, solution| {
            format!("{{\"n\": 1.50, \"puzzle\": [{}], \"key\": \"é\\n{solution}\"}}\n", cells(puzzle))
        }),
        (String::new(), &|puzzle, solution| format!("{} {solution} # hard\n", puzzle.replace('.', "_"))),
    ];
    for flags in ["--shuffle --copies 3 --seed 2", "--canonical", "--minimize --seed 2", ""] {
        let plain = piped(&format!("convert {flags} -f line"), format!("{HARD}\n{EASY}\n")).out;
        for (header, row) in &forms {
            let file = |puzzles: &str| {
                let text = |record: &Value, name: &str| record[name].as_str().expect("a grid").to_owned();
                let rows = piped("solve -f json", puzzles)
                    .json()
                    .into_iter()
                    .map(|own| row(&text(&own, "puzzle"), &text(&own, "solution")));
                header.clone() + &rows.collect::<String>()
            };
            let run = piped(&format!("convert {flags} -f same"), file(&format!("{HARD}\n{EASY}\n")));
            assert_eq!((run.out, run.status), (file(&plain), 0), "{flags}: {}", run.err);
        }
    }
}

#[test]
fn a_record_that_cannot_be_changed_in_place_is_an_error() {
    for format in ["link", "csv"] {
        let run =
            piped("convert --shuffle --seed 3 -f same", sudoku(&format!("convert -f {format} puzzles/thermo.txt")).out);
        assert!(run.status == 2 && run.lines().len() <= 1, "{}", run.out);
    }
}

#[test]
fn results_can_name_their_file_and_line() {
    assert_eq!(
        piped("check -H", format!("{HARD}\n\n{}\n", &HARD[1..])).lines(),
        ["<stdin>:1:unique", "<stdin>:3:unreadable"]
    );
    assert_eq!(piped("solve -H", HARD).out, format!("<stdin>:1:{HARD_SOLUTION}\n"));
    assert!(piped("rate -H", EASY).out.starts_with(&format!("<stdin>:1:{EASY}\t")));
}

#[test]
fn a_score_is_the_share_of_right_cells() {
    let score = |attempt: &str| {
        sudoku(&format!("verify 4..2.1....41.4.. --attempt {attempt} -f json")).json()[0]["score"].as_f64()
    };
    let attempts = ["4312213432411423", "4312213432411432", "4312.1....41.4..", "3312213432411423", HARD];
    assert_eq!(attempts.map(score), [1.0, 0.8, 0.2, 0.0, 0.0].map(Some));
}
