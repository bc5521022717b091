use super::diagnosis::diagnose_by;
use super::inquiry::Inquiry;
use super::*;
use crate::generate::{Generator, Recipe};
use crate::grid::rules::testing::{rules, variant};
use crate::grid::{Digits, Grid, Rule, Shape, Status};
use crate::read::{Options, Reader};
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
        let Some(Diagnosis::Multiple { count, differing, extra_clues, .. }) =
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

#[test]
fn a_typo_that_leaves_several_solutions_is_among_the_repairs() {
    let (mut dice, solver) = (Dice::new(7), Solver::new());
    let puzzles = dice.minimal_puzzles(100);
    let typos = puzzles.iter().cycle().map(|puzzle| (puzzle, dice.typo(puzzle)));
    let several = typos.filter(|(_, (typo, _))| solver.solve(typo).status == Status::Multiple).take(100);
    for (trial, (puzzle, (typo, cell))) in several.enumerate() {
        let Some(Diagnosis::Multiple { repairs, .. }) = diagnose(&solver, &typo, Status::Multiple) else {
            panic!("{typo}")
        };
        assert!(repairs.contains(&Repair { cell, edit: Edit::Change(puzzle.values()[cell]) }), "{typo}");
        assert!(repairs.is_sorted_by_key(|&repair| super::repair::unlikeliness(
            &[repair],
            &typo,
            &repair.apply(&typo)
        )));
        // The reference is slow on so few clues.
        if trial < 10 {
            assert_eq!(reference().count(&repairs[0].apply(&typo), 2).solutions, 1, "{typo}");
        }
    }
}

#[test]
fn an_entry_is_blamed_before_any_given() {
    let (mut dice, solver) = (Dice::new(8), Solver::new());
    for puzzle in dice.minimal_puzzles(100) {
        let solution = solver.solve(&puzzle).solution.unwrap();
        let open: Vec<usize> = dice.order(81).into_iter().filter(|&cell| puzzle.values()[cell] == 0).collect();
        let spell = |cell: usize| match solution.values()[cell] {
            digit if cell == open[0] => format!("+{}", digit % 9 + 1),
            digit if open[..10].contains(&cell) => format!("+{digit}"),
            _ => puzzle.symbol(puzzle.values()[cell]).to_string(),
        };
        let line = format!(":0000:x:{}:::", (0..81).map(spell).collect::<String>());
        let record = Reader::new(line.as_bytes(), Options::default()).next().unwrap().unwrap();
        let Some(Diagnosis::Unsolvable { wrong_entries, repairs, .. }) =
            diagnose_record(&solver, &record, Status::Unsolvable)
        else {
            panic!("{line}")
        };
        assert_eq!((wrong_entries, repairs[0].cell), (vec![open[0]], open[0]), "{line}");
    }
}

/// The puzzle with only those givens, and with the other rules asking nothing.
fn only(puzzle: &Grid, givens: &[usize], rules: &[usize]) -> Grid {
    let thinned = puzzle
        .givens()
        .filter(|cell| !givens.contains(cell))
        .fold(puzzle.clone(), |grid, cell| grid.with_cell(cell, 0));
    let others = (0..puzzle.rules().len()).filter(|rule| !rules.contains(rule));
    others.fold(thinned, |grid, rule| grid.with_rule(rule, Some(puzzle.rules()[rule].waived())))
}

#[test]
fn a_variant_is_described_as_the_reference_finds_it() {
    let (mut dice, mut cores, mut several) = (Dice::new(4), 0, 0);
    let is_solvable = |puzzle: &Grid| reference().count(puzzle, 1).solutions == 1;
    for name in Rule::names().collect::<Vec<&str>>().repeat(6) {
        let mut puzzle = variant(&mut dice, name, Shape::of_size(4).unwrap(), 13);
        puzzle = if dice.below(2) == 0 { dice.typo(&puzzle).0 } else { puzzle };
        let mut solutions = Vec::new();
        let status = reference().list(&puzzle, 1000, |solution| solutions.push(solution.values().to_vec())).status;
        match diagnose(&Solver::new(), &puzzle, status) {
            Some(Diagnosis::Multiple { possible, extra_clues, .. }) => {
                let having =
                    |cell: usize, digit: u8| solutions.iter().filter(|solution| solution[cell] == digit).count();
                assert!(
                    (0..16)
                        .all(|cell| (1..=4).all(|digit| possible[cell].contains(&digit) == (having(cell, digit) > 0)))
                );
                let clues = (0..16).flat_map(|cell| (1..=4).map(move |digit| (cell, digit)));
                assert!(extra_clues.into_iter().eq(clues.filter(|&(cell, digit)| having(cell, digit) == 1)));
                several += 1;
            }
            Some(Diagnosis::Unsolvable { core, core_rules, rule_repairs, .. }) => {
                assert!(rule_repairs.iter().all(|repair| reference().count(&repair.apply(&puzzle), 2).solutions == 1));
                if !puzzle.is_broken() {
                    let least = only(&puzzle, &core, &core_rules);
                    assert!(!is_solvable(&least) && core.iter().all(|&cell| is_solvable(&least.with_cell(cell, 0))));
                    let waiving = |rule: usize| least.with_rule(rule, Some(least.rules()[rule].waived()));
                    assert!(core_rules.iter().all(|&rule| is_solvable(&waiving(rule))), "{puzzle}");
                    cores += usize::from(!core_rules.is_empty());
                }
            }
            other => assert_eq!((other, status), (None, Status::Unique)),
        }
    }
    assert!(cores >= 10 && several >= 10, "{cores} {several}");
}

#[test]
fn a_mistyped_sum_is_the_first_repair() {
    let (mut dice, recipe) = (Dice::new(5), Recipe { killer: true, ..Recipe::default() });
    for made in Generator::new(recipe, 1, Solver::new()).unwrap().puzzles(1..5).unwrap() {
        let rule = dice.below(made.puzzle.rules().len());
        let total = made.puzzle.rules()[rule].total();
        let typo = RuleRepair { rule, total: total.map(|total| total + 2) }.apply(&made.puzzle);
        let Some(Diagnosis::Unsolvable { wrong_sum, rule_repairs, .. }) =
            diagnose(&Solver::new(), &typo, Status::Unsolvable)
        else {
            panic!("{typo}")
        };
        assert_eq!((wrong_sum, rule_repairs[0]), (Some((407, 405)), RuleRepair { rule, total }));
    }
}

#[test]
fn the_digits_of_a_variant_with_very_many_solutions_are_all_found() {
    let puzzle =
        Grid::empty(Shape::CLASSIC).with_rules(rules("thermo: r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8")).unwrap();
    let Some(Diagnosis::Multiple { count, possible, .. }) = diagnose(&Solver::new(), &puzzle, Status::Multiple) else {
        panic!()
    };
    assert!(count.limit_reached && possible[..2] == [[1, 2], [2, 3]] && possible[80].len() == 9);
}

#[test]
fn pencil_marks_are_judged_under_the_rules() {
    let full = Dice::new(6).full_grid();
    let mut marks: Vec<Digits> = vec![Digits::up_to(9); 81];
    let cages = (0..81).map(|cell| format!("cage {}: {}", full.values()[cell], Shape::CLASSIC.cell_name(cell)));
    marks[5] = marks[5] - Digits::of(full.values()[5]);
    let puzzle =
        Grid::from_marks(Shape::CLASSIC, marks).with_rules(rules(&cages.collect::<Vec<String>>().join(";"))).unwrap();
    let expected = Diagnosis::RuledOut { digits: vec![(5, full.values()[5])] };
    assert_eq!(diagnose(&Solver::new(), &puzzle, Status::Unsolvable), Some(expected));
}

#[test]
fn all_that_a_partial_diagnosis_says_is_true_and_it_repeats() {
    let (mut dice, solver, mut partial) = (Dice::new(9), Solver::new(), 0);
    for (name, budget) in Rule::names().collect::<Vec<&str>>().repeat(3).into_iter().zip((0..).step_by(100_000)) {
        let puzzle = variant(&mut dice, name, Shape::of_size(6).unwrap(), 24);
        let puzzle = if dice.below(2) == 0 { dice.typo(&puzzle).0 } else { puzzle };
        let status = solver.solve(&puzzle).status;
        let within = |budget: u64| diagnose_by(&mut Inquiry::new(&solver).within(budget), &puzzle, status);
        let Some((found, whole)) = within(budget).zip(within(u64::MAX)) else { continue };
        assert!(within(budget).as_ref() == Some(&found) && !whole.is_partial(), "{puzzle}");
        partial += usize::from(found.is_partial());
        match (&found, &whole) {
            (Diagnosis::Unsolvable { core, core_rules, repairs, .. }, Diagnosis::Unsolvable { repairs: all, .. }) => {
                assert!(puzzle.is_broken() || reference().count(&only(&puzzle, core, core_rules), 1).solutions == 0);
                assert!(repairs.iter().all(|repair| all.contains(repair)) && (found.is_partial() || repairs == all));
            }
            (
                Diagnosis::Multiple { count, differing, extra_clues, .. },
                Diagnosis::Multiple { count: full, differing: all, extra_clues: all_clues, .. },
            ) => {
                assert!(count.solutions <= full.solutions && (count.limit_reached || count == full), "{puzzle}");
                assert!(differing.iter().all(|cell| all.contains(cell)), "{puzzle}");
                assert!(
                    extra_clues.iter().all(|clue| all_clues.contains(clue)) && (found.is_partial() || found == whole)
                );
            }
            _ => panic!("{puzzle}"),
        }
    }
    assert!(partial > 10, "{partial}");
}

#[test]
fn a_wrong_entry_among_the_givens_mostly_comes_first() {
    let (mut dice, solver, mut first) = (Dice::new(10), Solver::new(), 0);
    for puzzle in dice.minimal_puzzles(100) {
        let solution = solver.solve(&puzzle).solution.unwrap();
        let open: Vec<usize> = dice.order(81).into_iter().filter(|&cell| puzzle.values()[cell] == 0).collect();
        let filled = open[1..12].iter().fold(puzzle, |grid, &cell| grid.with_cell(cell, solution.values()[cell]));
        let grid = filled.with_cell(open[0], solution.values()[open[0]] % 9 + 1);
        let Some(Diagnosis::Unsolvable { repairs, .. }) = diagnose_in_progress(&solver, &grid, Status::Unsolvable)
        else {
            panic!("{grid}")
        };
        first += usize::from(repairs[0].cell == open[0]);
    }
    assert!(first >= 95, "{first}");
}

/// The mended puzzles, each of which is shown to have one solution. Nothing if one edit will do.
fn combined(broken: &Grid) -> Option<Vec<Grid>> {
    let status = Solver::new().solve(broken).status;
    let Diagnosis::Unsolvable { repairs, combined_repairs, .. } = diagnose(&Solver::new(), broken, status)? else {
        return None;
    };
    let mended: Vec<Grid> = combined_repairs.iter().map(|repair| repair.apply(broken)).collect();
    assert!(mended.iter().take(3).all(|puzzle| reference().count(puzzle, 2).status == Status::Unique), "{broken}");
    repairs.is_empty().then_some(mended)
}

#[test]
fn two_slips_and_a_digit_that_is_confused_throughout_are_undone() {
    let (mut dice, mut undone) = (Dice::new(9), [0, 0]);
    for _ in 0..60 {
        let puzzle = dice.thinned(55);
        let once = dice.typo(&puzzle).0;
        let ones = puzzle.values().iter().map(|&value| if value == 7 { 1 } else { value });
        let slips = [dice.typo(&once).0, puzzle.with_values(&ones.collect::<Vec<u8>>())];
        for (broken, undone) in slips.iter().zip(&mut undone) {
            if let Some(mended) = combined(broken).filter(|_| Solver::new().solve(&puzzle).status == Status::Unique) {
                assert!(mended.contains(&puzzle), "{broken}");
                *undone += 1;
            }
        }
    }
    assert!(undone.iter().all(|&count| count > 25), "{undone:?}");
}
