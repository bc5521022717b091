use std::time::Duration;

use super::Searcher;
use super::board::VariantBoard;
use super::network::Network;
use super::sets::LongSets;
use crate::grid::rules::testing::{kept_rule, rules, variant};
use crate::grid::{Deadline, Grid, Rule, Shape, Status};
use crate::solve::tally::{Goal, Tally};
use crate::solve::{Kernel, Solver};
use crate::testing::{Dice, reference};

const ALL: Goal =
    Goal { limit: u64::MAX, keep: u64::MAX, timeout: None, deadline: Deadline::NEVER, most_calls: u64::MAX };

fn true_solutions(puzzle: &Grid) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    reference().list(puzzle, u64::MAX, |solution| found.push(solution.values().to_vec()));
    found
}

/// With little patience, a small puzzle goes through every stage of the search.
fn search(puzzle: &Grid, kernel: Kernel, patience: u64) -> (Vec<Vec<u8>>, Tally) {
    let (mut searcher, mut found) = (Searcher::new(puzzle.rule_set().unwrap(), kernel), Vec::new());
    searcher.stages.patience = patience;
    let tally = searcher.search(puzzle, ALL, &mut |values| found.push(values.to_vec()));
    (found, tally)
}

fn assert_pruning_keeps(puzzle: &Grid, solutions: &[Vec<u8>]) {
    let mut board = VariantBoard::<LongSets, 10>::new(Network::new(puzzle.rule_set().unwrap().plan(), 7));
    let is_alive = board.start(|cell| puzzle.allowed(cell)).is_ok();
    for solution in solutions {
        assert!(
            is_alive && (0..).zip(solution).all(|(cell, &digit)| board.state.digits(cell).has(digit)),
            "{puzzle:?}"
        );
    }
}

/// Says whether the rules of that name ruled out some solutions and left others.
fn agrees(puzzle: &Grid, name: &str) -> bool {
    let expected = true_solutions(puzzle);
    assert_pruning_keeps(puzzle, &expected);
    for patience in [0, 1, 200] {
        let (mut found, tally) = search(puzzle, Kernel::default(), patience);
        found.sort();
        assert!(found == expected, "{} solutions for {}, {patience}: {puzzle:?}", found.len(), expected.len());
        assert_eq!(tally.solutions, expected.len() as u64);
    }
    let others = puzzle.rules().iter().filter(|rule| rule.name() != name).cloned();
    let without = Solver::new().count(&puzzle.clone().with_rules(others).unwrap(), expected.len() as u64 + 1);
    !expected.is_empty() && without.solutions != expected.len() as u64
}

#[test]
fn every_rule_gives_the_solutions_of_the_reference_on_small_grids() {
    let mut dice = Dice::new(1);
    for name in Rule::names() {
        let mut telling = 0;
        for (size, blanks) in [(4, 16), (4, 14), (6, 29), (6, 28), (6, 26)].repeat(6) {
            let blanks = blanks + if name == "non-consecutive" { 5 } else { 0 };
            let puzzle = variant(&mut dice, name, Shape::of_size(size).unwrap(), blanks);
            telling += usize::from(puzzle.has_rules() && agrees(&puzzle, name));
        }
        assert!(telling > 0, "`{name}` made no difference in any puzzle");
    }
}

#[test]
fn every_rule_gives_the_solutions_of_the_reference_on_large_grids() {
    let (mut dice, mut telling) = (Dice::new(2), 0);
    for name in Rule::names() {
        for (size, blanks) in [(8, 40), (9, 48), (9, 48), (9, 48), (12, 72), (16, 110), (25, 200)] {
            let puzzle = variant(&mut dice, name, Shape::of_size(size).unwrap(), blanks);
            let is_quick = reference().within(100_000).count(&puzzle, u64::MAX).status != Status::Timeout;
            telling += usize::from(puzzle.has_rules() && is_quick && agrees(&puzzle, name));
        }
    }
    assert!(telling >= 20, "{telling}");
}

/// Many rules leave a grid few solutions, however few its givens, and imply sums.
fn crowded(dice: &mut Dice, names: &[&str], full: &Grid, count: usize) -> Grid {
    let rule = |_| {
        let name = dice.pick(names);
        kept_rule(dice, name, full)
    };
    Grid::empty(full.shape()).with_rules((0..count).filter_map(rule).collect::<Vec<Rule>>()).unwrap()
}

#[test]
fn mixed_sums_give_the_solutions_of_the_reference() {
    let (mut dice, names) = (Dice::new(3), ["cage", "cage", "sum", "arrow", "region-sum", "zipper", "double-arrow"]);
    for size in [4, 4, 6].repeat(20) {
        let full = dice.regular_grid(Shape::of_size(size).unwrap());
        let mut puzzle = crowded(&mut dice, &names, &full, 2 * size);
        (0..3 * (size - 4)).for_each(|cell| puzzle.set(cell, full.values()[cell]));
        agrees(&puzzle, "cage");
    }
}

#[test]
fn no_rule_prunes_away_the_solution_of_an_empty_grid_of_any_size() {
    let mut dice = Dice::new(4);
    for name in Rule::names().filter(|&name| name != "regions") {
        for size in [9, 12, 16, 25] {
            let full = dice.regular_grid(Shape::of_size(size).unwrap());
            let puzzle = crowded(&mut dice, &[name], &full, 3);
            if puzzle.has_rules() {
                assert_pruning_keeps(&puzzle, &[full.values().to_vec()]);
            }
        }
    }
}

#[test]
fn a_long_search_is_the_same_on_every_back_end_and_after_any_other() {
    let (mut dice, mut longest) = (Dice::new(5), 0);
    let puzzles: Vec<Grid> = (0..6).map(|_| dice.thinned(22)).collect();
    for mut puzzle in puzzles {
        let full = Solver::new().first(true).solve(&puzzle).solution.unwrap();
        let names = ["cage", "arrow", "thermo", "renban", "sandwich"];
        puzzle = puzzle.with_rules(crowded(&mut dice, &names, &full, 3).rules().to_vec()).unwrap();
        let expected = search(&puzzle, Kernel::default(), 10);
        assert!(expected.0.iter().any(|solution| solution == full.values()));
        assert!(Kernel::available().all(|kernel| search(&puzzle, kernel, 10) == expected));
        let [after, alone] =
            [Solver::new().solve_all([&puzzle.with_cell(0, 0), &puzzle]), Solver::new().solve_all([&puzzle])];
        assert_eq!((after[1].calls, &after[1].solution), (alone[0].calls, &alone[0].solution));
        longest = longest.max(expected.1.calls);
    }
    assert!(longest > 2000, "{longest}");
}

#[test]
fn the_largest_grid_is_filled_with_few_guesses_under_many_houses_or_long_sums() {
    let shape = Shape::of_size(25).unwrap();
    let (mut dice, solver) = (Dice::new(6), Solver::new().within(10_000));
    let full = dice.regular_grid(shape);
    let disjoint = Grid::empty(shape).with_rules(rules("disjoint")).unwrap();
    for puzzle in [disjoint, crowded(&mut dice, &["sandwich"], &full, 6), crowded(&mut dice, &["x-sum"], &full, 6)] {
        let outcome = solver.solve(&puzzle);
        assert_eq!(outcome.status, Status::Multiple, "{:?}", puzzle.rules());
        assert!(puzzle.rule_set().unwrap().are_obeyed(outcome.solution.unwrap().values()));
    }
}

#[test]
fn a_count_that_cannot_end_stops_at_the_time_limit() {
    let solver = Solver::new().timeout(Some(Duration::from_millis(20)));
    for size in [9, 16] {
        let puzzle = Grid::empty(Shape::of_size(size).unwrap()).with_rules(rules("diagonal")).unwrap();
        assert_eq!(solver.count(&puzzle, u64::MAX).status, Status::Timeout);
    }
}

#[test]
fn a_count_on_several_threads_keeps_to_the_regions() {
    // Rows as regions leave the Latin squares, of which there are 161,280 of order 5, and 812,851,200 of order 6.
    let latin = |size: usize| {
        let map: String = (0..size * size).map(|cell| char::from(b'a' + (cell / size) as u8)).collect();
        let shape = Shape::of_size(size).or(Shape::for_regions(size)).unwrap();
        Grid::empty(shape).with_rules(rules(&format!("regions: {map}"))).unwrap()
    };
    assert_eq!(Solver::new().count(&latin(5), u64::MAX).solutions, 161_280);
    let mut puzzle = latin(6);
    (0..6).for_each(|cell| puzzle.set(cell, cell as u8 + 1));
    puzzle.set(6, 2);
    assert_eq!(Solver::new().count_all([&puzzle], u64::MAX, 2)[0].solutions, 812_851_200 / 720 / 5);
}
