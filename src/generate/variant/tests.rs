use std::collections::HashSet;

use super::regions::{reached, stair_grid, stairs};
use crate::generate::{Generated, Generator, Recipe, Symmetry};
use crate::grid::{Grid, Random, Shape, Status};
use crate::solve::Solver;
use crate::testing::reference;

fn recipe(size: usize, list: &str) -> Recipe {
    let rules =
        list.split(',').filter(|name| !["jigsaw", "killer"].contains(name)).map(|name| name.parse().unwrap()).collect();
    let shape = Shape::for_regions(size).unwrap();
    Recipe { shape, rules, jigsaw: list.contains("jigsaw"), killer: list.contains("killer"), ..Recipe::default() }
}

fn generate(recipe: Recipe, count: u64) -> Vec<Generated> {
    Generator::new(recipe, 1, Solver::new()).unwrap().attempts(10_000).puzzles(1..count + 1).unwrap()
}

fn is_in_one_piece(puzzle: &Grid, cells: &[usize]) -> bool {
    let size = puzzle.shape().size();
    let touch =
        move |one: usize, other: usize| (one / size).abs_diff(other / size) + (one % size).abs_diff(other % size) == 1;
    reached(cells[0], |cell| cells.iter().copied().filter(move |&other| touch(cell, other))).len() == cells.len()
}

fn assert_is_of_its_kind(made: &Generated, recipe: &Recipe) {
    let Generated { puzzle, solution, .. } = made;
    let (size, cells) = (recipe.shape.size(), 0..recipe.shape.cell_count());
    assert!(solution.is_full() && !solution.clone().with_rules(puzzle.rules().to_vec()).unwrap().is_broken());
    assert!(recipe.rules.iter().all(|rule| puzzle.rules().contains(rule)));
    assert_eq!(puzzle.has_boxes(), !recipe.jigsaw);
    for region in 0..size {
        let own: Vec<usize> = cells.clone().filter(|&cell| puzzle.region(cell) == Some(region)).collect();
        assert!(own.len() == size && is_in_one_piece(puzzle, &own), "{puzzle}");
    }
    let is_cage = |&rule: &usize| puzzle.rules()[rule].name() == "cage";
    let cages: Vec<&[usize]> =
        (0..puzzle.rules().len()).filter(is_cage).map(|rule| puzzle.cells_of_rule(rule)).collect();
    let mut caged = cages.concat();
    caged.sort_unstable();
    assert!(caged.into_iter().eq(cells.filter(|_| recipe.killer)), "{puzzle}");
    assert!(cages.iter().all(|cage| cage.len() <= 5 && is_in_one_piece(puzzle, cage)));
    assert!(cages.iter().filter(|cage| cage.len() == 1).count() <= cages.len() / 3, "{puzzle}");
}

#[test]
fn small_variants_are_unique_and_minimal_by_the_reference() {
    let mixes =
        ["killer", "jigsaw", "diagonal", "anti-knight", "killer,jigsaw,diagonal", "non-consecutive", "disjoint"];
    let small = [(4, "killer"), (4, "jigsaw"), (5, "jigsaw"), (5, "jigsaw,killer"), (6, "anti-king,jigsaw")];
    for (size, list) in mixes.map(|list| (6, list)).into_iter().chain(small) {
        let recipe = recipe(size, list);
        for made in generate(recipe.clone(), 4) {
            assert_is_of_its_kind(&made, &recipe);
            let puzzle = made.puzzle;
            assert_eq!(reference().count(&puzzle, 2).status, Status::Unique, "{puzzle}");
            assert!(puzzle.givens().all(|cell| reference().count(&puzzle.with_cell(cell, 0), 2).solutions == 2));
            assert!(!recipe.killer || puzzle.clues() == 0);
        }
    }
}

#[test]
fn larger_variants_are_distinct_and_unique() {
    let usual =
        ["killer", "jigsaw", "windows", "anti-king,diagonal,killer", "jigsaw,anti-knight"].map(|list| (9, list));
    for (size, list) in
        usual.into_iter().chain([(7, "jigsaw"), (12, "killer"), (13, "jigsaw"), (16, "disjoint,killer")])
    {
        let (recipe, mut seen) = (recipe(size, list), HashSet::new());
        for made in generate(recipe.clone(), 3) {
            assert_is_of_its_kind(&made, &recipe);
            let outcome = Solver::new().solve(&made.puzzle);
            assert_eq!((outcome.status, outcome.solution), (Status::Unique, Some(made.solution.clone())));
            assert!(seen.insert(made.solution.values().to_vec()));
        }
    }
}

#[test]
fn the_stairs_of_each_prime_size_are_a_jigsaw_with_a_solution() {
    for size in [5, 7, 11, 13, 17, 19, 23] {
        let recipe = recipe(size, "jigsaw");
        let solution = Grid::new(recipe.shape, &stair_grid(size, &mut Random::new(0, 0, 0))).unwrap();
        let puzzle = solution.clone().with_rules(stairs(size)).unwrap();
        assert_is_of_its_kind(&Generated { index: 0, puzzle, solution, grade: None }, &recipe);
    }
}

#[test]
fn clues_and_symmetry_hold_with_rules() {
    for (list, clues) in [("killer", 10), ("diagonal", 30)] {
        let recipe = Recipe { clues: Some(clues..=clues), symmetry: Symmetry::Rotate180, ..recipe(9, list) };
        for Generated { puzzle, .. } in generate(recipe, 3) {
            assert!(puzzle.clues() == clues && puzzle.givens().all(|cell| puzzle.values()[80 - cell] != 0));
            assert_eq!(Solver::new().solve(&puzzle).status, Status::Unique);
        }
    }
}

#[test]
fn impossible_mixes_are_refused() {
    let refusal = |recipe: Recipe| Generator::new(recipe, 1, Solver::new()).err().map(|error| error.to_string());
    for (size, list) in
        [(4, "non-consecutive"), (4, "anti-king"), (4, "anti-king,jigsaw"), (9, "anti-knight,windows,diagonal")]
    {
        assert_eq!(refusal(recipe(size, list)).as_deref(), Some("no grid of this size keeps all of these rules"));
    }
    assert!(refusal(recipe(7, "killer")).unwrap().contains("jigsaw"));
    assert!(refusal(recipe(7, "jigsaw,windows")).unwrap().contains("no window"));
    assert!(refusal(recipe(9, "odd: r1c1")).unwrap().contains("whole-grid"));
}

#[test]
fn a_seed_keeps_its_variants() {
    let digest = |size: usize, list: &str| {
        let text: String = generate(recipe(size, list), 3).iter().map(|made| made.puzzle.to_string()).collect();
        text.bytes().fold(0_u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let pinned = [
        (9, "killer", 2_105_573_988),
        (9, "jigsaw", 664_562_695),
        (9, "diagonal,anti-king", 688_159_612),
        (9, "anti-king,diagonal", 688_159_612),
        (9, "jigsaw,windows,killer", 2_575_506_805),
        (6, "non-consecutive", 2_912_350_391),
        (9, "anti-knight", 648_217_145),
        (11, "jigsaw", 2_210_377_121),
        (12, "killer", 2_711_387_083),
        (16, "disjoint", 3_714_582_628),
    ];
    for (size, list, expected) in pinned {
        assert_eq!(digest(size, list), expected, "{size} {list}");
    }
}
