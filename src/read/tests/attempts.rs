//! Attempts: in fields and in free text.

use super::streams::lean;
use super::{records, rows};
use crate::grid::{Grid, Shape};
use crate::read::{AttemptField, Options, Record};
use crate::testing::Dice;

fn wanting(attempt: AttemptField) -> Options {
    Options { attempt, ..lean() }
}

fn attempts(text: &str, field: AttemptField) -> Vec<String> {
    let spell = |record: Record| match record.attempt() {
        Some(attempt) => attempt.map_or_else(ToString::to_string, Grid::to_string),
        None => "none".to_owned(),
    };
    records(text.as_bytes(), wanting(field)).into_iter().flatten().map(spell).collect()
}

fn thinned(dice: &mut Dice, full: &Grid) -> Grid {
    let cells = dice.order(full.values().len());
    cells[..cells.len() / 2].iter().fold(full.clone(), |grid, &cell| grid.with_cell(cell, 0))
}

#[test]
fn free_text_gives_its_last_full_grid() {
    let mut dice = Dice::new(2);
    let joined = |grid: &Grid, gap: &str, between: &str| {
        rows(grid, ".").iter().map(|row| row.join(gap)).collect::<Vec<String>>().join(between)
    };
    for trial in 0..600 {
        let shape = Shape::of_size(dice.pick(&[4, 6, 9, 9, 9, 16])).unwrap();
        let [answer, earlier] = [(); 2].map(|()| dice.regular_grid(shape));
        let puzzle = thinned(&mut dice, &answer);
        let write = |grid: &Grid, way: usize| match way {
            0 => format!("Final answer: {grid}."),
            1 => format!("<answer>\n{}\n</answer>", joined(grid, " ", "\n")),
            2 => format!("<answer>{}</answer>", joined(grid, " ", "\n")),
            3 => format!("So we get [[{}]], with luck.", joined(grid, ", ", "], [")),
            4 => format!("Thus:\n```\n{}\n```", joined(grid, "", "\n")),
            5 => format!("**Grid**\n\n| {} |", joined(grid, " | ", " |\n| ")),
            6 => format!("Hence \\boxed{{{grid}}}"),
            _ => {
                let row = |(index, row): (usize, &Vec<String>)| format!("Row {}: {}\n", index + 1, row.join(" "));
                format!("Solved:\n{}", rows(grid, ".").iter().enumerate().map(row).collect::<String>())
            }
        };
        // Tags and a box outrank whatever follows them.
        let ways = if matches!(trial % 8, 1 | 2) { &[0, 1, 2, 3, 4, 5, 6, 7][..] } else { &[0, 3, 4, 5, 7] };
        let before =
            [write(&puzzle, dice.pick(ways)), write(&earlier, dice.pick(ways)), "Try 1 of 2 failed.".to_owned()];
        let after = dice.pick(&["", "\nHope that helps!", "\n\nEach row has 1 to 9."]);
        let reply = format!("{}\n{}{after}", before[..dice.below(4)].join("\n"), write(&answer, trial % 8));
        let line = serde_json::json!({"puzzle": puzzle.to_string(), "reply": reply}).to_string();
        assert_eq!(attempts(&line, AttemptField::Named("reply".to_owned())), [answer.to_string()], "{reply}");
    }
}

#[test]
fn a_field_is_found_in_every_syntax() {
    let mut dice = Dice::new(3);
    let full = dice.full_grid();
    let (puzzle, partial) = (thinned(&mut dice, &full).with_cell(5, 0), full.with_cell(5, 0));
    let listed = format!("{:?}", partial.values().chunks(9).collect::<Vec<&[u8]>>());
    let lines = rows(&partial, "_").iter().map(|row| row.join(" ")).collect::<Vec<String>>().join("\n");
    let named = |name: &str| AttemptField::Named(name.to_owned());
    for (text, field) in [
        (format!("solution,attempt,board\n{full},{partial},{puzzle}\n"), AttemptField::Usual),
        (format!("puzzle;Mine\n{puzzle};\"{lines}\"\n"), named("mine")),
        (format!("| puzzle | answer |\n|---|---|\n| {puzzle} | {partial} |\n"), AttemptField::Usual),
        (format!("<table><tr><th>puzzle<th>answer<tr><td>{puzzle}<td>{partial}</table>"), AttemptField::Usual),
        (format!(r#"{{"attempt": "{partial}", "board": "{puzzle}"}}"#), AttemptField::Usual),
        (format!(r#"{{"puzzle": "{puzzle}", "out": {{"grid": {listed}}}}}"#), named("out.grid")),
        (format!(r#"<games><game puzzle="{puzzle}" answer="{partial}"/></games>"#), AttemptField::Usual),
        (format!("{puzzle},{partial}\n"), named("label")),
    ] {
        assert_eq!(attempts(&text, field), [partial.to_string()], "{text}");
        assert_eq!(attempts(&text, AttemptField::None), ["none"], "{text}");
    }
}

#[test]
fn an_answer_that_is_no_grid_says_why() {
    let full = Dice::new(4).full_grid();
    let (puzzle, digits) = (full.with_cell(0, 0).with_cell(9, 0), full.to_string());
    for (answer, cause) in [
        ("", "it is empty"),
        (&digits[1..], "80 cells, 81 needed"),
        (&format!("o{}", &digits[1..]), "the letter 'o' is not a cell"),
        (&format!("The puzzle is {puzzle} and I give up"), "it holds no full grid"),
        ("no idea", "it holds no full grid"),
    ] {
        let found = attempts(&format!("puzzle,answer\n{puzzle},{answer}\n"), AttemptField::Usual);
        assert!(found[0].starts_with(cause), "{answer}: {found:?}");
    }
}
