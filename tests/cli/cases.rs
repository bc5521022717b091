//! The files in tests/cases, each against its row of expected.tsv.

use serde_json::Value;

use crate::sudoku;

fn rows(table: &'static str) -> impl Iterator<Item = [&'static str; 3]> {
    table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<&str>>().try_into().expect("three columns"))
}

/// The status words for a note that starts like `[unique,none]`.
fn verdicts(note: &str) -> Vec<&str> {
    let list = note[1..].split(']').next().expect("a list of verdicts");
    let status = |verdict| match verdict {
        "complete" => "unique",
        "none" | "conflict" => "unsolvable",
        word => word,
    };
    list.split(',').map(status).collect()
}

const CLASSIC: &str = include_str!("../cases/classic/expected.tsv");

#[test]
fn classic_files_are_read_and_judged() {
    for [file, expected, note] in rows(CLASSIC).filter(|row| row[1] != "error") {
        let converted = sudoku(&format!("convert -f line tests/cases/classic/{file}"));
        assert_eq!(
            (converted.lines().join(","), converted.status),
            (expected.to_owned(), 0),
            "{file}: {}",
            converted.err
        );
        assert_eq!(sudoku(&format!("check tests/cases/classic/{file}")).lines(), verdicts(note), "{file}");
    }
}

#[test]
fn damaged_files_are_refused_with_place_and_cause() {
    let causes = [
        ("bad-eight-rows.txt", "line 1, column 1: the grid starting here has 8 rows, 9 needed"),
        ("bad-empty.txt", "no puzzle found"),
        ("bad-leading-zeros-dropped.csv", "line 2, column 80: 79 digits, 81 needed; leading zeros"),
        (
            "bad-letter-o-for-zero.txt",
            "line 2, column 5: the letter 'O' is not a cell; for a blank write 0 or .\n 2 | 0000O0003\n   |     ^",
        ),
        ("bad-line-80-cells.txt", "line 1, column 81: 80 cells, 81 needed"),
        ("bad-one-line-in-batch.txt", "line 2, column 58: 57 cells"),
        ("bad-short-row-long-row.txt", "line 4, column 9: this row has 8 cells"),
        ("bad-spreadsheet-exponent.csv", "line 2, column 1: a spreadsheet rounded this puzzle"),
        ("bad-value-10.csv", "line 3, column 5: r3c3 has the value 10"),
    ];
    assert!(rows(CLASSIC).filter(|row| row[1] == "error").map(|row| row[0]).eq(causes.map(|(file, _)| file)));
    for (file, cause) in causes {
        let run = sudoku(&format!("check tests/cases/classic/{file}"));
        assert!(run.status == 2 && run.err.contains(&format!("{file}: {cause}")), "{}", run.err);
        if file == "bad-one-line-in-batch.txt" {
            assert_eq!(run.lines(), ["unique", "unreadable", "unique"]);
        } else {
            assert!(run.lines().iter().all(|&word| word == "unreadable"), "{file}");
        }
    }
}

#[test]
fn other_sizes_and_pencil_marks_are_read_and_solved() {
    for [file, expected, note] in rows(include_str!("../cases/other/expected.tsv")) {
        let [record] = &sudoku(&format!("solve -f json tests/cases/other/{file}")).json()[..] else {
            panic!("{file} is one puzzle")
        };
        let field = |name: &str| record[name].as_str().unwrap_or_else(|| panic!("{file}: {record}"));
        let value = |symbol: char| field("symbols").find(symbol).map_or(0, |index| index + 1).to_string();
        let (kind, cells): (&str, Vec<String>) = if expected.starts_with("marks") {
            (
                "marks",
                field("puzzle")
                    .as_bytes()
                    .chunks(9)
                    .map(|cell| String::from_utf8_lossy(cell).replace('.', ""))
                    .collect(),
            )
        } else {
            (field("box"), field("puzzle").chars().map(value).collect())
        };
        assert_eq!(
            (format!("{kind}:{}", cells.join(" ")), vec![field("status")]),
            (expected.to_owned(), verdicts(note)),
            "{file}"
        );
    }
}

/// The records as `expect` has them.
fn converted(folder: &str, file: &str) -> Vec<String> {
    let run = sudoku(&format!("convert -q -f json tests/cases/{folder}/{file}"));
    let record = |record: &Value| record["puzzle"].as_str().unwrap_or("error").to_owned();
    let records: Vec<String> = run.json().iter().map(record).collect();
    let has_error =
        records.is_empty() || records.iter().any(|record| record == "error") || file.contains("two-puzzles");
    assert_eq!((run.status, run.err.contains(file)), (2 * i32::from(has_error), has_error), "{file}: {}", run.err);
    if records.is_empty() { vec!["error".to_owned()] } else { records }
}

#[test]
fn every_form_is_read() {
    for [file, expected, _] in rows(include_str!("../cases/forms/expected.tsv")) {
        assert_eq!(converted("forms", file).join(","), expected, "{file}");
    }
}

#[test]
fn source_code_and_notebooks_give_their_grids_and_nothing_else() {
    for [file, expected, _] in rows(include_str!("../cases/wild/expected.tsv")) {
        assert_eq!(converted("wild", file).join(" "), expected, "{file}");
    }
}

/// Each row has a command, its exit status, its lines of output, and a part of its messages.
#[test]
fn nothing_is_misread_lost_or_invented() {
    for row in include_str!("../cases/reading/expected.tsv").lines().skip(1) {
        let [file, arguments, status, lines, message] = row.split('\t').collect::<Vec<&str>>()[..] else {
            panic!("{row}")
        };
        let run = sudoku(&format!("{arguments} tests/cases/reading/{file}"));
        assert_eq!((run.status.to_string(), run.lines().join("|")), (status.to_owned(), lines.to_owned()), "{file}");
        assert!(run.err.contains(message) && (message.is_empty() == run.err.is_empty()), "{file}: {}", run.err);
    }
}

#[test]
fn damage_stays_in_its_record() {
    for [file, expected, _] in rows(include_str!("../cases/damaged/expected.tsv")) {
        let (found, expected) = (converted("damaged", file), expected.split(',').collect::<Vec<&str>>());
        // One document of JSON ends at its syntax error.
        if file.starts_with("array") && found == [expected[0], "error"] {
            continue;
        }
        assert_eq!((found.len(), &*found[0], &*found[2]), (3, expected[0], expected[2]), "{file}");
        // The middle record may still be read, if only what stood around its cells is damaged.
        let text = std::fs::read_to_string(format!("{}/tests/cases/damaged/{file}", env!("CARGO_MANIFEST_DIR")));
        let givens = |text: &str| text.replace(|each: char| !each.is_ascii_digit() || each == '0', "");
        let is_intact = found[1].contains('.') && givens(&text.expect("a case")).contains(&givens(&found[1]));
        assert!(found[1] == "error" || is_intact, "{file}");
    }
}
