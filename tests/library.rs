//! The public API at the edges of what a caller may pass.

use ninefold::generate::{Generator, Recipe};
use ninefold::logic::{Level, Path};
use ninefold::{Grid, Solver, Status};

#[test]
fn a_path_through_an_improper_puzzle_ends() {
    let generator = Generator::new(Recipe::default(), 1, Solver::new()).expect("a plain recipe");
    for generated in generator.puzzles(1..40).expect("puzzles") {
        let mut values = generated.puzzle.values().to_vec();
        let blank = values.iter().position(|&value| value == 0).expect("a blank");
        for digit in (1..=9).filter(|&digit| digit != generated.solution.values()[blank]) {
            values[blank] = digit;
            let wrong = Grid::new(generated.puzzle.shape(), &values).expect("a grid");
            let path = Path::new(&wrong).expect("it is 9x9");
            assert_eq!(path.level(), Level::Extreme, "{wrong}");
        }
    }
    let clashing: Grid = "1".repeat(81).parse().expect("a grid");
    assert_eq!(Path::new(&clashing).expect("it is 9x9").grade().status, Status::Unsolvable);
}

#[test]
fn an_endless_range_of_puzzles_is_no_problem_and_a_rated_full_grid_is() {
    let generator = Generator::new(Recipe::default(), 1, Solver::new()).expect("a plain recipe");
    assert!(generator.attempts(0).generate(1..u64::MAX, |_| {}, |_| {}).is_err());
    let mut recipe = Recipe::default();
    (recipe.solved, recipe.level) = (true, Some(Level::Hard));
    assert!(Generator::new(recipe, 1, Solver::new()).is_err());
}
