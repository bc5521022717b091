//! What pandas, NumPy, R and people with a spreadsheet put around a grid.

use super::{read, records, rows, spell};
use crate::grid::{Grid, Shape};
use crate::read::Options;
use crate::testing::Dice;

/// Each row's cells in some spelling, with `around` to add to them by the row's index.
fn table(puzzle: &Grid, cell: fn(u8) -> String, gap: &str, around: fn(usize, String) -> String) -> String {
    let row = |values: &[u8]| values.iter().map(|&value| cell(value)).collect::<Vec<String>>().join(gap);
    let rows = puzzle.values().chunks(puzzle.shape().size()).map(row);
    rows.enumerate().map(|(index, row)| around(index, row) + "\n").collect()
}

fn or_empty(value: u8) -> String {
    if value == 0 { String::new() } else { value.to_string() }
}

#[test]
fn a_stray_line_or_character_never_makes_another_puzzle() {
    let mut dice = Dice::new(9);
    let (solution, puzzle) = (dice.full_grid(), dice.thinned(36).to_string());
    let (start, stump) = puzzle.split_at(45);
    let is_refused = |text: String| read(&text).iter().all(|record| record.starts_with("line"));
    assert!(is_refused(format!("{start}\n{stump}:1:{solution}")));
    assert!(is_refused(format!("91200,90417,88,1430,{}", puzzle[..65].replace('.', "0"))));
    assert!(is_refused(
        "1,,,6,,3,2,8\n,8,,,,9,,,6\n3,,,8,1,,9,,5\n4,,8,3,,,5,6,1\n\n7,,,,,5,8,2,9\n,\n5\n,,,2,,6,1,5\n2,,7,,9\n"
            .to_owned()
    ));

    let large = dice.regular_grid(Shape::of_size(16).unwrap());
    let mut lines: Vec<String> = rows(&large, ".").iter().map(|row| row.concat()).collect();
    lines.insert(8, "# note".to_owned());
    assert_eq!(lines.join("\n").parse::<Grid>().unwrap(), large);
}

#[test]
fn numbers_may_be_written_as_decimals() {
    for (seed, size) in (0..60).zip([4, 9, 16].into_iter().cycle()) {
        let dice = &mut Dice::new(seed);
        let mut puzzle = dice.regular_grid(Shape::of_size(size).expect("a size"));
        (0..size * size).filter(|cell| cell % 3 == 1).for_each(|cell| puzzle.set(cell, 0));
        let scientific = |value: u8| format!("{:.18e}", f64::from(value)).replace('e', "e+0");
        let decimal = |value: u8| if value == 0 { "NaN".to_owned() } else { format!("{value}.000000") };
        for text in [
            table(&puzzle, scientific, " ", |_, row| row),
            table(&puzzle, scientific, ",", |_, row| row),
            table(&puzzle, decimal, "  ", |_, row| row),
            format!("[{}]", table(&puzzle, |value| format!("{value:2}."), " ", |_, row| format!(" [{row}]")).trim()),
        ] {
            assert_eq!(read(&text), [puzzle.to_string()], "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn what_stands_around_a_grid_is_no_part_of_it() {
    for seed in 0..100 {
        let puzzle = Dice::new(seed).thinned(45);
        let digits = |value: u8| value.to_string();
        let list = format!("board = [{}]\n", table(&puzzle, digits, ", ", |_, row| format!("[{row}],")).trim());
        let by_columns = (0..81).map(|cell| format!("{}L", puzzle.values()[cell % 9 * 9 + cell / 9]));
        let triple = |cell: usize| format!("{},{},{}", cell / 9 + 1, cell % 9 + 1, puzzle.values()[cell]);
        let names: Vec<String> = (0..81).map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)).collect();
        for text in [
            format!("DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n{list}digits = '123456789'\n"),
            format!("structure(c({}), dim = c(9L, 9L))", by_columns.collect::<Vec<String>>().join(", ")),
            format!("B = [{}];", puzzle.givens().map(triple).collect::<Vec<String>>().join(";\n")),
            format!("id,{}\n7,{}\n", names.join(","), rows(&puzzle, "0").concat().join(",")),
            ",2024-03-01,,,,,,,,\n,,,,,,,,,\n".to_owned() + &table(&puzzle, or_empty, ",", |_, row| format!(",{row}")),
            table(&puzzle, or_empty, ",", |index, row| row + if index == 1 { ",,Level,3" } else { ",,," }),
            table(&puzzle, or_empty, ",", |index, row| format!(",,{},{row}", index + 1)),
        ] {
            assert_eq!(read(&text), [puzzle.to_string()], "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn a_missing_puzzle_keeps_its_place_in_any_data_set() {
    let mut dice = Dice::new(1);
    let (puzzle, solution) = (dice.thinned(30).to_string(), dice.full_grid());
    let each = |row: &dyn Fn(Option<&str>) -> String| [Some(&*puzzle), None, Some(&*puzzle)].map(row).join("\n");
    let json = |text: Option<&str>| serde_json::Value::from(text).to_string();
    for text in [
        "| puzzle | solution |\n|:--|:--|\n".to_owned()
            + &each(&|own| format!("| {} | {solution} |", own.unwrap_or("nan"))),
        each(&|own| format!(r#"{{"start": {}, "end": "{solution}"}}"#, json(own))),
        format!(
            "<set>{}</set>",
            each(&|own| format!("<puzzle>{}</puzzle><solution>{solution}</solution>", own.unwrap_or("")))
        ),
        format!(r#"{{"puzzle": {{"0": "{puzzle}", "1": null, "2": "{puzzle}"}}}}"#),
    ] {
        let records = read(&text);
        assert!(
            matches!(&records[..], [first, error, last] if *first == puzzle && error.starts_with("line") && first == last),
            "{text}"
        );
    }
}

#[test]
fn a_chat_is_one_record_and_a_field_that_is_not_there_is_an_error() {
    let mut dice = Dice::new(2);
    let (puzzle, solution) = (dice.thinned(30).to_string(), dice.full_grid());
    let chat = format!(
        r#"{{"messages": [{{"role": "user", "content": "{puzzle}"}}, {{"role": "bot", "content": "{solution}"}}]}}"#
    );
    assert_eq!(read(chat), [puzzle.as_str()]);
    for text in [format!("| a | puzzle |\n|-|-|\n| 1 | {puzzle} |"), format!(r#"{{"data": [[1, "{puzzle}"]]}}"#)] {
        let options = Options { field: Some("task".to_owned()), ..Options::default() };
        let found: Vec<String> = records(text.as_bytes(), options).iter().map(spell).collect();
        assert!(found.len() == 1 && found[0].contains("`task`"), "{found:?}");
    }
}

#[test]
fn what_is_left_of_a_record_is_never_passed_over() {
    let mut dice = Dice::new(3);
    let (puzzle, solution) = (dice.thinned(30), dice.full_grid());
    let (line, sheet) = (puzzle.to_string().replace('.', "0"), table(&puzzle, or_empty, ",", |_, row| row));
    let eight_rows: Vec<&str> = sheet.lines().take(8).collect();
    for text in [
        format!("1,2,3,4,5,6,7,8,9\n{}\n,32,,,,,,,\n", eight_rows.join("\n")),
        format!("quizzes,solutions\n{}\n{},{solution}\n", &line[..74], &line[74..]),
        format!("{{\"puzzle\": \"{line}\"}}\n{{"),
    ] {
        let records = read(&text);
        assert!(records.last().is_some_and(|last| last.starts_with("line")), "{records:?}\n{text}");
    }
}

#[test]
fn an_end_tag_with_no_name_closes_nothing() {
    let puzzle = Dice::new(4).thinned(30).to_string();
    assert_eq!(read(format!("<!-- --></a:><p>{puzzle}</p>")), [puzzle]);
}

#[test]
fn a_stray_line_in_a_saved_game_makes_no_second_record() {
    let mut dice = Dice::new(5);
    let solution = dice.full_grid();
    let mut puzzle = solution.clone();
    (0..81).step_by(2).for_each(|cell| puzzle.set(cell, 0));
    let grid = table(&puzzle, |value| value.to_string(), "", |_, row| row);
    let sections = format!("[Puzzle]\n{grid}[State]\n{grid}{}[Colours]\n{grid}", &grid[..10]);
    assert_eq!(read(sections), [puzzle.to_string()]);

    let group = |value: u8| if value == 0 { "123456789".to_owned() } else { value.to_string() };
    let (marks, rule) = (table(&puzzle, group, " ", |_, row| format!("| {row} |")), "*-----------*\n");
    let whole = read(&marks);
    for between in [format!("{rule}\n\n*{}*\n", "-".repeat(50)), format!("{rule}# note\n"), "\n".to_owned()] {
        assert_eq!(read(format!("{rule}{grid}{between}{marks}")), whole, "{between}");
    }
}
