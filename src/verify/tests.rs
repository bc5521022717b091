use super::*;
use crate::grid::rules::testing::{rules, variant};
use crate::grid::{Digits, Grid, Rule, Shape, Status};
use crate::read::{Options, Reader, Record};
use crate::solve::Solver;
use crate::testing::{Dice, grid, reference, solves};

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), Options::default()).next().expect("a record").expect("no failure")
}

/// Some right entries and `wrong` others, with the givens or without; and those others in reading order.
fn attempt(dice: &mut Dice, puzzle: &Grid, solution: &Grid, wrong: usize) -> (Grid, Vec<(usize, u8)>) {
    let (size, mut mistakes) = (puzzle.shape().size(), Vec::new());
    let mut open = dice.order(puzzle.values().len());
    open.retain(|&cell| puzzle.values()[cell] == 0);
    let entries = if dice.below(4) == 0 { open.len() } else { dice.below(open.len() + 1).max(wrong) };
    let mut attempt =
        if dice.below(2) == 0 { puzzle.with_values(puzzle.values()) } else { Grid::empty(puzzle.shape()) };
    for (turn, &cell) in open.iter().take(entries).enumerate() {
        let shift = if turn < wrong { 1 + dice.below(size - 1) } else { 0 };
        attempt.set(cell, ((usize::from(solution.values()[cell]) - 1 + shift) % size) as u8 + 1);
        mistakes.extend((turn < wrong).then(|| (cell, attempt.values()[cell])));
    }
    mistakes.sort_unstable();
    (attempt, mistakes)
}

#[test]
fn exactly_the_wrong_cells_are_named() {
    let mut dice = Dice::new(1);
    let puzzles = dice.minimal_puzzles(100);
    let mut trials = Vec::new();
    for puzzle in &puzzles {
        let solution = Solver::new().solve(puzzle).solution.unwrap();
        assert!(solves(puzzle, &solution));
        trials.extend((0..16).map(|trial| (puzzle, attempt(&mut dice, puzzle, &solution, trial % 4))));
    }
    let verdicts = verify_all(&Solver::new(), trials.iter().map(|(puzzle, (attempt, _))| (*puzzle, attempt)));
    for ((puzzle, (attempt, mistakes)), verdict) in trials.iter().zip(verdicts) {
        let (open, filled) = (81 - puzzle.clues(), attempt.givens().filter(|&cell| puzzle.values()[cell] == 0).count());
        let status = match (mistakes.is_empty(), filled == open) {
            (false, _) => Status::Wrong,
            (true, true) => Status::Correct,
            (true, false) => Status::Incomplete,
        };
        assert_eq!((verdict.status, &verdict.wrong_cells), (status, mistakes), "{puzzle} {attempt}");
        assert_eq!((verdict.open, verdict.filled, verdict.right), (open, filled, filled - mistakes.len()));
    }
}

#[test]
fn the_quick_test_of_a_full_grid_misses_no_house_and_no_given() {
    let (mut dice, mut solved) = (Dice::new(2), 0);
    for _ in 0..40 {
        let full = dice.full_grid();
        for (one, other) in (0..81).map(|one| (one, dice.below(81))).collect::<Vec<(usize, usize)>>() {
            // Swapping two cells, rows or columns keeps all but one or two kinds of house whole.
            let swapped = |index: usize, [a, b]: [usize; 2]| {
                if index == a {
                    b
                } else if index == b {
                    a
                } else {
                    index
                }
            };
            let kind = dice.below(5);
            let source = |cell: usize| match kind {
                0 => swapped(cell, [one, one / 3 * 3 + other % 3]),
                1 => swapped(cell, [one, one / 27 * 27 + other % 3 * 9 + one % 9]),
                2 => swapped(cell / 9, [one / 9, other / 9]) * 9 + cell % 9,
                3 => cell / 9 * 9 + swapped(cell % 9, [one % 9, other % 9]),
                _ => cell,
            };
            let mut answer = full.with_values(&(0..81).map(|cell| full.values()[source(cell)]).collect::<Vec<u8>>());
            answer.set(other, if dice.below(10) == 0 { 0 } else { answer.values()[other] });
            let given = if dice.below(2) == 0 { answer.values()[one] } else { dice.below(10) as u8 };
            let puzzle = Grid::empty(Shape::CLASSIC).with_cell(one, given);
            let open = full::open_cells_if_solved(puzzle.plain_values().unwrap(), answer.plain_values().unwrap());
            assert_eq!(open, solves(&puzzle, &answer).then(|| 81 - puzzle.clues()), "{puzzle} {answer}");
            solved += usize::from(open.is_some());
        }
    }
    assert!((500..2500).contains(&solved), "{solved}");
}

#[test]
fn every_rule_is_judged_as_a_listing_of_the_solutions_shows() {
    let (mut dice, mut seen) = (Dice::new(3), [0; 4]);
    for name in Rule::names().collect::<Vec<&str>>().repeat(12) {
        let (shape, blanks) = dice.pick(&[(4, 6), (4, 13), (6, 14)]);
        let puzzle = variant(&mut dice, name, Shape::of_size(shape).unwrap(), blanks);
        let mut solutions = Vec::new();
        reference().list(&puzzle, u64::MAX, |solution| solutions.push(solution.clone()));
        // A grid that keeps the houses alone may break just the rule.
        let classic = reference().solve(&puzzle.with_values(puzzle.values())).solution;
        let Some(target) = solutions.last().filter(|_| dice.below(3) > 0).cloned().or(classic) else { continue };
        let wrong = dice.below(2);
        let (attempt, _) = attempt(&mut dice, &puzzle, &target, wrong);
        let differing = |solution: &Grid| -> Vec<(usize, u8)> {
            let entries = attempt.givens().map(|cell| (cell, attempt.values()[cell]));
            entries.filter(|&(cell, digit)| solution.values()[cell] != digit).collect()
        };
        let is_full = (0..shape * shape).all(|cell| puzzle.values()[cell] + attempt.values()[cell] > 0);
        let kind = match solutions.iter().any(|solution| differing(solution).is_empty()) {
            true => usize::from(!is_full),
            false => 2 + usize::from(solutions.len() == 1),
        };
        let verdict = verify(&Solver::new(), &puzzle, &attempt);
        assert_eq!(
            verdict.status,
            [Status::Correct, Status::Incomplete, Status::Wrong][kind.min(2)],
            "{puzzle} {attempt}"
        );
        match kind {
            3 => assert_eq!(verdict.wrong_cells, differing(&solutions[0])),
            2 => assert!(!is_full || solutions.is_empty() || !verdict.wrong_cells.is_empty(), "{puzzle} {attempt}"),
            _ => assert_eq!(verdict.wrong_cells, []),
        }
        seen[kind] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn large_grids_are_judged_too() {
    let mut dice = Dice::new(4);
    for size in [8, 12, 16, 25] {
        let solution = dice.regular_grid(Shape::of_size(size).unwrap());
        // With one blank in each row there is one solution.
        let puzzle = (0..size).fold(solution.clone(), |grid, row| grid.with_cell(row * size + dice.below(size), 0));
        let (attempt, mistakes) = attempt(&mut dice, &puzzle, &solution, 2);
        assert_eq!(verify(&Solver::new(), &puzzle, &attempt).wrong_cells, mistakes);
        assert_eq!(verify(&Solver::new(), &puzzle, &solution).status, Status::Correct);
        assert_eq!(verify(&Solver::new(), &puzzle, &dice.full_grid()).status, Status::Wrong);
    }
}

#[test]
fn with_several_solutions_only_clashes_and_changed_givens_count() {
    let small = |values: [u8; 16]| Grid::new(Shape::of_size(4).unwrap(), &values).unwrap();
    let puzzle = small([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4]);
    let judged = |puzzle: &Grid, values: [u8; 16]| {
        let verdict = verify(&Solver::new(), puzzle, &small(values));
        (verdict.status, verdict.wrong_cells)
    };
    let changed = [2, 2, 1, 0, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0, 0];
    assert_eq!(judged(&puzzle, changed), (Status::Wrong, vec![(0, 2), (2, 1), (8, 3), (9, 3)]));
    assert_eq!(judged(&puzzle, [0, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0]), (Status::Wrong, vec![]));
    let knights = Grid::empty(puzzle.shape()).with_rules(rules("anti-knight")).unwrap();
    let twice = [1, 0, 0, 2, 0, 2, 1, 0, 0, 0, 0, 0, 3, 0, 0, 0];
    assert_eq!(judged(&knights, twice), (Status::Wrong, vec![(0, 1), (3, 2), (5, 2), (6, 1)]));
}

#[test]
fn pencil_marks_are_the_players_unless_the_puzzle_needs_them() {
    let (mut dice, solver) = (Dice::new(5), Solver::new());
    let puzzle = dice.minimal_puzzles(1).remove(0);
    let solution = solver.solve(&puzzle).solution.unwrap();
    let cell = puzzle.values().iter().position(|&value| value == 0).unwrap();
    let mut marks = vec![Digits::up_to(9); 81];
    marks[cell] = marks[cell] - Digits::of(solution.values()[cell]);

    let played = record(&puzzle.clone().with_marks(marks.clone()).to_string());
    let game = Game::of(&solver, &played).unwrap();
    assert_eq!((&game.puzzle, game.wrong_marks(&solution)), (&puzzle, vec![cell]));
    assert_eq!(verify_records(&solver, &[played])[0].status, Status::Incomplete);

    let sukaku = Grid::empty(Shape::CLASSIC).with_marks(marks).to_string();
    let mut set = record(&sukaku);
    assert_eq!(Game::of(&solver, &set).unwrap().puzzle, grid(&sukaku));
    set.read_attempt(&solution.to_string());
    assert_eq!(verify_records(&solver, &[set])[0].wrong_cells, [(cell, solution.values()[cell])]);
}
