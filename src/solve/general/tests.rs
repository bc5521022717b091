use std::collections::HashSet;

use crate::generate::{Generator, Recipe};
use crate::grid::{Deadline, Grid, Shape, Status};
use crate::solve::Solver;
use crate::solve::tally::Goal;
use crate::testing::{Dice, grid, reference, solves};

fn every_shape() -> impl Iterator<Item = Shape> {
    (2..13).flat_map(|height| (2..13).filter_map(move |width| Shape::new(height, width)))
}

#[test]
fn every_shape_agrees_with_the_reference() {
    let mut dice = Dice::new(1);
    for shape in every_shape() {
        // Few enough blanks for the reference, with most of them in a few digits, which loosens a grid.
        let puzzles: Vec<Grid> = (0..24)
            .map(|index| {
                let mut puzzle = dice.regular_grid(shape);
                let loose = (0..shape.cell_count()).filter(|&cell| index % 2 == 0 && puzzle.values()[cell] <= 2);
                let scattered = dice.order(shape.cell_count()).into_iter().take(shape.size() * 2);
                loose.chain(scattered).collect::<Vec<usize>>().into_iter().for_each(|cell| puzzle.set(cell, 0));
                if index % 3 == 0 { dice.typo(&puzzle).0 } else { puzzle }
            })
            .collect();
        let expected = reference().count_all(&puzzles, 50, 1);
        for status in [Status::Unsolvable, Status::Multiple] {
            assert!(expected.iter().any(|count| count.status == status), "no {shape} puzzle is {status}");
        }
        assert_eq!(Solver::new().count_all(&puzzles, 50, 1), expected, "{shape}");
    }
}

#[test]
fn half_empty_grids_of_every_shape_are_solved() {
    let mut dice = Dice::new(2);
    for shape in every_shape() {
        for percent in [0, 25, 50] {
            let mut puzzle = dice.regular_grid(shape);
            let blanks = dice.order(shape.cell_count()).into_iter().skip(shape.cell_count() * percent / 100);
            blanks.for_each(|cell| puzzle.set(cell, 0));
            let solution = Solver::new().solve(&puzzle).solution;
            assert!(solution.is_some_and(|solution| solves(&puzzle, &solution)), "{shape} {puzzle}");
        }
    }
}

#[test]
fn the_deepest_searches_fit_a_small_stack() {
    let search = || {
        let empty = Grid::empty(Shape::of_size(25).unwrap());
        let ruled = empty.clone().with_rules(["even: r1c1".parse().unwrap()]).unwrap();
        [empty, ruled].map(|puzzle| Solver::new().count(&puzzle, 3).solutions)
    };
    assert_eq!(std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap().join().unwrap(), [3, 3]);
}

#[test]
fn the_learner_neither_loses_nor_invents_a_solution() {
    let mut dice = Dice::new(3);
    let mut puzzles = dice.minimal_puzzles(30);
    puzzles.extend(puzzles.clone().iter().map(|puzzle| dice.typo(puzzle).0));
    puzzles.extend((26..46).map(|clues| dice.thinned(clues)));
    let goal = Goal { limit: 200, keep: 200, timeout: None, deadline: Deadline::NEVER, most_calls: u64::MAX };
    for (puzzle, expected) in puzzles.iter().zip(reference().count_all(&puzzles, goal.limit, 1)) {
        for patience in [0, 3] {
            let mut found = HashSet::new();
            super::search_with(patience, puzzle, goal, &mut |values| {
                assert!(solves(puzzle, &puzzle.with_values(values)) && found.insert(values.to_vec()), "{puzzle}");
            });
            assert_eq!(found.len() as u64, expected.solutions, "{puzzle}");
        }
    }
}

#[test]
fn small_grids_have_their_known_counts() {
    let count = |text: String| Solver::new().count(&grid(&text), u64::MAX).solutions;
    assert_eq!(count(".".repeat(16)), 288);
    // Each of the 720 first rows starts the same number of grids.
    assert_eq!(count(format!("{:.<36}", "123456")) * 720, 28_200_960);
}

#[test]
fn a_large_grid_at_the_phase_transition_takes_few_guesses() {
    let (mut dice, shape) = (Dice::new(4), Shape::of_size(25).unwrap());
    let solutions = Generator::new(Recipe { shape, solved: true, ..Recipe::default() }, 4, Solver::new()).unwrap();
    for made in solutions.puzzles(0..6).unwrap() {
        let mut puzzle = made.solution;
        dice.order(625).into_iter().skip(282).for_each(|cell| puzzle.set(cell, 0));
        let outcome = Solver::new().first(true).solve(&puzzle);
        assert!(outcome.solution.is_some_and(|solution| solves(&puzzle, &solution)), "{puzzle}");
        assert!(outcome.calls < 20_000, "{} calls for {puzzle}", outcome.calls);
    }
}
