//! Pencil marks at every size, and under rules.

use super::streams::{compare, lean, trickled};
use super::{read, records};
use crate::grid::rules::testing::variant;
use crate::grid::{Digits, Grid, Rule, Shape};
use crate::solve::Solver;
use crate::testing::{Dice, reference};
use crate::write::Style;

/// Each empty cell gets two marks or more, among them its digit in `full`.
fn marked(dice: &mut Dice, puzzle: &Grid, full: &Grid) -> Grid {
    let size = puzzle.shape().size();
    let mut marks = |digit: u8| {
        let count = 2 + dice.below(size - 1);
        dice.order(size)[..count].iter().map(|&other| other as u8 + 1).collect::<Digits>() | Digits::of(digit)
    };
    puzzle.clone().with_marks(full.values().iter().map(|&digit| marks(digit)).collect())
}

fn any_marked(dice: &mut Dice, shape: Shape) -> Grid {
    let full = dice.regular_grid(shape);
    let cells = dice.order(shape.cell_count());
    let blanks = &cells[..cells.len() / 2 + dice.below(cells.len() / 2)];
    marked(dice, &blanks.iter().fold(full.clone(), |grid, &cell| grid.with_cell(cell, 0)), &full)
}

fn framed(grid: &Grid) -> String {
    let mut text = Vec::new();
    grid.write_frame(&mut text, grid, Style::default());
    String::from_utf8(text).expect("ASCII")
}

fn puzzles(text: &str) -> Vec<Option<Grid>> {
    records(text.as_bytes(), lean()).into_iter().map(|record| record.ok()?.puzzle().cloned()).collect()
}

#[test]
fn they_read_back_in_every_shape_and_set_of_symbols() {
    let mut dice = Dice::new(1);
    let shapes = (2..=12).flat_map(|height| (2..=12).filter_map(move |width| Shape::new(height, width)));
    for shape in shapes.flat_map(|shape| [shape; 3]) {
        let sets = ["123456789ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOPQRSTUVWXY", "0123456789abcdefghijklmno"];
        let symbols = sets[dice.below(if shape.size() > 10 { 3 } else { 2 })][..shape.size()].parse().unwrap();
        let grids = [(); 2].map(|()| any_marked(&mut dice, shape).with_symbols(symbols));
        let frames = format!("First\n{}\n{}", framed(&grids[0]), framed(&grids[1]));
        let lines = shape.is_usual().then(|| format!("{}\n{}\n", grids[0], grids[1]));
        let bare = shape.is_usual().then(|| frames.replace(['|', '+', '-'], ""));
        for text in [Some(frames), lines, bare].into_iter().flatten() {
            assert!(puzzles(&text) == grids.clone().map(Some), "{:?}\n{text}", read(&text));
            let bytes = text.as_bytes();
            assert_eq!(compare(&trickled(bytes, 400), &records(bytes, lean()), bytes), Ok(()));
        }
    }
}

#[test]
fn they_read_back_and_are_obeyed_under_every_rule() {
    let mut dice = Dice::new(2);
    for name in Rule::names().collect::<Vec<&str>>().repeat(5) {
        let (height, width) = dice.pick(&[(2, 2), (2, 3), (3, 2), (3, 3)]);
        let puzzle = variant(&mut dice, name, Shape::new(height, width).unwrap(), 3 * height * width);
        // A whole-grid rule that is stated twice is read once.
        let puzzle: Grid = puzzle.to_string().parse().unwrap();
        let Some(full) = reference().solve(&puzzle).solution else { continue };
        let grid = marked(&mut dice, &puzzle, &full);
        for text in [framed(&grid), grid.to_string()] {
            assert_eq!(read(&text), [grid.to_string()], "{text}");
        }
        assert_eq!(Solver::new().count(&grid, 500).solutions, reference().count(&grid, 500).solutions, "{grid}");
    }
}

#[test]
fn other_sizes_are_solved_within_their_marks() {
    let mut dice = Dice::new(3);
    for size in [4, 6].repeat(30) {
        let grid = any_marked(&mut dice, Shape::of_size(size).unwrap());
        assert_eq!(Solver::new().count(&grid, 500).solutions, reference().count(&grid, 500).solutions, "{grid}");
    }
    let grid = any_marked(&mut dice, Shape::of_size(12).unwrap());
    let solution = Solver::new().solve(&grid).solution.unwrap();
    assert!(solution.values().iter().enumerate().all(|(cell, &digit)| grid.allowed(cell).has(digit)));
}

#[test]
fn damage_stays_in_its_grid() {
    let mut dice = Dice::new(4);
    for size in [6, 8, 12, 16].repeat(25) {
        let grids = [(); 3].map(|()| any_marked(&mut dice, Shape::of_size(size).unwrap()));
        let mut lines: Vec<String> = framed(&grids[1]).lines().map(str::to_owned).collect();
        let row = dice.order(lines.len()).into_iter().find(|&line| lines[line].starts_with('|')).unwrap();
        let cause = match dice.below(3) {
            0 => {
                lines.remove(row);
                "rows"
            }
            1 => {
                lines[row].insert_str(1, " 12");
                "cells"
            }
            _ => {
                lines[row].insert(2, 'Z');
                "is not a cell's pencil marks"
            }
        };
        let text = [framed(&grids[0]), lines.join("\n") + "\n", framed(&grids[2])].join("\n");
        let found = read(&text);
        assert!(found.len() == 3 && found[1].contains(cause), "{found:?}\n{text}");
        assert_eq!([&found[0], &found[2]], [&grids[0].to_string(), &grids[2].to_string()]);
    }
}

#[test]
fn a_jigsaw_of_a_prime_size_has_them_too() {
    let text = format!(
        "regions:\n{}\n\n{}",
        ["aaaab", "acbbb", "cccbd", "ceddd", "eeeed"].join("\n"),
        "12 345 1245 . 135\n".repeat(5)
    );
    let [Some(grid)] = &puzzles(&text)[..] else { panic!("{:?}", read(&text)) };
    assert_eq!((grid.allowed(1), grid.allowed(3)), ((3..=5).collect(), Digits::up_to(5)));
    assert_eq!([puzzles(&framed(grid)), puzzles(&grid.to_string())].concat(), [Some(grid.clone()), Some(grid.clone())]);
}
