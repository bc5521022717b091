use super::*;
use crate::grid::{Grid, Status};
use crate::solve::Solver;
use crate::testing::{Dice, reference};

fn broken_puzzles(seed: u64, count: usize) -> Vec<(Grid, Repair)> {
    let mut dice = Dice::new(seed);
    let puzzles = dice.minimal_puzzles(100);
    let typos = puzzles.iter().cycle().map(|puzzle| {
        let (typo, cell) = dice.typo(puzzle);
        (typo, Repair { cell, edit: Edit::Change(puzzle.values()[cell]) })
    });
    typos.filter(|(typo, _)| Solver::new().solve(typo).status == Status::Unsolvable).take(count).collect()
}

#[test]
fn the_true_correction_is_always_among_the_repairs() {
    let mut clashing = 0;
    for (typo, correction) in broken_puzzles(1, 1000) {
        let Some(Diagnosis::Unsolvable { clashes, repairs, .. }) = diagnose(&Solver::new(), &typo, Status::Unsolvable)
        else {
            panic!("{typo}")
        };
        assert!(repairs.contains(&correction), "{typo}");
        clashing += usize::from(!clashes.is_empty());
    }
    assert!((100..950).contains(&clashing), "{clashing} clash");
}

#[test]
fn repairs_leave_one_solution_and_the_core_is_minimal() {
    let solver = Solver::new();
    for (typo, _) in broken_puzzles(2, 60).into_iter().filter(|(typo, _)| typo.first_clash().is_none()) {
        let Some(Diagnosis::Unsolvable { core, repairs, .. }) = diagnose(&solver, &typo, Status::Unsolvable) else {
            panic!("{typo}")
        };
        assert_eq!(reference().count(&repairs[0].apply(&typo), 2).status, Status::Unique);
        let only_core =
            typo.givens().filter(|cell| !core.contains(cell)).fold(typo.clone(), |grid, cell| grid.with_cell(cell, 0));
        assert_eq!(solver.solve(&only_core).status, Status::Unsolvable);
        assert!(core.iter().all(|&cell| solver.solve(&only_core.with_cell(cell, 0)).solution.is_some()), "{typo}");
    }
}

#[test]
fn several_solutions_are_described_as_a_listing_of_them_shows() {
    let mut dice = Dice::new(3);
    for puzzle in (0..20).map(|_| dice.thinned(32)) {
        let mut solutions = Vec::new();
        if reference().list(&puzzle, u64::MAX, |solution| solutions.push(solution.clone())).status != Status::Multiple {
            continue;
        }
        let Some(Diagnosis::Multiple { count, differing, extra_clues }) =
            diagnose(&Solver::new(), &puzzle, Status::Multiple)
        else {
            panic!("{puzzle}")
        };
        let having =
            |cell: usize, digit: u8| solutions.iter().filter(|solution| solution.values()[cell] == digit).count();
        let clues = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
        assert_eq!(count.solutions, solutions.len() as u64);
        assert!(
            differing
                .into_iter()
                .eq((0..81).filter(|&cell| having(cell, solutions[0].values()[cell]) < solutions.len()))
        );
        assert!(extra_clues.into_iter().eq(clues.filter(|&(cell, digit)| having(cell, digit) == 1)));
    }
}
