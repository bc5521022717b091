use super::classic_sets::{ALL, Set};
use super::deduction::*;
use super::scale::*;
use super::testing::{concludes, sketch, spoiled};
use super::*;
use crate::grid::{Deadline, Digits, Grid};
use crate::testing::{Dice, grid, reference};

fn board(restrictions: &str) -> RatingBoard {
    RatingBoard::new(&sketch(restrictions)).expect("9x9")
}

/// The step of the rung that has `technique`, if it is that technique.
fn find(board: &RatingBoard, technique: Technique) -> Option<Deduction> {
    let rungs = LADDER
        .iter()
        .filter(|(lowest, _)| *lowest <= technique.lowest_rating().0 && technique.lowest_rating().0 < lowest + 7);
    let steps = rungs.filter_map(|(_, find)| find(board, Deadline::NEVER));
    singles::last_cell(board)
        .into_iter()
        .chain(singles::first_hidden(board))
        .chain(steps)
        .find(|step| step.technique == technique)
}

/// Technique, pattern, one conclusion, and the word that spoils the pattern in place of its last.
const PATTERNS: &[(Technique, &str, &str, &str)] = &[
    (Technique::LastCell, "r1c1+1 r1c2+2 r1c3+3 r1c4+4 r1c5+5 r1c6+6 r1c7+7 r1c8+8", "r1c9=9", "r1c8=8"),
    (Technique::HiddenSingle, "4@b1:5", "r2c2=4", "4@b1:59"),
    (Technique::NakedSingle, "r3c4=7", "r3c4=7", "r3c4=78"),
    (Technique::DirectPointing, "1@b2:19 1@b1:12", "r3c6=1", "1@b1:15"),
    (Technique::DirectClaiming, "1@b2:7 1@r2:19 1@r1:12", "r2c9=1", "1@r1:15"),
    (Technique::DirectHiddenPair, "3@r1:19 1@r1:15 2@r1:15", "r1c9=3", "2@r1:158"),
    (Technique::DirectHiddenTriple, "4@r1:19 1@r1:147 2@r1:147 3@r1:147", "r1c9=4", "3@r1:1478"),
    (Technique::Pointing, "5@b1:12", "r1c9-5", "5@b1:15"),
    (Technique::Claiming, "5@r1:12", "r3c3-5", "5@r1:14"),
    (Technique::NakedPair, "r1c1=12 r1c5=12", "r1c9-2", "r1c5=13"),
    (Technique::NakedTriple, "r1c1=12 r1c5=23 r1c9=13", "r1c2-3", "r1c9=14"),
    (Technique::NakedQuad, "r1c1=12 r1c4=23 r1c7=34 r1c9=14", "r1c2-4", "r1c9=15"),
    (Technique::HiddenPair, "1@r1:15 2@r1:15", "r1c5-9", "2@r1:16"),
    (Technique::HiddenTriple, "1@r1:15 2@r1:59 3@r1:19", "r1c5-9", "3@r1:18"),
    (Technique::HiddenQuad, "1@r1:14 2@r1:47 3@r1:79 4@r1:19", "r1c4-9", "4@r1:18"),
    (Technique::XWing, "1@r1:15 1@r5:15", "r9c5-1", "1@r5:16"),
    (Technique::Swordfish, "1@r1:15 1@r5:59 1@r9:19", "r2c5-1", "1@r9:18"),
    (Technique::Jellyfish, "1@r1:14 1@r4:47 1@r7:79 1@r9:19", "r2c4-1", "1@r9:18"),
    (Technique::XyWing, "r1c1=12 r1c5=13 r5c1=23", "r5c5-3", "r5c1=24"),
    (Technique::XyzWing, "r1c1=123 r1c5=13 r2c2=23", "r1c2-3", "r5c1=23"),
    (Technique::UniqueRectangle, "r1c1=12 r1c4=12 r2c1=12", "r2c4-1", "r5c1=12"),
    (Technique::UniqueRectangle, "r1c1=12 r2c1=12 r1c4=123 r2c4=123", "r9c4-3", "r2c4=1234"),
    (Technique::UniqueRectangle, "r1c1=12 r2c1=12 r1c4=123 r2c4=124 r9c4=34", "r5c4-4", "r9c4=35"),
    (Technique::UniqueRectangle, "r1c1=12 r2c1=12 1@c4:12", "r1c4-2", "1@c4:129"),
    (Technique::UniqueLoop, "r2c1=39 r1c7=39 r3c4=39 r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12", "r3c1-2", "r4c7=12"),
    (Technique::AlignedPairExclusion, "r1c1=12 r1c2=34 r1c5=13 r1c9=14", "r1c1-1", "r1c9=15"),
    (Technique::AlignedTripletExclusion, "r1c1=12 r1c2=34 r1c3=56 r1c4=135 r1c5=136 r1c7=14", "r1c1-1", "r1c7=18"),
    (Technique::XCycle, "1@r1:15 1@r5:15", "r9c5-1", "1@r5:156"),
    (Technique::YCycle, "r1c1=12 r1c5=23 r5c5=34 r5c1=14", "r1c9-2", "r5c1=15"),
    (Technique::MixedCycle, "r1c1=12 r1c5=23 3@r5:25 1@b4:15", "r1c9-2", "1@b4:156"),
    (Technique::Skyscraper, "1@r1:15 1@r5:16", "r2c6-1", "1@r5:19"),
    (Technique::TwoStringKite, "1@r1:27 1@c1:27", "r7c7-1", "1@c1:47"),
    (Technique::XChain, "1@r1:14 1@r4:47 1@r7:27", "r2c2-1", "1@r7:28"),
    (Technique::WWing, "r1c1=12 r5c5=12 2@r9:15", "r1c5-1", "2@r9:16"),
    (Technique::XyChain, "r1c1=12 r1c4=23 r4c4=34 r4c7=14", "r1c7-1", "r4c7=15"),
];

#[test]
fn each_pattern_fires_and_its_near_miss_does_not() {
    let mut failures = Vec::new();
    for &(technique, pattern, conclusion, spoiler) in PATTERNS {
        let found = [pattern, &spoiled(pattern, spoiler)]
            .map(|restrictions| find(&board(restrictions), technique).is_some_and(|step| concludes(&step, conclusion)));
        failures.extend((found != [true, false]).then_some((technique, found)));
    }
    assert_eq!(failures, []);
}

/// The techniques that need a whole puzzle around them.
const PUZZLES: &[(Technique, &str)] = &[
    (Technique::Bug, ".25.9..6.8......9..1......7.3..........1..736...76..8..7..59.....6...4..2....13.."),
    (Technique::ForcingChain, ".684..9.3...62..1......35.........925.69..18.2...31....7.1....9...2......54.8...."),
    (Technique::Nishio, "8.......7.7...693.2..71...6..8..4..294....6..........5...2..579.1.68.......3.5..."),
    (Technique::MultipleChain, "8...1....6..4.7...7.....2.1.......1...7..46.9.695....8.....1.2....95.....4...3.5."),
    (Technique::DynamicChain, "..1.6.5.2....8...6...7...91.74....1.1...3....6.81..9..5.96....8...2..4......57..."),
    (Technique::DynamicChainPlus, "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
    (Technique::NestedChain, "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
];

#[test]
fn every_technique_has_a_test() {
    let tested = || PATTERNS.iter().map(|case| case.0).chain(PUZZLES.iter().map(|case| case.0));
    assert!(
        Technique::ALL
            .iter()
            .filter(|technique| technique.is_on_scale())
            .all(|technique| tested().any(|each| each == *technique))
    );
}

/// Follows a puzzle's path while `go_on` says so, and checks each step against the solution.
fn walk(puzzle: &Grid, mut go_on: impl FnMut(&Deduction) -> bool) {
    let solution = reference().solve(puzzle).solution.expect("a solution");
    let is_right = |candidate: &Candidate| solution.values()[candidate.cell()] == candidate.value();
    let mut board = RatingBoard::new(puzzle).expect("9x9");
    while !board.is_full() {
        let step = next_step(&board, Rating(u8::MAX), Deadline::NEVER).expect("a step");
        assert!(step.placement.iter().all(is_right) && !step.eliminations.iter().any(is_right), "{puzzle}: {step:?}");
        if !go_on(&step) {
            return;
        }
        board.apply(&step);
    }
}

#[test]
fn each_whole_puzzle_technique_fires_on_its_puzzle() {
    for &(technique, puzzle) in PUZZLES {
        let mut fired = false;
        walk(&grid(puzzle), |step| {
            fired |= step.technique == technique;
            !fired
        });
        assert!(fired, "{technique:?}");
    }
}

#[test]
fn none_of_those_fires_where_every_candidate_is_in_some_solution() {
    let mut dice = Dice::new(1);
    for _ in 0..4 {
        let (puzzle, mut marks) = (dice.thinned(30), vec![Digits::NONE; 81]);
        reference().list(&puzzle, u64::MAX, |solution| {
            (0..81).for_each(|cell| marks[cell] = marks[cell] | Digits::of(solution.values()[cell]))
        });
        let settled: Vec<u8> = marks.iter().map(|&digits| if digits.len() == 1 { digits.sum() } else { 0 }).collect();
        let board = RatingBoard::new(&puzzle.with_values(&settled).with_marks(marks)).expect("9x9");
        assert!(
            !board.is_full() && PUZZLES.iter().all(|&(technique, _)| find(&board, technique).is_none()),
            "{puzzle}"
        );
    }
}

#[test]
fn no_step_contradicts_the_solution() {
    let mut used = std::collections::HashSet::new();
    for puzzle in Dice::new(2).minimal_puzzles(600) {
        walk(&puzzle, |step| {
            used.insert(step.technique.name());
            true
        });
    }
    assert!(used.len() >= 28, "only {used:?} were tried");
}

#[test]
fn the_sieve_finds_the_houses_that_a_plain_scan_does() {
    let mut dice = Dice::new(9);
    for clues in (20..50).cycle().take(300) {
        let board = RatingBoard::new(&dice.thinned(clues)).expect("9x9");
        let houses_where =
            |wanted: &dyn Fn(usize) -> bool| (0..27).map(|house| u32::from(wanted(house)) << house).sum::<u32>();
        for count in 2..=4 {
            let has_hidden_set = |house: usize| {
                let places = board.marks.places[house];
                let sets = bits::locked(9, |digit| places[digit].into(), count);
                sets.iter()
                    .any(|&(digits, cells)| classic_sets::union(&places, ALL & !digits as Set) & cells as Set != 0)
            };
            assert_eq!(sieve::with_locked_sets(&board.slices, count, !0), houses_where(&has_hidden_set));
        }
        let eliminates = |base: usize, cover: usize, holders: classic_sets::ClassicCells| {
            let [base, cover] = [base, cover].map(|house| classic_sets::HOUSES[house]);
            (base & cover).count_ones() == 3
                && holders & base != 0
                && holders & base & !cover == 0
                && holders & cover & !base != 0
        };
        let has_locked =
            |base: usize| (0..27).any(|cover| board.holders.iter().any(|&holders| eliminates(base, cover, holders)));
        let found = sieve::with_locked_candidates(&board.slices);
        assert_eq!(found, houses_where(&has_locked));
    }
}

/// Puzzles of our own, one for each rating.
#[test]
fn each_rating_is_given_to_its_puzzle() {
    let pins: Vec<(&str, &str)> =
        include_str!("../../tests/cases/ratings.txt").lines().filter_map(|line| line.split_once(' ')).collect();
    assert!(pins.len() >= 58);
    for (puzzle, rating) in pins {
        assert_eq!(Path::new(&grid(puzzle)).expect("9x9").grade().rating.to_string(), rating, "{puzzle}");
    }
}

/// Above 9.8 a whole path is slow, so these are puzzles in pencil marks whose first step has the rating.
#[test]
fn each_higher_rating_is_given_to_its_step() {
    let mut ratings = Vec::new();
    for (puzzle, rating) in
        include_str!("../../tests/cases/first_steps.txt").lines().filter_map(|line| line.split_once(' '))
    {
        let step = Path::new(&grid(puzzle)).and_then(|mut path| path.next()).expect("a step");
        assert_eq!(step.rating().to_string(), rating, "{puzzle}");
        ratings.push(step.rating());
    }
    assert_eq!(ratings, Vec::from_iter((99..=119).map(technique::Rating)));
}

#[test]
fn a_chain_of_the_scale_names_its_parts_and_has_a_notation() {
    let (board, puzzle) = (board("1@r1:15 1@r5:16"), Grid::empty(crate::Shape::CLASSIC));
    let scene = scene::Scene {
        terrain: terrain::Terrain::of(&puzzle),
        puzzle,
        values: vec![0; 81],
        marks: board.marks.digits.map(u32::from).into(),
    };
    let step = Step { deduction: find(&board, Technique::Skyscraper).expect("a skyscraper"), scene };
    assert!(step.reasoning()[0].text.contains("The base, r1c1 and r5c1,"), "{:?}", step.reasoning());
    assert_eq!(step.eureka().as_deref(), Some("(1)r1c5 = (1)r1c1 - (1)r5c1 = (1)r5c6 => r2c6<>1"));
}
