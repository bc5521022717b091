use std::collections::HashSet;

use crate::generate::{Generator, Recipe};
use crate::grid::rules::testing::{rules, variant};
use crate::logic::Technique::*;
use crate::logic::testing::{concludes, sketch, spoiled};
use crate::logic::{Candidate, Level, Path, Position, Step, Technique, ranks_of};
use crate::testing::{Dice, reference, solves};
use crate::{Grid, Rule, Shape, Solver, Status, Style};

fn position(puzzle: &Grid, restrictions: &str) -> Position {
    Position::in_progress(puzzle, &sketch(restrictions)).expect("9x9")
}

fn fires(puzzle: &Grid, restrictions: &str, technique: Technique, conclusion: &str) -> bool {
    position(puzzle, restrictions).steps(technique).iter().any(|step| concludes(&step.deduction, conclusion))
}

/// Technique, pattern, one conclusion, and the word that spoils the pattern in place of its last.
const PATTERNS: &[(Technique, &str, &str, &str)] = &[
    (LastCell, "r1c1+1 r1c2+2 r1c3+3 r1c4+4 r1c5+5 r1c6+6 r1c7+7 r1c8+8", "r1c9=9", "r1c8=8"),
    (NakedSingle, "r3c4=7", "r3c4=7", "r3c4=78"),
    (HiddenSingle, "4@b1:5", "r2c2=4", "4@b1:59"),
    (LockedPair, "r1c1=12 r1c2=12", "r3c3-2", "r1c4=12"),
    (LockedTriple, "r1c1=12 r1c2=23 r1c3=13", "r3c3-3", "r1c4=13"),
    (Pointing, "5@b1:12", "r1c9-5", "5@b1:15"),
    (Claiming, "5@r1:12", "r3c3-5", "5@r1:14"),
    (NakedPair, "r1c1=12 r1c5=12", "r1c9-2", "r1c5=13"),
    (NakedTriple, "r1c1=12 r1c5=23 r1c9=13", "r1c2-3", "r1c9=14"),
    (NakedQuad, "r1c1=12 r1c4=23 r1c7=34 r1c9=14", "r1c2-4", "r1c9=15"),
    (HiddenPair, "1@r1:15 2@r1:15", "r1c5-9", "2@r1:16"),
    (HiddenTriple, "1@r1:15 2@r1:59 3@r1:19", "r1c5-9", "3@r1:18"),
    (HiddenQuad, "1@r1:14 2@r1:47 3@r1:79 4@r1:19", "r1c4-9", "4@r1:18"),
    (XWing, "1@r1:15 1@r5:15", "r9c5-1", "1@r5:16"),
    (Swordfish, "1@r1:15 1@r5:59 1@r9:19", "r2c5-1", "1@r9:18"),
    (Jellyfish, "1@r1:14 1@r4:47 1@r7:79 1@r9:19", "r2c4-1", "1@r9:18"),
    (RemotePair, "r1c1=12 r1c5=12 r5c5=12 r5c9=12", "r1c9-2", "r5c9=13"),
    (Skyscraper, "1@r1:15 1@r5:16", "r2c6-1", "1@r5:19"),
    (TwoStringKite, "1@r1:27 1@c1:27", "r7c7-1", "1@c1:47"),
    (TurbotFish, "1@b1:19 1@r7:37", "r1c7-1", "1@r7:47"),
    (EmptyRectangle, "1@b1:2347 1@c5:17", "r7c1-1", "1@c5:27"),
    (WWing, "r1c1=12 r5c5=12 2@r9:15", "r1c5-1", "2@r9:16"),
    (XyWing, "r1c1=12 r1c5=13 r5c1=23", "r5c5-3", "r5c1=24"),
    (XyzWing, "r1c1=123 r1c5=13 r2c2=23", "r1c2-3", "r5c1=23"),
    (UniqueRectangle1, "r1c1=12 r1c4=12 r2c1=12", "r2c4-1", "r5c1=12"),
    (UniqueRectangle2, "r1c1=12 r2c1=12 r1c4=123 r2c4=123", "r9c4-3", "r2c4=1234"),
    (UniqueRectangle3, "r1c1=12 r2c1=12 r1c4=123 r2c4=124 r9c4=34", "r5c4-4", "r9c4=35"),
    (UniqueRectangle4, "r1c1=12 r2c1=12 1@c4:12", "r1c4-2", "1@c4:129"),
    (UniqueRectangle5, "r1c1=12 r2c4=12 r1c4=123 r2c1=123", "r1c2-3", "r2c1=124"),
    (UniqueRectangle6, "1@r1:14 1@r2:14 1@c1:12 r1c1=12 r2c4=12 1@c4:12", "r1c4-1", "1@c4:129"),
    (HiddenRectangle, "r1c1=12 1@r2:14 1@c4:12", "r2c4-2", "1@c4:129"),
    (AvoidableRectangle1, "r1c1+1 r1c4+2 r2c1+2", "r2c4-1", "r2c1+3"),
    (AvoidableRectangle2, "r1c1+1 r2c1+2 r1c4=23 r2c4=13", "r9c4-3", "r2c4=14"),
    (FinnedXWing, "1@r1:15 1@r5:156", "r4c5-1", "1@r5:159"),
    (SashimiXWing, "1@r1:15 1@r5:146", "r4c5-1", "1@r5:149"),
    (FinnedSwordfish, "1@r1:15 1@r4:59 1@r7:189", "r8c9-1", "1@r7:169"),
    (SashimiSwordfish, "1@r1:15 1@r4:59 1@r7:178", "r8c9-1", "1@r7:168"),
    (FinnedJellyfish, "1@r1:12 1@r2:25 1@r4:59 1@r7:189", "r8c9-1", "1@r7:169"),
    (SashimiJellyfish, "1@r1:12 1@r2:25 1@r4:59 1@r7:178", "r8c9-1", "1@r7:168"),
    (SueDeCoq, "r1c1=1234 r1c2=1234 r1c9=12 r2c1=34", "r1c5-1", "r2c1=35"),
    (SimpleColouring, "1@r1:15 1@c5:15 1@r5:25", "r2c2-1", "1@r5:258"),
    (MultiColouring, "1@r1:15 1@r5:16", "r2c6-1", "1@r5:26"),
    (XChain, "1@r1:14 1@r4:47 1@r7:27", "r2c2-1", "1@r7:28"),
    (XyChain, "r1c1=12 r1c4=23 r4c4=34 r4c7=14", "r1c7-1", "r4c7=15"),
    (ContinuousLoop, "r1c1=12 r1c5=23 3@r5:25 1@b4:15", "r1c9-2", "1@b4:156"),
    (DiscontinuousLoop, "r1c1=12 r1c5=23 3@r5:15", "r5c1-1", "3@r5:16"),
    (Aic, "r1c1=12 2@r5:15 3@c5:25 r2c2=13", "r3c3-1", "r2c2=14"),
    (GroupedContinuousLoop, "r5c1=12 2@r1:1456 r2c4=23 r5c4=13", "r5c9-1", "r5c4=14"),
    (GroupedDiscontinuousLoop, "r5c1=12 2@r1:1456 r2c4=23 3@r9:14", "r9c1-1", "3@r9:15"),
    (GroupedAic, "r5c1=12 2@r1:1456 r2c4=23 r4c4=13", "r4c2-1", "r4c4=14"),
    (AlsXz, "r1c1=12 r1c5=23 r5c1=13", "r5c5-3", "r5c1=34"),
    (AlsXyWing, "r1c1=12 r1c5=14 r1c6=34 r5c1=23", "r5c6-3", "r5c1=25"),
    (AlsChain, "r1c1=12 r1c4=23 r4c4=34 r4c7=45 r7c7=56 r7c2=67 r9c3=17", "r2c3-1", "r9c3=18"),
    (DeathBlossom, "r1c1=123 r1c4=14 r1c5=24 r2c2=34", "r2c6-4", "r2c2=35"),
    (ForcingChain, "r1c1=123 r1c4=14 r1c5=24 r2c2=34", "r2c6-4", "r2c2=35"),
    (ForcingNet, "r1c1=12 r1c2=123 r1c3=1234 r1c4=34", "r1c9-1", "r1c4=45"),
];

#[test]
fn each_pattern_fires_and_its_near_miss_does_not() {
    let (empty, mut failures) = (Grid::empty(Shape::CLASSIC), Vec::new());
    for &(technique, pattern, conclusion, spoiler) in PATTERNS {
        let found = [pattern, &spoiled(pattern, spoiler)].map(|words| fires(&empty, words, technique, conclusion));
        failures.extend((found != [true, false]).then_some((technique, found)));
    }
    assert_eq!(failures, []);
}

#[test]
fn a_rectangle_is_no_threat_where_the_swap_would_break_something() {
    let empty = Grid::empty(Shape::CLASSIC);
    let under = |text: &str| {
        fires(
            &empty.clone().with_rules(rules(text)).expect("they fit"),
            "r1c1=12 r1c4=12 r2c1=12",
            UniqueRectangle1,
            "r2c4-1",
        )
    };
    for kept in ["cage: r1c1 r2c1 r3c1", "cage 3: r1c1 r2c1", "thermo: r9c1 r9c2", "diagonal-up"] {
        assert!(under(kept), "{kept}");
    }
    for broken in
        ["cage 5: r1c1 r1c2", "cage: r2c4 r3c4", "thermo: r1c1 r1c2", "diagonal", "anti-knight", "windows", "odd: r2c4"]
    {
        assert!(!under(broken), "{broken}");
    }
    assert!(!fires(&sketch("r1c1+1"), "r1c4+2 r2c1+2", AvoidableRectangle1, "r2c4-1"), "a given cannot swap");
    assert!(
        !fires(&sketch("r2c4=13"), "r1c1=12 r1c4=12 r2c1=12", UniqueRectangle1, "r2c4-1"),
        "nor can the setter's marks"
    );
}

#[test]
fn rules_speak_in_their_own_words() {
    let first = |text: &str, technique: Technique| {
        let puzzle = Grid::empty(Shape::of_size(4).expect("4x4")).with_rules(rules(text)).expect("they fit");
        Position::new(&puzzle).steps(technique)[0].reasoning().swap_remove(0).text
    };
    assert_eq!(
        first("cage 3: r1c1 r1c2", CageCombination),
        "The cage r1c1 and r1c2 adds up to 3, which can only be 1+2, in an order that the candidates allow. \
         So remove 3 and 4 from r1c1 and r1c2."
    );
    assert_eq!(
        first("cage 6: r1c1 r1c2 r1c3", InniesOuties),
        "The digits of row 1 add up to 10. Taking away the sums there leaves the innie r1c4: r1c4 = 4. \
         So remove 1, 2 and 3 from r1c4."
    );
    assert!(first("cage 3: r1c1 r1c2", RequiredDigit).ends_with("So remove 1 from r1c3, r1c4, r2c1 and r2c2."));
    let thermo = first("thermo: r1c1 r1c2", Rule);
    assert!(
        thermo.contains("digits rise from the first cell") && thermo.ends_with("So remove 1 from r1c2; 4 from r1c1.")
    );
}

#[test]
fn pointing_reaches_as_far_as_a_rule_lets_cells_see() {
    let empty = Grid::empty(Shape::CLASSIC);
    let under = |puzzle: &Grid| fires(puzzle, "1@r4:34", Pointing, "r3c4-1");
    assert!(under(&empty.clone().with_rules(rules("anti-king")).expect("it fits")) && !under(&empty));
}

fn assert_sound(step: &Step, puzzle: &Grid, solution: &Grid) {
    let is_right = |candidate: &Candidate| solution.values()[candidate.cell()] == candidate.value();
    assert!(step.placement().iter().all(is_right) && !step.eliminations().iter().any(is_right), "{puzzle}: {step:?}");
}

/// Checks each step against the solution, and that its nudge has no cell. Gives the techniques.
fn walk(puzzle: &Grid, solution: &Grid) -> Vec<Technique> {
    let mut path = Path::player(Position::new(puzzle)).solution(solution);
    let check = |step: Step| {
        assert_sound(&step, puzzle, solution);
        let has_cell =
            |text: &str| text.as_bytes().windows(3).any(|part| matches!(part, [b'0'..=b'9', b'c', b'0'..=b'9']));
        assert!(!has_cell(&step.nudge()), "{}", step.nudge());
        let conclusion = step.scene.conclusion(&step.deduction);
        assert!(has_cell(&step.outline()) && !step.outline().contains(&conclusion), "{}", step.outline());
        assert!(step.reasoning().iter().any(|part| part.text.ends_with(&conclusion)), "{step:?}");
        step.technique()
    };
    let used = path.by_ref().map(check).collect();
    assert_eq!(path.grid().values(), solution.values(), "{puzzle}");
    used
}

fn with_solution(puzzle: Grid) -> (Grid, Grid) {
    let solution = reference().solve(&puzzle).solution.expect("a solution");
    (puzzle, solution)
}

#[test]
fn no_step_contradicts_a_classic_solution() {
    let puzzles = Dice::new(3).minimal_puzzles(600).into_iter().map(with_solution);
    let used: HashSet<Technique> = puzzles.flat_map(|(puzzle, solution)| walk(&puzzle, &solution)).collect();
    assert!(used.len() >= 45 && used.contains(&BugPlusOne) && !used.contains(&BruteForce), "{used:?}");
}

#[test]
fn no_listed_step_contradicts_the_solution() {
    let mut found = HashSet::new();
    for (puzzle, solution) in Dice::new(4).minimal_puzzles(24).into_iter().map(with_solution) {
        let mut position = Position::new(&puzzle);
        let is_easy = |step: &Step| ranks_of(step.technique()).any(|(level, _)| level <= Level::Medium);
        Path::player(position.clone()).take_while(is_easy).for_each(|step| position.apply(&step));
        let is_quick = |&technique: &Technique| !matches!(technique, DynamicChain | DynamicChainPlus | NestedChain);
        for step in Technique::ALL.iter().copied().filter(is_quick).flat_map(|technique| position.steps(technique)) {
            assert_sound(&step, &puzzle, &solution);
            found.insert(step.technique());
        }
    }
    assert!(found.len() >= 30, "{found:?}");
}

#[test]
fn no_step_contradicts_a_solution_at_other_sizes_and_in_generated_variants() {
    let kinds =
        [(4, "", 20), (6, "", 60), (8, "", 20), (12, "", 2), (7, "jigsaw", 20), (6, "killer", 40), (9, "killer", 6)];
    let more =
        ["diagonal", "windows", "disjoint", "anti-king", "anti-knight", "non-consecutive"].map(|rule| (6, rule, 15));
    for (size, rule, count) in kinds.into_iter().chain(more) {
        let mut recipe = Recipe { shape: Shape::for_regions(size).expect("a size"), ..Recipe::default() };
        match rule {
            "" => {}
            "jigsaw" => recipe.jigsaw = true,
            "killer" => recipe.killer = true,
            _ => recipe.rules.push(rule.parse().expect(rule)),
        }
        for made in Generator::new(recipe, 5, Solver::new()).expect(rule).puzzles(0..count).expect("puzzles") {
            walk(&made.puzzle, &made.solution);
        }
    }
}

#[test]
fn a_path_that_ends_early_has_the_grade_of_the_whole() {
    let recipes =
        [Recipe { jigsaw: true, ..Recipe::default() }, Recipe { rules: rules("diagonal"), ..Recipe::default() }];
    let mut levels = HashSet::new();
    for recipe in recipes {
        for made in Generator::new(recipe, 7, Solver::new()).expect("a recipe").puzzles(0..12).expect("puzzles") {
            let path = || Path::player(Position::new(&made.puzzle)).solution(&made.solution);
            let (whole, short) = (path().grade(), path().grade_by_hardest());
            assert_eq!((short.level(), short.hardest), (whole.level(), whole.hardest), "{}", made.puzzle);
            for level in [Level::Easy, Level::Medium, Level::Hard] {
                let is_filled = path().up_to_level(level).grade().status == Status::Unique;
                assert_eq!(is_filled, whole.level() <= level, "{level} {}", made.puzzle);
            }
            levels.insert(whole.level());
        }
    }
    assert!(levels.contains(&Level::Extreme) && levels.len() >= 3, "{levels:?}");
}

#[test]
fn no_step_contradicts_a_solution_under_any_rule() {
    let (mut dice, shape, mut used) = (Dice::new(6), Shape::of_size(6).expect("6x6"), HashSet::new());
    for name in Rule::names() {
        let solutions: Vec<Grid> = (0..4).map(|_| variant(&mut dice, name, shape, 0)).collect();
        for solution in solutions.iter().filter(|solution| !solution.is_broken()) {
            let dig = |puzzle: Grid, cell: usize| {
                Some(puzzle.with_cell(cell, 0))
                    .filter(|dug| Solver::new().solve(dug).status == Status::Unique)
                    .unwrap_or(puzzle)
            };
            used.extend(walk(&dice.order(36).into_iter().fold(solution.clone(), dig), solution));
        }
    }
    assert!([Rule, RequiredDigit, InniesOuties].iter().all(|technique| used.contains(technique)), "{used:?}");
}

#[test]
fn the_steps_to_the_next_digit_hold_without_those_left_out() {
    let (mut kept, mut taken) = (0, 0);
    for puzzle in Dice::new(7).minimal_puzzles(80) {
        let mut position = Position::new(&puzzle);
        while !position.grid().is_full() {
            let whole: Vec<Step> = Path::player(position.clone()).hint(true).collect();
            let (needed, mut replay) = (Path::player(position.clone()).to_next_digit(), position.clone());
            assert_eq!(needed.last().map(Step::placement), whole.last().map(Step::placement));
            // The lists of chains are long, and keep only one of those that remove the same.
            for step in &needed {
                let removes_as_much = |other: &Step| {
                    other.placement() == step.placement()
                        && step.eliminations().iter().all(|gone| other.eliminations().contains(gone))
                };
                let is_checked =
                    ranks_of(step.technique()).all(|(level, _)| level <= Level::Hard) && needed.len() < whole.len();
                assert!(
                    !is_checked || replay.steps(step.technique()).iter().any(removes_as_much),
                    "{puzzle}: {step:?}"
                );
                replay.apply(step);
            }
            (kept, taken) = (kept + needed.len(), taken + whole.len());
            whole.iter().for_each(|step| position.apply(step));
        }
    }
    assert!(kept + 100 < taken, "{kept} of {taken}");
}

#[test]
fn the_marks_of_a_step_fit_a_terminal() {
    let sparse = position(&Grid::empty(Shape::CLASSIC), "1@r1:15 1@r5:15").steps(XWing);
    let puzzles = Dice::new(8).minimal_puzzles(60);
    for step in puzzles.iter().flat_map(|puzzle| Path::player(Position::new(puzzle))).chain(sparse) {
        let mut bytes = Vec::new();
        step.write_marks(&mut bytes, Style::default());
        let drawing = String::from_utf8(bytes).expect("text");
        assert!(drawing.lines().count() <= 24 && drawing.lines().all(|line| line.len() <= 80), "{drawing}");
        assert_eq!(drawing.matches('[').count(), step.scene.puzzle.clues() + 1, "{drawing}");
    }
}

#[test]
fn a_puzzle_without_one_solution_ends_its_path_too() {
    let (mut dice, mut steps) = (Dice::new(9), 0);
    for puzzle in dice.minimal_puzzles(20) {
        let (wrong, _) = dice.typo(&puzzle);
        let mut path = Path::player(Position::new(&wrong)).up_to_rank(ranks_of(ForcingNet).next().expect("a rank"));
        steps += path.by_ref().inspect(|step| assert!(!step.reasoning().is_empty())).count();
        assert_eq!(path.status() == Status::Unique, solves(&wrong, &path.grid()), "{wrong}");
    }
    assert!(steps > 100, "{steps} steps");
}
