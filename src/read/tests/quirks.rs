//! Habits of programs and people that could pass for another puzzle.

use serde_json::json;

use super::{read, records, rows};
use crate::grid::{Grid, Shape};
use crate::read::{AttemptField, Options, Record};
use crate::solve::Solver;
use crate::testing::Dice;

const SMALL: &str = "4..2.1....41.4..";

fn puzzle_and_solution() -> (Grid, Grid) {
    let puzzle = Dice::new(3).minimal_puzzles(1).remove(0);
    let solution = Solver::new().solve(&puzzle).solution.expect("it has one");
    (puzzle, solution)
}

fn only(text: &str, options: Options) -> Record {
    let [Ok(record)] = &records(text.as_bytes(), options)[..] else { panic!("{text}") };
    record.clone()
}

fn joined(grid: &Grid, between: &str) -> String {
    rows(grid, "0").concat().join(between)
}

#[test]
fn an_ellipsis_is_three_blanks() {
    let line = puzzle_and_solution().0.to_string();
    let grid: Vec<&str> = (0..9).map(|row| &line[9 * row..][..9]).collect();
    for clean in [line.clone(), grid.join("\n"), format!("{{\"puzzle\": \"{line}\"}}"), format!("id,puzzle\n1,{line}")]
    {
        assert!(clean.contains("..."));
        assert_eq!(read(format!("{}\n", clean.replace("...", "…"))), [&line[..]], "{clean}");
    }
    assert_eq!(read(format!("{line}\n…\n1 2 3 … 9\n………\n{}\n", grid.join("\n"))), [&line[..]; 2]);
}

#[test]
fn the_columns_of_a_puzzles_cells_are_told_from_their_neighbours() {
    let (puzzle, solution) = puzzle_and_solution();
    let names = |name: &dyn Fn(usize) -> String| (0..81).map(name).collect::<Vec<String>>().join(",");
    let (cells, solved) = (joined(&puzzle, ","), joined(&solution, ","));
    let places = names(&|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1));
    let squares = names(&|cell| format!("{}{}", char::from(b'A' + cell as u8 / 9), cell % 9 + 1));
    let [answers, questions] = ["solution", "puzzle"].map(|stem| names(&|cell| format!("{stem}{cell}")));
    for text in [
        format!("Unnamed: 0,{places}\n7,{cells}\n"),
        format!("id1,{squares}\n7,{cells}\n"),
        format!("{},{}\n{cells},{solved}\n", squares.replace('I', "J"), answers.replace("olution", "")),
        format!("{answers},{questions}\n{solved},{cells}\n"),
    ] {
        assert_eq!(read(&text), [puzzle.to_string()], "{text}");
    }
}

#[test]
fn a_given_may_have_its_digit_for_a_flag() {
    let (puzzle, solution) = puzzle_and_solution();
    for shown in [&puzzle, &solution, &Grid::empty(Shape::CLASSIC)] {
        let cell = |(value, initial): (&u8, &u8)| format!("{{\"value\": {value}, \"initial\": {initial}}}");
        let cells: Vec<String> = shown.values().iter().zip(puzzle.values()).map(cell).collect();
        assert_eq!(read(format!("[{}]", cells.join(", "))), [puzzle.to_string()]);
    }
}

#[test]
fn a_matrix_of_r_is_by_rows_wherever_it_says_so() {
    let puzzle = puzzle_and_solution().0;
    let matrix = |arguments: &str| read(format!("m <- matrix(c({}), {arguments})", joined(&puzzle, ", ")));
    for arguments in [
        "nrow = sqrt(81), byrow = TRUE",
        "9, 9, T",
        "9, # rows (nine)\n byrow = TRUE # as read\n",
        "dimnames = list(1:9, 1:9), byrow = T, nrow = 9",
    ] {
        assert_eq!(matrix(arguments), [puzzle.to_string()], "{arguments}");
    }
    assert_ne!(matrix("nrow = sqrt(81), dimnames = list(c(T, T, T))"), [puzzle.to_string()]);
}

#[test]
fn a_comment_in_latex_ends_at_any_line_end() {
    let puzzle = puzzle_and_solution().0;
    let body: String = rows(&puzzle, " ").iter().map(|row| row.join(" & ") + " \\\\ % a row\n").collect();
    let table = format!("\\begin{{tabular}}{{ccccccccc}}\n{body}\\end{{tabular}}\n");
    assert_eq!(read(table.replace('\n', "\r")), [puzzle.to_string()]);
}

#[test]
fn a_saved_game_has_its_entries_at_any_size_and_within_a_field() {
    let full = Dice::new(1).regular_grid(Shape::of_size(10).expect("a size"));
    let text = |grid: &Grid| rows(grid, ".").iter().map(|row| row.concat() + "\n").collect::<String>();
    let (puzzle, progress) = (full.with_cell(0, 0).with_cell(99, 0), full.with_cell(0, 0));
    let saved = format!("[Puzzle]\n{}[State]\n{}", text(&puzzle), text(&progress));
    for text in [serde_json::json!({"puzzle": saved}).to_string(), saved] {
        assert_eq!(only(&text, Options::default()).filled_in(), Some(progress.clone()), "{text}");
    }
}

#[test]
fn a_mask_is_no_second_puzzle_and_a_nested_puzzle_has_its_solution() {
    let (puzzle, solution) = puzzle_and_solution();
    let mask: String = puzzle.values().iter().map(|&value| if value == 0 { '0' } else { '1' }).collect();
    let text =
        serde_json::json!({"data": {"puzzle": puzzle.to_string(), "solution": solution.to_string()}, "mask": mask});
    assert_eq!(read(text.to_string()), [puzzle.to_string()]);
    let options = Options { field: Some("data.puzzle".to_owned()), attempt: AttemptField::Usual, ..Options::default() };
    assert_eq!(only(&text.to_string(), options).attempt(), Some(Ok(&solution)));
}

#[test]
fn a_box_that_does_not_fit_is_an_error() {
    for (own, is_error) in [("2x2", false), ("", false), ("2 by 2", false), ("tall", true), ("2x3", true)] {
        for text in [
            format!("puzzle,box\n{SMALL},{own}\n"),
            format!("{{\"puzzle\": \"{SMALL}\", \"box\": \"{own}\"}}"),
            format!("<game puzzle=\"{SMALL}\" box=\"{own}\"/>"),
        ] {
            assert_eq!(only(&text, Options::default()).puzzle().is_none(), is_error, "{text}");
        }
    }
}

#[test]
fn rules_are_read_or_refused_and_never_dropped() {
    assert_eq!(read(format!("<puzzle rules=\"diagonal\">{SMALL}</puzzle>")), [format!("{SMALL} rules: diagonal")]);
    assert_eq!(
        read(format!("Rules: Killer\ncage 3: r1c2 r1c3\n{SMALL}\n")),
        [format!("{SMALL} rules: cage 3: r1c2 r1c3")]
    );
    assert_eq!(read(format!("diagonal\nr1c1 is top left\n{SMALL}\n")), [format!("{SMALL} rules: diagonal")]);
    for text in [
        format!("<game><rules><rule>diagonal</rule></rules><puzzle>{SMALL}</puzzle></game>"),
        format!("<game rules=\"diagonal\">Hi<puzzle>{SMALL}</puzzle></game>"),
        format!("<game><puzzle>{SMALL}</puzzle><rules>diagonal</rules></game>"),
    ] {
        assert_eq!(read(&text), [format!("{SMALL} rules: diagonal")], "{text}");
    }
    for (text, cause) in [
        (format!("rules: kropki\n{SMALL}\n"), "unknown rule `kropki`"),
        (format!("{{\"puzzle\": \"{SMALL}\", \"rules\": [\"Killer\"]}}"), "did you mean `cage`?"),
        (format!("cage 3: r1c1 r1c2\n7: r2c1 r2c2\n{SMALL}\n"), "line 2: a rule starts with its name"),
        (format!("odd: r1c1\n\nr1c3 r1c4\n{SMALL}\n"), "line 3: a rule starts with its name"),
        ("cage 3: r1c1 r1c2\nr5c5 = 9\n".to_owned(), "line 2: a rule starts with its name"),
    ] {
        let found = read(&text);
        assert!(found.last().is_some_and(|record| record.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn a_size_with_no_boxes_is_told_that_it_needs_regions() {
    for text in [
        "[[1,0,0,0,0],[0,2,0,0,0],[0,0,3,0,0],[0,0,0,0,0],[0,0,0,0,5]]",
        r#"{"puzzle": "1.....2.....3...........5", "symbols": "12345"}"#,
        r#"{"size": 5, "puzzle": [[1,1,1],[2,2,2],[3,3,3],[4,4,4],[5,5,5]]}"#,
    ] {
        let found = read(text);
        assert!(found.len() == 1 && found[0].contains("a 5x5 grid has no boxes"), "{text}: {found:?}");
    }
}

#[test]
fn triples_read_at_every_size() {
    let mut dice = Dice::new(2);
    for (shape, between) in
        (4..=25).filter_map(Shape::of_size).flat_map(|shape| [" ", ",", "\t", ", "].map(|between| (shape, between)))
    {
        let (mut puzzle, size) = (dice.regular_grid(shape), shape.size());
        dice.order(size * size).into_iter().take(size * size / 3).for_each(|cell| puzzle.set(cell, 0));
        let triple = |cell: usize| {
            format!("{}{between}{}{between}{}\n", cell / size + 1, cell % size + 1, puzzle.values()[cell])
        };
        let list: String = puzzle.givens().map(triple).collect();
        assert_eq!(read(format!("{list}\n{list}")), [puzzle.to_string(), puzzle.to_string()], "{size}");
    }
}

#[test]
fn a_damaged_line_keeps_its_place_among_others_like_it() {
    let whole = Dice::new(1).thinned(30).to_string();
    let (spaced, short) = (whole.replace('.', " "), &whole[..30]);
    for (good, damaged) in [
        (format!("#1 {whole}"), format!("#2 {}", &whole[1..])),
        (spaced.clone(), format!("l{}", &spaced[1..])),
        (format!("| 1299 | `{whole}` | easy |"), format!("| 5 | `{short}` | easy |")),
    ] {
        let found = read(format!("{good}\n{damaged}\n{good}\n"));
        assert!(
            matches!(&found[..], [first, error, last] if *first == whole && error.starts_with("line 2") && first == last),
            "{found:?}"
        );
    }
}

#[test]
fn comments_tables_of_toml_and_spelled_blanks_are_no_records() {
    let [puzzle, other] = [2, 3].map(|seed| Dice::new(seed).thinned(24));
    let spaced =
        |grid: &Grid, blank: &str| rows(grid, blank).iter().map(|row| row.join(" ") + "\n").collect::<String>();
    for text in [
        format!("/*\n{}*/\n{puzzle}\n", spaced(&other, "0")),
        format!("[[puzzle]]\ncells = \"{puzzle}\"\n"),
        spaced(&puzzle, "NA"),
        spaced(&puzzle, "NaN"),
    ] {
        assert_eq!(read(&text), [puzzle.to_string()], "{text}");
    }
}

#[test]
fn rules_beside_or_below_a_grid_are_not_dropped() {
    let rows = ["4..2", ".1..", "..41", ".4.."];
    let beside = format!("{}   rules: diagonal\n{}\n", rows[0], rows[1..].join("\n"));
    assert!(only(&beside, Options::default()).doubt().is_some());
    assert!(read(format!("{SMALL}\nRules: Digits cannot repeat along the marked lines.\n"))[1].contains("`rules=…`"));
    assert_eq!(
        read(json!({"puzzle": SMALL, "meta": {"rules": "diagonal"}}).to_string()),
        [format!("{SMALL} rules: diagonal")]
    );
    for title in ["Symmetry: diagonal", "Difficulty: killer", "Chapter X"] {
        assert_eq!(only(&format!("{title}\n{SMALL}\n"), Options::default()).doubt(), None, "{title}");
    }
}
