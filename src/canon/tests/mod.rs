mod sameness;

use std::collections::HashSet;

use super::*;
use crate::grid::rules::testing::{rules, variant};
use crate::testing::{Dice, grid, reference, solves};
use crate::{Grid, Rule, Shape};

fn shape(height: usize, width: usize) -> Shape {
    Shape::new(height, width).expect("a shape")
}

fn thinned(dice: &mut Dice, shape: Shape, clues: usize) -> Grid {
    let mut grid = if shape == Shape::CLASSIC { dice.full_grid() } else { dice.regular_grid(shape) };
    dice.order(shape.cell_count())[clues..].iter().for_each(|&cell| grid.set(cell, 0));
    grid
}

/// Every order of some lines that keeps groups of them together.
fn orders(size: usize, group: usize) -> Vec<Vec<usize>> {
    let extend = |order: Vec<usize>| {
        let fits = |&line: &usize| match order.len() % group {
            0 => order.iter().all(|used| used / group != line / group),
            _ => !order.contains(&line) && order[order.len() - 1] / group == line / group,
        };
        (0..size).filter(fits).map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
    };
    (0..size).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(extend).collect())
}

/// The least string by the definition, and how many arrangements give it.
fn brute_force(grid: &Grid) -> (Vec<u8>, u64) {
    let (size, height, width) = (grid.shape().size(), grid.shape().box_height(), grid.shape().box_width());
    let (mut least, mut ways, mut own, all_columns) = (vec![u8::MAX], 0, Vec::new(), orders(size, width));
    for (down, across) in [(size, 1), (1, size)].into_iter().take(if height == width { 2 } else { 1 }) {
        for (rows, columns) in
            orders(size, height).iter().flat_map(|rows| all_columns.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut labelled, mut is_less) = ([0; 10], 0, false);
            own.clear();
            for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
                let value = usize::from(grid.values()[row * down + column * across]);
                if value != 0 && labels[value] == 0 {
                    labelled += 1;
                    labels[value] = labelled;
                }
                if !is_less && labels[value] > least[own.len()] {
                    break;
                }
                is_less = is_less || labels[value] < least[own.len()];
                own.push(labels[value]);
            }
            (least, ways) =
                if is_less { (own.clone(), 1) } else { (least, ways + u64::from(own.len() == size * size)) };
        }
    }
    (least, ways)
}

fn assert_minlex(minlexer: &mut Minlexer, grid: &Grid) {
    let form = minlexer.form(grid).expect("a form");
    assert_eq!((form.grid.values().to_vec(), form.automorphisms), brute_force(grid), "{grid}");
    assert_eq!(form.transform.apply(grid), Some(form.grid));
}

#[test]
fn small_forms_equal_brute_force() {
    let (mut dice, mut minlexer) = (Dice::new(1), Minlexer::new());
    for shape in [shape(2, 2), shape(2, 3), shape(3, 2)] {
        for clues in (0..=shape.cell_count()).cycle().take(250) {
            assert_minlex(&mut minlexer, &thinned(&mut dice, shape, clues));
        }
    }
}

#[test]
fn classic_forms_equal_brute_force() {
    let (mut dice, mut minlexer) = (Dice::new(2), Minlexer::new());
    let regular = dice.regular_grid(Shape::CLASSIC);
    let band = regular.with_values(&[&regular.values()[..27], &[0; 54]].concat());
    let latin = regular.with_values(&(0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect::<Vec<u8>>());
    for grid in [2, 5, 12, 25, 40, 80, 81, 81, 81]
        .map(|clues| thinned(&mut dice, Shape::CLASSIC, clues))
        .into_iter()
        .chain([regular, band, latin])
    {
        assert_minlex(&mut minlexer, &grid);
    }
    assert_eq!(minlexer.form(&Grid::empty(Shape::CLASSIC)).map(|form| form.automorphisms), Ok(3_359_232));
}

#[test]
fn a_transformed_grid_has_the_same_form() {
    let (mut dice, mut minlexer) = (Dice::new(3), Minlexer::new());
    for (clues, index) in (0..=81).chain([81; 18]).cycle().zip(0..1000) {
        let grid = thinned(&mut dice, Shape::CLASSIC, clues);
        let copy = Transform::random(&grid, 1, index, 0).apply(&grid).expect("it fits");
        let [one, other] = [&grid, &copy].map(|grid| minlexer.form(grid).map(|form| (form.grid, form.automorphisms)));
        assert!(one.is_ok() && one == other, "{grid}");
    }
}

#[test]
fn the_288_full_4x4_grids_are_two() {
    let (mut forms, mut minlexer) = (HashSet::new(), Minlexer::new());
    let count = reference().list(&Grid::empty(shape(2, 2)), u64::MAX, |full| {
        forms.insert(minlexer.form(full).expect("a form").grid);
    });
    assert_eq!((count.solutions, forms.len()), (288, 2));
}

#[test]
fn a_grid_with_no_form_says_why() {
    let empty = Grid::empty(Shape::CLASSIC);
    let why = |grid: Grid| Minlexer::new().form(&grid).err();
    assert_eq!(why(Grid::empty(shape(2, 4))), Some(NoForm::Size));
    assert_eq!(why(empty.clone().with_rules(rules("diagonal")).expect("it fits")), Some(NoForm::Rules));
    assert_eq!(why(grid(&"12.......".repeat(81))), Some(NoForm::Marks));
    assert_eq!(why(empty.with_cell(0, 5).with_cell(72, 5)), Some(NoForm::Clash));
}

#[test]
fn transforms_keep_solutions_and_invert_and_compose() {
    let mut dice = Dice::new(4);
    for (shape, index) in (4..=25).filter_map(Shape::of_size).chain([shape(3, 2)]).cycle().zip(0..200) {
        let full = dice.regular_grid(shape);
        let [one, other] = [1, 2].map(|copy| Transform::random(&full, 9, index, copy));
        let moved = one.apply(&full).expect("it fits");
        assert!(solves(&Grid::empty(shape), &moved));
        assert_eq!(one.then(&other).and_then(|both| both.apply(&full)), other.apply(&moved));
        assert_eq!(one.then(&one.inverse()), Some(Transform::identity(shape)));
    }
}

#[test]
fn every_transform_of_a_4x4_grid_is_drawn_about_as_often() {
    let mut counts = std::collections::HashMap::new();
    (0..307_200)
        .for_each(|copy| *counts.entry(Transform::random(&Grid::empty(shape(2, 2)), 5, 0, copy)).or_insert(0) += 1);
    // 100 are expected of each, with a standard deviation of 10.
    assert!(counts.len() == 2 * 8 * 8 * 24 && counts.values().all(|count| (55..=150).contains(count)));
}

#[test]
fn a_transform_that_would_break_a_box_is_refused() {
    let (lines, values) = ([0, 1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6]);
    assert_eq!(Transform::new(shape(2, 3), false, &lines, &lines, &values), Some(Transform::identity(shape(2, 3))));
    assert!(Transform::new(shape(2, 3), false, &[3, 2, 0, 1, 4, 5], &[5, 3, 4, 0, 1, 2], &values).is_some());
    assert_eq!(Transform::new(shape(2, 3), true, &lines, &lines, &values), None);
    assert_eq!(Transform::new(shape(2, 3), false, &[0, 2, 1, 3, 4, 5], &lines, &values), None);
    assert_eq!(Transform::new(shape(2, 3), false, &lines, &lines, &[1, 1, 3, 4, 5, 6]), None);
}

#[test]
fn rules_move_with_their_cells_and_keep_their_solutions() {
    let (mut dice, mut changed) = (Dice::new(6), 0);
    let solutions = |puzzle: &Grid, transform: &Transform| {
        let mut found = HashSet::new();
        reference().list(puzzle, u64::MAX, |solution| found.extend(transform.move_values(solution)));
        found
    };
    for (name, index) in Rule::names().flat_map(|name| [name; 8]).zip(0..) {
        let puzzle = variant(&mut dice, name, shape(2, 2), 15);
        let transform = Transform::random(&puzzle, 7, index, 0);
        let moved = transform.apply(&puzzle).expect("it was drawn for these rules");
        assert_eq!(solutions(&puzzle, &transform), solutions(&moved, &Transform::identity(puzzle.shape())), "{puzzle}");
        changed += usize::from(moved.rules() != puzzle.rules());
    }
    assert!(changed > 150, "{changed}");
}

#[test]
fn a_rule_stops_the_transforms_that_would_break_it() {
    let under = |text: &str| Grid::empty(shape(2, 2)).with_rules(rules(text)).expect("it fits");
    let transform = |rows: [usize; 4], values: [u8; 4]| {
        Transform::new(shape(2, 2), false, &rows, &[0, 1, 2, 3], &values).expect("valid")
    };
    let (swap, relabel) = (transform([1, 0, 2, 3], [1, 2, 3, 4]), transform([0, 1, 2, 3], [2, 1, 3, 4]));
    assert!(swap.apply(&under("diagonal")).is_none() && relabel.apply(&under("diagonal")).is_some());
    assert!(swap.apply(&under("cage 3: r1c1 r1c2")).is_some() && relabel.apply(&under("cage 3: r1c1 r1c2")).is_none());
}

#[test]
fn pencil_marks_move_too() {
    let marked = grid(&("12.......".to_owned() + &"123456789".repeat(80)));
    let transform = Transform::new(
        Shape::CLASSIC,
        true,
        &[1, 0, 2, 3, 4, 5, 6, 7, 8],
        &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        &[9, 2, 3, 4, 5, 6, 7, 8, 1],
    );
    let moved = transform.and_then(|transform| transform.apply(&marked)).expect("it fits");
    assert_eq!(moved.allowed(9).collect::<Vec<u8>>(), [2, 9]);
}
