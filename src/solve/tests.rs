use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::grid::{Deadline, Digits, Grid, Shape, Status};
use crate::testing::{Dice, grid, reference, solves};

/// Unsolvable, and too much for the kernel alone.
const STUBBORN: &str = ".....4...1..6........5...4.....7.........1.....5...8.69..84..1.8.........27......";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn on_every_kernel() -> impl Iterator<Item = Solver> {
    Kernel::available().map(|kernel| Solver::new().kernel(kernel))
}

/// Puzzles with no solution, one and many, in more than one block of lanes.
fn mixed_puzzles(seed: u64) -> Vec<Grid> {
    let mut dice = Dice::new(seed);
    let mut puzzles = dice.minimal_puzzles(40);
    for index in 0..300 {
        let puzzle = dice.thinned(28 + index % 54);
        puzzles.push(if index % 3 == 0 { dice.typo(&puzzle).0 } else { puzzle });
    }
    puzzles
}

#[test]
fn the_reference_counts_a_call_for_each_cell_it_steps_onto() {
    let easy =
        reference().solve(&grid("..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28.."));
    assert_eq!((easy.status, easy.calls, easy.max_depth), (Status::Solved, 246, 82));
    assert_eq!(reference().solve(&grid(HARD)).calls, 72_097);
}

#[test]
fn every_kernel_agrees_with_the_reference() {
    let puzzles = mixed_puzzles(1);
    let expected = reference().count_all(&puzzles, 300, 1);
    let statuses: Vec<Status> = expected.iter().map(|count| count.status).collect();
    for status in [Status::Unsolvable, Status::Unique, Status::Multiple] {
        assert!(statuses.iter().filter(|&&other| other == status).count() > 30, "too few are {status}");
    }
    for solver in on_every_kernel() {
        assert_eq!(solver.count_all(&puzzles, 300, 1), expected, "{solver:?}");
        assert_eq!(solver.check_all(&puzzles), statuses, "{solver:?}");
        for ((puzzle, outcome), &status) in puzzles.iter().zip(solver.solve_all(&puzzles)).zip(&statuses) {
            assert_eq!(outcome.status, status, "{puzzle}");
            assert_eq!(
                outcome.solution.is_some_and(|solution| solves(puzzle, &solution)),
                status != Status::Unsolvable,
                "{puzzle}"
            );
            assert_eq!(outcome.calls == 0, puzzle.clashes().next().is_some(), "{puzzle}");
        }
    }
}

#[test]
fn an_outcome_depends_on_neither_kernel_nor_batch() {
    let mut dice = Dice::new(2);
    let mut puzzles = mixed_puzzles(2);
    puzzles.extend((0..24).map(|clues| dice.thinned(clues)).chain([grid(HARD)]));
    for is_first in [false, true] {
        let alone: Vec<Outcome> = puzzles.iter().map(|puzzle| Solver::new().first(is_first).solve(puzzle)).collect();
        assert!(alone.iter().filter(|outcome| outcome.calls > 5).count() > 50);
        for solver in on_every_kernel().map(|solver| solver.first(is_first)) {
            // Small batches go node by node, large ones by blocks, and those between change over.
            for size in [1, 20, 70, puzzles.len()] {
                for batch in dice.order(puzzles.len()).chunks(size) {
                    for (outcome, &index) in
                        solver.solve_all(batch.iter().map(|&index| &puzzles[index])).iter().zip(batch)
                    {
                        assert_eq!(*outcome, alone[index], "{solver:?} {size} {}", puzzles[index]);
                    }
                }
            }
        }
    }
}

#[test]
fn a_small_grid_has_the_same_outcome_in_a_batch_as_alone() {
    let mut dice = Dice::new(9);
    for shape in [4, 6, 8].map(|size| Shape::of_size(size).expect("a size")) {
        let puzzle = |index: usize| {
            let (mut puzzle, cells) = (dice.regular_grid(shape), shape.cell_count());
            dice.order(cells)[cells * (3 + index % 5) / 10..].iter().for_each(|&cell| puzzle.set(cell, 0));
            if index.is_multiple_of(3) { dice.typo(&puzzle).0 } else { puzzle }
        };
        let puzzles: Vec<Grid> = (0..700).map(puzzle).collect();
        let alone: Vec<Outcome> = puzzles.iter().map(|puzzle| Solver::new().solve(puzzle)).collect();
        for solver in on_every_kernel() {
            assert_eq!(solver.solve_all(&puzzles), alone, "{solver:?}");
            assert_eq!(solver.check_all(&puzzles), reference().check_all(&puzzles), "{solver:?}");
        }
    }
}

#[test]
fn outcomes_that_are_used_again_keep_nothing_of_the_last_batch() {
    let (mut outcomes, mut puzzles) = (Vec::new(), mixed_puzzles(10));
    puzzles.extend([grid(&".".repeat(16)), grid(&".".repeat(256)), grid(&format!("{:.<81} rules: diagonal", ""))]);
    for length in [puzzles.len(), 50, 300, puzzles.len()] {
        puzzles.reverse();
        Solver::new().solve_into(&puzzles[..length], &mut outcomes);
        assert_eq!(outcomes, Solver::new().solve_all(&puzzles[..length]));
    }
}

#[test]
fn a_search_that_dives_and_then_does_not_misses_nothing() {
    let mut dice = Dice::new(8);
    let (loose, tight): (Vec<Grid>, Vec<Grid>) =
        ((0..600).map(|_| dice.thinned(27)).collect(), dice.minimal_puzzles(60));
    let mut puzzles: Vec<Grid> = tight.iter().map(|puzzle| dice.typo(puzzle).0).chain(loose).collect();
    puzzles.extend(tight.into_iter().chain([grid(HARD)]));
    let puzzles: Vec<&Grid> = dice.order(puzzles.len()).into_iter().map(|index| &puzzles[index]).collect();
    let expected: Vec<Status> = puzzles.iter().map(|puzzle| Solver::new().solve(puzzle).status).collect();
    on_every_kernel().for_each(|solver| assert_eq!(solver.check_all(puzzles.iter().copied()), expected, "{solver:?}"));
}

#[test]
fn the_learner_takes_over_a_search_that_gets_nowhere() {
    let puzzle = grid(STUBBORN);
    for solver in on_every_kernel() {
        let outcome = solver.solve(&puzzle);
        assert_eq!((outcome.status, solver.count(&puzzle, u64::MAX).solutions), (Status::Unsolvable, 0));
        assert!((2000..3000).contains(&outcome.calls), "{}", outcome.calls);
    }
}

#[test]
fn a_count_by_swaps_equals_the_length_of_the_list() {
    let mut dice = Dice::new(6);
    let puzzles: Vec<Grid> = (0..150).map(|index| dice.thinned(24 + index % 8)).collect();
    let listed: Vec<Count> = puzzles.iter().map(|puzzle| Solver::new().list(puzzle, 20_000, |_| {})).collect();
    assert!(listed.iter().filter(|count| count.solutions > 200 && !count.limit_reached).count() > 30);
    on_every_kernel().for_each(|solver| assert_eq!(solver.count_all(&puzzles, 20_000, 1), listed, "{solver:?}"));
}

#[test]
fn a_count_by_one_order_of_unused_digits_equals_the_length_of_the_list() {
    let mut dice = Dice::new(7);
    for index in 0..30 {
        let mut puzzle = dice.full_grid();
        let unused = (0..81).filter(|&cell| puzzle.values()[cell] <= 3 + index % 2);
        let blanks: Vec<usize> = unused.chain(dice.order(81).into_iter().take(index.into())).collect();
        blanks.into_iter().for_each(|cell| puzzle.set(cell, 0));
        let puzzle = if index % 5 == 0 { dice.typo(&puzzle).0 } else { puzzle };
        for limit in [10_001, 100_000] {
            assert_eq!(Solver::new().count(&puzzle, limit), Solver::new().list(&puzzle, limit, |_| {}), "{puzzle}");
        }
    }
    for threads in [1, 3] {
        assert_eq!(Solver::new().count_all([&grid(&".".repeat(36))], u64::MAX, threads)[0].solutions, 28_200_960);
    }
}

#[test]
fn listing_gives_each_solution_once() {
    let puzzle = Dice::new(3).thinned(26);
    let list = |solver: Solver| {
        let mut solutions = HashSet::new();
        solver.list(&puzzle, u64::MAX, |solution| assert!(solutions.insert(solution.clone())));
        solutions
    };
    let expected = list(reference());
    assert!(expected.len() > 300);
    on_every_kernel().for_each(|solver| assert_eq!(list(solver), expected));
}

#[test]
fn a_count_spread_over_threads_equals_a_plain_one() {
    let mut dice = Dice::new(4);
    let solver = Solver::new();
    let (puzzle, count) = std::iter::repeat_with(|| dice.thinned(21))
        .map(|puzzle| (puzzle.clone(), solver.count(&puzzle, 1_000_000)))
        .find(|(_, count)| count.solutions > 200_000 && !count.limit_reached)
        .expect("the search is endless");
    for limit in [u64::MAX, 2_000_001] {
        assert_eq!(solver.count_all([&puzzle], limit, 3), [count]);
    }
    let capped = solver.count_all([&grid(&".".repeat(81))], 2_000_001, 3)[0];
    assert_eq!((capped.solutions, capped.limit_reached), (2_000_001, true));
}

#[test]
fn running_out_of_time_is_no_verdict() {
    let empty = grid(&".".repeat(81));
    for solver in [Solver::new(), reference()] {
        let count = solver.timeout(Some(Duration::from_millis(1))).count(&empty, u64::MAX);
        assert_eq!(count.status, Status::Timeout);
    }
}

#[test]
fn a_crowded_corner_of_a_sparse_grid_is_refuted_without_a_long_search() {
    // 1 and 2 are both forced into r1c1; and 1 to 4 all into the top row of box 1.
    let pinned = "............12..........12..1........2..................1........2...............";
    let crowded = format!("{:.<81}", "............123..4...4..123");
    for puzzle in [grid(pinned), grid(&crowded)] {
        let outcome = Solver::new().solve(&puzzle);
        assert_eq!((outcome.status, outcome.calls), (Status::Unsolvable, 1), "{puzzle}");
    }
}

#[test]
fn every_kernel_respects_pencil_marks() {
    let mut dice = Dice::new(5);
    let mut puzzles = Vec::new();
    for index in 0..300 {
        let solution = dice.full_grid();
        let mut marks: Vec<Digits> = (solution.values().iter())
            .map(|&value| (1..=9).filter(|&digit| digit == value || dice.below(100) < 20 + index % 20).collect())
            .collect();
        if index % 3 == 0 {
            let cell = dice.below(81);
            marks[cell] = marks[cell] - Digits::of(solution.values()[cell]);
        }
        puzzles.extend([Grid::from_marks(Shape::CLASSIC, marks), dice.thinned(36)]);
    }
    let expected = reference().count_all(&puzzles, 20, 1);
    for status in [Status::Unsolvable, Status::Unique, Status::Multiple] {
        assert!(expected.iter().step_by(2).filter(|count| count.status == status).count() > 20, "too few are {status}");
    }
    for solver in on_every_kernel() {
        assert_eq!(solver.count_all(&puzzles, 20, 1), expected, "{solver:?}");
        for (puzzle, outcome) in puzzles.iter().zip(solver.solve_all(&puzzles)) {
            assert_eq!(outcome, solver.solve(puzzle), "{puzzle}");
            let is_marked = |solution: Grid| (0..81).all(|cell| puzzle.allowed(cell).has(solution.values()[cell]));
            assert!(outcome.solution.is_none_or(is_marked), "{puzzle}");
        }
    }
}

#[test]
fn searches_that_share_a_deadline_all_end_by_it() {
    let solver = Solver::new().until(Deadline::after(Some(Duration::ZERO)));
    for puzzle in [grid(HARD), grid(&".".repeat(256))] {
        assert_eq!(solver.check_all(&vec![puzzle; 300]), [Status::Timeout; 300]);
    }
}

#[test]
fn the_learner_takes_over_a_count_much_later() {
    // Three cells of the last row share two digits.
    let marks = (0..81).map(|cell| Digits::up_to(if [72, 75, 78].contains(&cell) { 2 } else { 9 }));
    let puzzle = Grid::from_marks(Shape::CLASSIC, marks.collect());
    for solver in on_every_kernel() {
        let tally = solver.tally(&[&puzzle], 3)[0];
        assert_eq!(tally.status(3), Status::Unsolvable);
        assert!((100_000..105_000).contains(&tally.calls), "{}", tally.calls);
    }
}
