//! 9x9 grids, whole and damaged.

use super::{are_errors, read, rows};
use crate::grid::Grid;
use crate::testing::Dice;

/// A way to lay a grid out over several lines.
#[derive(Clone, Copy)]
struct Layout {
    blank: &'static str,
    gap: &'static str,
    bar: &'static str,
    edge: &'static str,
    rule: Option<&'static str>,
    labels: Option<&'static str>,
}

impl Layout {
    fn random(dice: &mut Dice) -> Self {
        let blank = dice.pick(&[".", "0", "_", "*", "-", "x", "X", "?", "·"]);
        let (gap, bar, edge) = dice.pick(&[
            ("", "", ""),
            (" ", " ", ""),
            ("", " ", ""),
            ("", "|", "|"),
            (" ", " | ", ""),
            (" ", " │ ", "│ "),
            (",", ",", ""),
            (";", ";", ""),
            ("\t", "\t", ""),
            (", ", ", ", ""),
            (" | ", " | ", "| "),
        ]);
        let has_walls = gap.contains([',', ';', '\t', '|']) || edge == "│ ";
        let blank = if has_walls && dice.below(2) == 0 { " " } else { blank };
        let rule = dice.pick(&[None, Some("------+-------+------"), Some(""), Some("=========")]);
        let labels = dice.pick(&[None, None, Some("123456789"), Some("ABCDEFGHI")]);
        Self { blank, gap, bar, edge, rule, labels }
    }

    fn lines(self, puzzle: &Grid) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, row) in rows(puzzle, self.blank).iter().enumerate() {
            lines.extend(self.rule.filter(|_| index == 3 || index == 6).map(str::to_owned));
            let after_label = if self.gap.contains([',', ';', '\t']) { self.gap } else { " " };
            let label = self.labels.map_or(String::new(), |labels| format!("{}{after_label}", &labels[index..=index]));
            let boxes: Vec<String> = row.chunks(3).map(|cells| cells.join(self.gap)).collect();
            lines.push(format!(
                "{label}{}{}{}",
                self.edge,
                boxes.join(self.bar),
                self.edge.chars().rev().collect::<String>()
            ));
        }
        lines
    }
}

fn in_one_record(dice: &mut Dice, puzzle: &Grid) -> String {
    let line = rows(puzzle, dice.pick(&[".", "0", "_", "x"])).concat().concat();
    let solution = dice.full_grid();
    let array = |blank: &str, between: &str| {
        format!(
            "[{}]",
            rows(puzzle, blank)
                .iter()
                .map(|row| format!("[{}]", row.join(", ")))
                .collect::<Vec<String>>()
                .join(between)
        )
    };
    match dice.below(12) {
        0 => line,
        1 => format!("17: {line} # rated 7.2, 2024-01-02"),
        2 => format!("\"{solution}\";\"{line}\""),
        3 => format!("https://example.org/play?s={line}&d=3"),
        4 => format!("{{\"id\": 7, \"solution\": \"{solution}\", \"start\": \"{line}\"}}"),
        5 => format!("{{\"game\": {{\"board\": {}, \"size\": [9, 9]}}}}", array("null", ",")),
        6 => format!("board = np.array({}, dtype=int)", array("-1", ",\n  ")),
        7 => format!("int grid[9][9] = {};", array("0", ", // a row\n").replace('[', "{").replace(']', "}")),
        8 => rows(puzzle, "0").concat().join(","),
        9 => rows(puzzle, ".").iter().map(|row| row.concat()).collect::<Vec<String>>().join("/"),
        10 => rows(puzzle, "0").iter().map(|row| format!("[{}]", row.join(", "))).collect::<Vec<String>>().join("\n"),
        _ => line.chars().map(|cell| char::from_u32(u32::from(cell) + 0xfee0).expect("a full-width form")).collect(),
    }
}

fn encode(dice: &mut Dice, text: &str) -> Vec<u8> {
    let text = text.replace('\n', dice.pick(&["\n", "\r\n", "\r"]));
    let marked = format!("\u{feff}{text}");
    match dice.below(5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[test]
fn any_grid_in_any_form_reads_back() {
    for seed in 0..3000 {
        let dice = &mut Dice::new(seed);
        let (mut text, mut expected) = (String::new(), Vec::new());
        for _ in 0..=dice.below(3) {
            let clues = 28 + dice.below(30);
            let puzzle = dice.thinned(clues);
            text += dice.pick(&[
                "Grid 07\n",
                "\nRätsel no. 12, 2024-03-04 (hard)\n\n",
                "Sudoku 3,,,,,,,,\n",
                "Level: 4.5\n# 123\n",
                "DAILY SUDOKU\nNO. 12\n",
                "easy\n",
                "SUDOKU,,,,,,,,\n",
                "No 7\n",
                "A1\n",
                "\n15.03.2024\n",
                "20240315\n",
                "--- 1 ---\n",
                "\n12.\n",
                "9x9\n",
                "Next\n/* 9x9 */\n",
                "\nPUZZLE 14 OF 200\n",
            ]);
            text += &if dice.below(3) == 0 {
                in_one_record(dice, &puzzle)
            } else {
                Layout::random(dice).lines(&puzzle).join("\n")
            };
            text += "\n";
            expected.push(puzzle.to_string());
        }
        assert_eq!(read(encode(dice, &text)), expected, "seed {seed}:\n{text}");
    }
}

#[test]
fn a_damaged_grid_is_refused_and_shifts_no_other() {
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let layout = Layout::random(dice);
        let puzzles: Vec<Grid> = (0..3).map(|_| dice.thinned(45)).collect();
        let mut grids: Vec<Vec<String>> = puzzles.iter().map(|puzzle| layout.lines(puzzle)).collect();
        let row = dice.pick(&[0, 1, 2, grids[1].len() - 1]);
        let written = grids[1][row].clone();
        let Some(digit) = written.rfind(|character: char| ('1'..='9').contains(&character)).filter(|&digit| digit > 0)
        else {
            continue;
        };
        match dice.below(4) {
            0 => drop(grids[1].remove(row)),
            1 => grids[1].insert(row, written),
            2 => grids[1][row].replace_range(digit..=digit, "l"),
            _ => grids[1][row].insert(digit, '7'),
        }
        let text =
            grids.iter().map(|lines| lines.join("\n")).collect::<Vec<String>>().join(dice.pick(&["\n\n", "\nNext\n"]));
        let records = read(&text);
        let (errors, good): (Vec<String>, Vec<String>) =
            records.into_iter().partition(|record| record.starts_with("line"));
        assert!(!errors.is_empty(), "seed {seed}:\n{text}");
        assert_eq!(good, [puzzles[0].to_string(), puzzles[2].to_string()], "seed {seed}:\n{text}");
    }
}

#[test]
fn no_puzzle_is_made_of_two_grids_rows() {
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let layout = Layout { labels: None, ..Layout::random(dice) };
        let puzzles: Vec<Grid> = (0..4).map(|_| dice.thinned(45)).collect();
        let mut grids: Vec<Vec<String>> = puzzles.iter().map(|puzzle| layout.lines(puzzle)).collect();
        let (damaged, row) = (dice.below(4), dice.pick(&[0, 1]));
        match dice.below(3) {
            0 => drop(grids[damaged].drain(row..row + 2)),
            1 => drop(grids[damaged].remove(row)),
            _ => grids[damaged].insert(row + 1, layout.lines(&dice.thinned(45)).remove(0)),
        }
        // In a sheet, a lone number may as well be a row that has lost its empty fields.
        // Where empty lines part bands, only a title can part grids.
        let plain = if layout.rule == Some("") { "\nNext\n" } else { dice.pick(&["\n", "\n\n"]) };
        let between = dice.pick(&[plain, plain, if layout.blank == " " { "\n\n17\n" } else { "\n\n7\n" }]);
        let text = grids.iter().map(|lines| lines.join("\n")).collect::<Vec<String>>().join(between);
        let (errors, good): (Vec<String>, Vec<String>) =
            read(&text).into_iter().partition(|record| record.starts_with("line"));
        let is_known = |record: &String| puzzles.iter().any(|puzzle| puzzle.to_string() == *record);
        assert!(!errors.is_empty() && good.iter().all(is_known), "seed {seed}: {errors:?} {good:?}\n{text}");
    }
}

#[test]
fn a_comma_after_each_row_makes_no_tenth_column() {
    let puzzle = Dice::new(5).thinned(36);
    let lines: Vec<String> = rows(&puzzle, "0").iter().map(|row| row.join(",") + ",").collect();
    for heading in ["1,2,3,4,5,6,7,8,9,", "2024-03-15"] {
        assert_eq!(read(format!("{heading}\n{}", lines.join("\n"))), [puzzle.to_string()]);
    }
    assert!(read(format!("{}\n{}", lines[0], lines.join("\n")))[0].contains("10 rows"));
}

#[test]
fn a_spacer_is_no_stand_in_for_a_lost_row() {
    let lines: Vec<String> = rows(&Dice::new(6).thinned(50), "").iter().map(|row| row.join(",")).collect();
    let section = |first: usize| format!("Easy,,,,,,,,\n{}\n,,,,,,,,\n", lines[first..].join("\n"));
    let records = read(section(0) + &section(1) + &section(0));
    assert!(records.len() == 3 && records[1].contains("unclear") && records[0] == records[2], "{records:?}");
}

#[test]
fn a_long_run_of_grids_is_cut_only_between_grids() {
    let mut dice = Dice::new(1);
    let puzzles: Vec<Grid> = (0..7).map(|_| dice.thinned(30)).collect();
    for (rule, between) in [(None, "\n"), (None, "\n\n"), (Some(""), "\n\n"), (Some("---+---+---"), "\n")] {
        let layout = Layout { blank: ".", gap: "", bar: "", edge: "", rule, labels: None };
        let many = || puzzles.iter().cycle().take(1200);
        let text = many().map(|puzzle| layout.lines(puzzle).join("\n")).collect::<Vec<String>>().join(between);
        assert!(read(text).into_iter().eq(many().map(Grid::to_string)), "{rule:?} {between:?}");
    }
}

#[test]
fn a_damaged_record_never_gives_way_to_its_solution_or_takes_the_next_with_it() {
    let mut dice = Dice::new(2);
    let (puzzle, solution) = (dice.thinned(30).to_string(), dice.full_grid());
    let short = &puzzle[..80];
    for damaged in [
        format!("{short},{solution}"),
        format!("{solution},{short}"),
        format!("{}é{},{solution}", &puzzle[..40], &puzzle[41..]),
        format!("{{\"grid\": \"{solution}\", \"task\": \"{short}\"}}"),
        format!("{{\"puzzle\": \"{}", &puzzle[..50]),
        format!("{{\"puzzle\": \"{puzzle}\", \"id\": 3"),
        format!("{{\"puzzle\": \"\", \"solution\": \"{solution}\"}}"),
        format!("{{\"puzzle\": null, \"solution\": \"{solution}\"}}"),
        format!("puzzle,solution\n,{solution}"),
        format!("{{\"puzzle\": [], \"grid\": \"{solution}\"}}"),
        format!("{{\"board\": null, \"solution\": \"{solution}\"}}"),
        format!("board,solution\n,{solution}"),
        format!("puzzle,solution\n#NUM!,{solution}"),
        format!("{},{solution}", &puzzle[..20]),
        rows(&dice.thinned(45), "o").iter().map(|row| row.concat() + "\n").collect(),
        puzzle[..20].to_owned(),
    ] {
        let records = read(format!("{damaged}\n{{\"puzzle\": \"{puzzle}\"}}\n"));
        assert!(records.len() == 2 && records[0].starts_with("line") && records[1] == puzzle, "{damaged}: {records:?}");
    }
}

#[test]
fn no_puzzle_among_others_is_dropped() {
    let mut dice = Dice::new(4);
    let [first, second] = [dice.thinned(36), dice.thinned(36)];
    let block = |puzzle: &Grid, lead: &str, blank: &str| -> String {
        rows(puzzle, blank).iter().map(|row| format!("{lead}{}\n", row.concat())).collect()
    };
    for text in [
        format!("{}\n{}", block(&first, "", "."), block(&second, "", " ")),
        format!("2024-01-15\n{}\n{}", block(&first, "", " "), block(&second, "- ", "0")),
        format!("PUZZLE NO 12\n{}\n{}", block(&first, "", " "), block(&second, "- ", "0")),
        format!("{}\ns = \"\"\"{}\"\"\"", block(&first, "> ", "."), block(&second, "", ".")),
        format!("{{\"easy\": \"{first}\", \"hard\": \"{second}\"}}"),
        format!("{{\"puzzle\": {{\"0\": \"{first}\", \"1\": \"{second}\"}}}}"),
        format!("id,puzzle\n#1,{first}\n#2,{second}"),
        format!("Input: board = {:?}\n{second}", rows(&first, ".")),
    ] {
        assert_eq!(read(&text), [first.to_string(), second.to_string()], "{text}");
    }
    assert!(read(format!("[\"{first}\", null, \"{second}\"]"))[1].contains("item 2"));
}

#[test]
fn a_title_inside_a_sheet_spoils_it() {
    let mut lines: Vec<String> = rows(&Dice::new(3).thinned(40), "").iter().map(|row| row.join(",")).collect();
    lines.insert(1, "Report,,,,,,,,\n,,,,,,,,".to_owned());
    assert!(read(lines.join("\n"))[0].starts_with("line 1"));
}

/// The cause of a text's only record, which must be an error.
fn only_error(text: &str) -> String {
    let records = read(text);
    assert!(records.len() == 1 && records[0].starts_with("line"), "{records:?}\n{text}");
    records[0].clone()
}

fn joined(puzzle: &Grid, blank: &str, gap: &str) -> Vec<String> {
    rows(puzzle, blank).iter().map(|row| row.join(gap)).collect()
}

#[test]
fn a_ruler_is_no_stand_in_for_a_lost_row() {
    for seed in 0..50 {
        let mut lines = joined(&Dice::new(seed).thinned(65), "", ",");
        lines.remove(seed as usize % 9);
        assert!(only_error(&format!("1,2,3,4,5,6,7,8,9\n{}", lines.join("\n"))).contains("has 8 rows"), "{lines:?}");
    }
}

#[test]
fn a_first_row_that_counts_up_stays_one_beside_a_typo() {
    let solution = Dice::new(1).full_grid();
    let renamed = |value: u8| solution.values().iter().position(|&each| each == value).unwrap() as u8 + 1;
    for typo in 9..81 {
        let mut puzzle = solution.clone();
        (0..81).for_each(|cell| {
            puzzle.set(cell, if cell < 9 || cell % 2 == 0 { renamed(solution.values()[cell]) } else { 0 })
        });
        puzzle.set(typo, typo as u8 % 9 + 1);
        assert_eq!(read(joined(&puzzle, "0", ",").join("\n")), [puzzle.to_string()]);
    }
}

#[test]
fn an_empty_markdown_header_is_dropped_before_an_empty_last_row() {
    let mut puzzle = Dice::new(2).thinned(20);
    (0..81).filter(|cell| cell / 9 % 3 == 2).for_each(|cell| puzzle.set(cell, 0));
    puzzle.set(0, Dice::new(2).full_grid().values()[0]);
    let body: String = joined(&puzzle, " ", " | ").iter().map(|row| format!("| {row} |\n")).collect();
    assert_eq!(read(format!("{}|\n{}|\n{body}", "|   ".repeat(9), "|---".repeat(9))), [puzzle.to_string()]);
}

#[test]
fn a_markdown_rule_is_no_row_of_dashes() {
    let puzzle = Dice::new(2).thinned(30);
    let mut lines: Vec<String> = joined(&puzzle, "-", " | ").iter().map(|row| format!("| {row} |")).collect();
    lines.insert(1, "|---".repeat(9) + "|");
    assert_eq!(read(lines.join("\n")), [puzzle.to_string()]);
}

#[test]
fn labels_must_stand_in_order_but_may_have_a_point() {
    let puzzle = Dice::new(3).thinned(40);
    let labelled = |labels: &str, gap: &str| -> String {
        let rows = labels.chars().zip(joined(&puzzle, "0", &gap[gap.len() - 1..]));
        rows.map(|(label, row)| format!("{label}{gap}{row}\n")).collect()
    };
    for gap in [",", " | ", ".0,"] {
        assert_eq!(read(labelled("123456789", gap)), [puzzle.to_string()], "{gap}");
        assert!(only_error(&labelled("123546789", gap)).contains("10 cells, 9 needed"), "{gap}");
    }
}

#[test]
fn a_sheet_with_a_row_too_many_is_no_larger_grid() {
    let lines = joined(&Dice::new(4).thinned(30), "", ",");
    let indexed: String = lines.iter().enumerate().map(|(index, row)| format!("{index},{row}\n")).collect();
    only_error(&format!(",0,1,2,3,a,5,6,7,8\n{indexed}"));

    let mut wide: Vec<String> = lines.iter().map(|row| format!(",{row},,")).collect();
    [6, 0, 11].into_iter().for_each(|row| wide.insert(row, ",".repeat(11)));
    only_error(&wide.join("\n"));
    only_error(&format!("Sunday{0}\n{1}\n{0}", ",".repeat(11), wide.join("\n")));
}

#[test]
fn a_sheet_whose_first_row_is_broken_or_whose_rows_have_joined_is_one_error() {
    let rest = ",8,,,,9,,,6\n3,,,8,1,,9,,5\n4,,8,3,,,5,6,1\n\n7,,,,,5,8,2,9\n,5\n,,,2,,6,1,5\n2,,7,,9\n";
    only_error(&format!("1,\n,,6,,3,2,8\n{rest}"));
    only_error(&format!("1,,,6,,3,2,8\n{}", rest.replace("5\n4", "5[4")));
}

#[test]
fn where_spaces_are_blanks_nothing_else_is() {
    let puzzle = Dice::new(6).thinned(36);
    let lines = joined(&puzzle, " ", "");
    let framed =
        |row: &Vec<String>| row.chunks(3).map(|part| format!("| {} ", part.join(" "))).collect::<String>() + "|\n";
    let framed: String = rows(&puzzle, " ").iter().map(framed).collect();
    for (text, typos) in [(lines.join("\n"), "0.x\t"), (framed, ",\"/"), (format!("{0}\n{0}", lines.concat()), "[]}")] {
        assert!(read(&text).iter().all(|record| *record == puzzle.to_string()));
        let given = text.rfind(|each: char| each.is_ascii_digit()).unwrap();
        for typo in typos.chars() {
            let records = read(format!("{}{typo}{}", &text[..given], &text[given + 1..]));
            assert!(are_errors(&records[records.len() - 1..]), "{typo}: {records:?}\n{text}");
        }
    }
}

#[test]
fn a_stray_character_in_a_frame_is_no_record() {
    let puzzle = Dice::new(7).thinned(30);
    let grid = joined(&puzzle, ".", "").join("\n");
    for rule in ["*----4------*", ".-----.--7--.-----.", &format!("*{0}8{0}*", "-".repeat(28))] {
        assert_eq!(read(format!("{rule}\n{grid}\n{rule}\n")), [puzzle.to_string()], "{rule}");
    }
}

#[test]
fn a_grid_that_a_title_breaks_up_spoils_no_other() {
    let mut dice = Dice::new(8);
    let [first, second] = [dice.thinned(30), dice.thinned(30)];
    for (row, between) in [(7, "\n\n"), (8, "\n\n"), (8, "\n========\n")] {
        let mut lines = joined(&first, "0", "");
        lines.insert(row, "See above".to_owned());
        let records = read(lines.join("\n") + between + &joined(&second, "0", "").join("\n"));
        assert!(
            records.split_last().is_some_and(|(last, errors)| are_errors(errors) && *last == second.to_string()),
            "{records:?}"
        );
    }
}

#[test]
fn a_row_with_one_cross_is_no_size_of_a_picture() {
    let mut puzzle = Dice::new(9).full_grid();
    [27, 30].into_iter().for_each(|cell| puzzle.set(cell, 0));
    let mut lines = joined(&puzzle, "0", "");
    lines[3].replace_range(3..4, "x");
    assert_eq!(read(lines.join("\n")), [puzzle.to_string()]);
}

#[test]
fn a_line_that_is_broken_in_two_is_refused() {
    let mut dice = Dice::new(10);
    let [before, broken, after] = [(); 3].map(|()| dice.thinned(30).to_string());
    for place in (1..81).filter(|place| ![16, 36, 64].contains(place)) {
        for id in ["", "daily\t"] {
            let records = read(format!("{id}{before}\n{id}{}\n{}\n{id}{after}\n", &broken[..place], &broken[place..]));
            let [first, errors @ .., last] = &records[..] else { panic!("{place}: {records:?}") };
            assert!(are_errors(errors) && [first, last] == [&before, &after], "{place}: {records:?}");
        }
    }
    assert_eq!(read(format!("{}\n2 {after}\n", &broken[1..]))[1], after, "an id is not the cell that was lost");
}

#[test]
fn punctuation_in_place_of_a_digit_is_an_error() {
    let mut dice = Dice::new(11);
    let puzzle = dice.thinned(40);
    let points = rows(&puzzle, "0").iter().map(|row| format!("[{}.]\n", row.join(". "))).collect::<String>();
    let nested = format!("[{}]", points.trim_end());
    let forms = [
        (nested, "@}"),
        (joined(&puzzle, " ", "").join("\n"), "[]{}"),
        (joined(&puzzle, "", ",").join("\n"), "[]{}"),
        (points, "@}"),
    ];
    for (text, typos) in forms {
        assert_eq!(read(&text), [puzzle.to_string()]);
        for (given, _) in text.match_indices(|each: char| ('1'..='9').contains(&each)).skip(1) {
            for typo in typos.chars() {
                let records = read(format!("{}{typo}{}", &text[..given], &text[given + 1..]));
                assert!(
                    !records.is_empty() && records.iter().all(|record| record.starts_with("line")),
                    "{typo} at {given}: {records:?}\n{text}"
                );
            }
        }
    }
}

#[test]
fn a_sheet_may_have_totals() {
    let puzzle = Dice::new(12).thinned(45);
    let lines = joined(&puzzle, "", ",");
    let labelled: String = lines.iter().map(|line| format!(",{line}\n")).collect();
    assert_eq!(read(labelled + "Total,8,8,7,5,15,8,12,13,9\n"), [puzzle.to_string()]);
}

#[test]
fn a_word_in_a_sheets_first_column_spoils_it() {
    let mut lines = joined(&Dice::new(13).thinned(40), "", ",");
    lines[4] = "oops,,,,1,,,,5".to_owned();
    assert!(are_errors(&read(lines.join("\n"))));
}

#[test]
fn a_long_rule_is_no_puzzle_of_blanks() {
    let puzzle = Dice::new(14).thinned(30);
    for (length, between) in [(72, ""), (78, ""), (80, " "), (80, ",")] {
        let text = format!("{}\n{}\n", "-".repeat(length), joined(&puzzle, "0", between).join("\n"));
        assert_eq!(read(&text), [puzzle.to_string()], "{text}");
    }
}

#[test]
fn a_damaged_record_is_not_the_marks_of_the_grid_above() {
    let puzzle = Dice::new(15).thinned(30);
    let framed = |rows: &[String]| -> String {
        rows.iter().map(|row| format!("|{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..])).collect()
    };
    let bands: Vec<String> = joined(&puzzle, ".", "").chunks(3).map(framed).collect();
    let text =
        format!("*-----------*\n{}*-----------*\n\n{}\n", bands.join("|---+---+---|\n"), &puzzle.to_string()[1..]);
    let records = read(&text);
    assert!(records.len() == 2 && records[0] == puzzle.to_string() && records[1].starts_with("line 15"), "{records:?}");
}

#[test]
fn a_blank_may_be_spelled_out_and_a_section_lack_its_bracket() {
    let puzzle = Dice::new(16).thinned(30);
    assert_eq!(read(joined(&puzzle, "n/a", ",").join("\n")), [puzzle.to_string()]);
    let rows = joined(&puzzle, ".", "").join("\n");
    assert_eq!(read(format!("[Puzzle\n{rows}\n[State]\n{rows}\n")), [puzzle.to_string()]);
}
