use super::distinct;
use super::rule::Rule;
use super::sums::Sums;
use super::testing::{rules, variant};
use crate::grid::{Digits, Grid, Shape, Status};
use crate::solve::Solver;
use crate::testing::{Dice, grid, reference};

/// 534 678 912
/// 672 195 348
/// 198 342 567
/// 859 761 423
/// 426 853 791
/// 713 924 856
/// 961 537 284
/// 287 419 635
/// 345 286 179
const FULL: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Worked by hand on [`FULL`]: a rule that it keeps, and one like it that it breaks.
const EXAMPLES: &[(&str, &str)] = &[
    ("house: r1c1 r2c2 r3c3", "house: r1c1 r5c5"),
    ("cage 14: r1c1 r1c2 r2c1", "cage 10: r1c1 r5c5"),
    ("sum 10: r1c1 r5c5", "sum 15: r1c1 r1c2 r2c1"),
    ("thermo: r1c2 r1c3 r1c4", "thermo: r1c2 r1c1 r5c5"),
    ("slow-thermo: r1c2 r1c1 r5c5", "slow-thermo: r1c1 r1c2"),
    ("arrow: r1c5 r1c3 r1c2", "arrow: r1c3 r1c2 r1c5"),
    ("arrow 2: r1c8 r1c9 r2c9 r2c8", "arrow 2: r1c9 r1c8 r2c9 r2c8"),
    ("double-arrow: r1c1 r1c2 r1c3 r2c3", "double-arrow: r1c2 r1c1 r1c3 r2c3"),
    ("white: r1c2 r1c3", "white: r1c1 r1c2"),
    ("white 2: r1c1 r1c2", "white 2: r1c2 r1c3"),
    ("black: r2c8 r2c9", "black 3: r2c8 r2c9"),
    ("odd: r1c1", "odd: r1c3"),
    ("even: r1c3", "even: r1c1"),
    ("candidates 4 5: r1c1", "candidates 4 6: r1c1"),
    ("minimum: r1c2", "minimum: r1c3"),
    ("maximum: r2c5", "maximum: r2c2"),
    ("quadruple 3 7: r1c1 r1c2 r2c1 r2c2", "quadruple 3 3: r1c1 r1c2 r2c1 r2c2"),
    ("clone: r1c1 r1c2 r5c5 r5c6", "clone: r1c1 r1c2 r5c6 r5c5"),
    ("renban: r1c1 r1c2 r1c3", "renban: r1c2 r1c3 r1c4"),
    ("whisper: r2c4 r2c5 r3c5", "whisper: r2c4 r2c5 r2c6"),
    ("palindrome: r1c1 r3c3 r5c5", "palindrome: r1c1 r5c5 r3c3"),
    ("between: r1c2 r1c3 r1c4", "between: r1c1 r1c2 r1c3"),
    ("region-sum: r1c3 r2c3 r1c4", "region-sum: r1c3 r2c3 r2c4"),
    ("entropic: r1c2 r1c1 r2c2 r2c3", "entropic: r1c1 r1c2 r1c3"),
    ("modular: r1c1 r1c2 r1c3 r2c3", "modular: r1c1 r1c2 r1c3 r1c4"),
    ("nabner: r1c1 r1c2 r2c2", "nabner: r1c1 r1c2 r2c1"),
    ("zipper: r1c2 r1c5 r1c3", "zipper: r1c2 r1c4 r1c3"),
    ("sandwich 0: r1", "sandwich 0: c1"),
    ("x-sum 25: r1", "x-sum 25: r1 right"),
    ("skyscraper 5: r1", "skyscraper 5: r1 right"),
    // The 9 at r1c7 has a 1 at r9c7; the 9 at r4c3 a 3 at r4c9; the 9 at r3c2 an 8 at r3c3.
    ("row-indexer: r1c7", "row-indexer: r1c1"),
    ("column-indexer: r4c3", "column-indexer: r1c1"),
    ("box-indexer: r3c2", "box-indexer: r1c2"),
    ("not-white 1: r1c1 r1c2", "not-white 2: r1c1 r1c2"),
    ("not-black 3: r2c8 r2c9", "not-black 2: r2c8 r2c9"),
    ("not-sum 10: r1c1 r1c2", "not-sum 8: r1c1 r1c2"),
    ("weighted-sum 7 2 -1: r1c1 r1c2", "weighted-sum 7 -1 2: r1c1 r1c2"),
    ("equal-sum 2 1: r1c1 r1c2 r1c6", "equal-sum 1 2: r1c1 r1c2 r1c6"),
    ("same-values 2: r1c1 r1c2 r5c6 r5c5", "same-values 2: r1c1 r5c5 r1c2 r5c6"),
    ("look-and-say 2 5 0 9: r1c1 r1c2 r5c5", "look-and-say 1 5: r1c1 r1c2 r5c5"),
    ("counting-circles: r1c8 r1c9 r2c3", "counting-circles: r1c8 r1c9"),
    ("count-distinct: r2c3 r1c1 r5c5 r1c2", "count-distinct: r1c2 r1c1 r5c5 r1c3"),
    ("rellik 10: r1c1 r1c2 r1c3", "rellik 9: r1c1 r1c2 r1c3"),
    ("equality-cage: r1c2 r1c4", "equality-cage: r1c3 r1c4"),
    ("lunchbox 10: r1c1 r1c2 r1c3 r1c4 r1c5", "lunchbox 13: r1c1 r1c2 r1c3 r1c4 r1c5"),
    ("group-line 1 2 1 2 1 2 1 2 1: r1c4 r1c5 r1c6 r1c7", "group-line 1 2 1 2 1 2 1 2 1: r1c1 r1c2 r1c3"),
    ("sum-line 10: r1c3 r1c4 r2c4 r2c5", "sum-line 10: r1c4 r2c4 r2c5 r1c3"),
    ("sum-loop 10: r1c4 r2c4 r2c5 r1c3", "sum-loop 10: r1c4 r2c4 r1c3 r2c5"),
    ("sequence-line: r1c4 r1c5 r1c6 r1c7", "sequence-line: r1c3 r1c4 r1c5"),
    ("lockout: r1c2 r1c6 r1c5", "lockout: r1c2 r1c3 r1c5"),
    ("value-indexing: r1c1 r2c3 r1c2 r5c5", "value-indexing: r1c1 r2c3 r5c5 r1c2"),
    ("numbered-room 7: r1", "numbered-room 7: r1 right"),
    ("hidden-skyscraper 3: r1", "hidden-skyscraper 3: r1 right"),
    // The lines that start with a 1 are 146, 197 and 198 from the top, right and left, and 162 from the bottom.
    ("full-rank 4: r3", "full-rank 3: r3"),
    ("tied-rank 4: r3", "tied-rank 1: r3"),
];

/// What both engines make of the grid under a rule, as it stands and with the rule's own cells emptied.
fn status(text: &str) -> Status {
    let full = grid(FULL).with_rules(rules(text)).unwrap();
    let emptied = full.cells_of_rule(0).iter().fold(full.clone(), |grid, &cell| grid.with_cell(cell, 0));
    let statuses = [Solver::new().check_all([&full, &emptied]), reference().check_all([&full, &emptied])].concat();
    assert!(statuses.iter().all(|&status| status == statuses[0]), "{text}: {statuses:?}");
    assert_eq!(full.breaches().count(), usize::from(statuses[0] == Status::Unsolvable), "{text}");
    statuses[0]
}

#[test]
fn worked_examples_are_kept_and_broken() {
    for (kept, broken) in EXAMPLES.iter() {
        assert_eq!((status(kept), status(broken)), (Status::Unique, Status::Unsolvable), "{kept}");
    }
}

#[test]
fn an_indexer_places_the_number_that_it_points_at() {
    // A 2 in the third cell of a house puts a 3 in its second.
    for (rule, pointer, target) in
        [("row-indexer: r3c1", 8, 4), ("column-indexer: r1c3", 2, 1), ("box-indexer: r2c1", 4, 1)]
    {
        let puzzle = Grid::empty(Shape::of_size(4).unwrap()).with_cell(pointer, 2).with_rules(rules(rule)).unwrap();
        for solver in [Solver::new(), reference()] {
            let count = solver.list(&puzzle, 1000, |solution| assert_eq!(solution.values()[target], 3, "{rule}"));
            assert_eq!(count.solutions, 288 / 4 / 3, "{rule}");
        }
    }
}

/// Every way to give the cells different digits.
fn fillings(cells: &[Digits]) -> Vec<Vec<u8>> {
    let extended = |ways: Vec<Vec<u8>>, &digits: &Digits| {
        let longer = |way: Vec<u8>| {
            let free: Vec<u8> = digits.filter(|digit| !way.contains(digit)).collect();
            free.into_iter().map(move |digit| [&way[..], &[digit]].concat())
        };
        ways.into_iter().flat_map(longer).collect()
    };
    cells.iter().fold(vec![Vec::new()], extended)
}

#[test]
fn pruning_a_sum_of_large_digits_loses_no_way_to_make_it() {
    let (mut dice, mut pruned) = (Dice::new(2), 0);
    for _ in 0..400 {
        let cells: Vec<Digits> =
            (0..=dice.below(8)).map(|_| (0..=dice.below(4)).map(|_| 1 + dice.below(14) as u8).collect()).collect();
        let total = |way: &Vec<u8>| way.iter().map(|&digit| i32::from(digit)).sum::<i32>();
        let mut ways = fillings(&cells);
        let Some(wanted) = ways.iter().map(total).min().map(|least| least + dice.below(4) as i32) else { continue };
        ways.retain(|way| total(way) == wanted);
        for prune in [distinct::prune, distinct::prune_by_bounds] {
            let mut left = cells.clone();
            let needed = prune(&mut left, Sums::just(wanted));
            for way in &ways {
                assert!(
                    needed.is_some_and(|mut needed| needed.all(|digit| way.contains(&digit))),
                    "{cells:?} {wanted}"
                );
                assert!(way.iter().zip(&left).all(|(&digit, left)| left.has(digit)), "{cells:?} {wanted}");
            }
            pruned += usize::from(left != cells);
        }
    }
    assert!(pruned > 300, "{pruned}");
}

#[test]
fn a_rule_reads_back_from_its_text() {
    let mut dice = Dice::new(1);
    for name in Rule::names() {
        let puzzle = variant(&mut dice, name, Shape::of_size(9).unwrap(), 0);
        assert!(puzzle.rules().iter().any(|rule| rule.name() == name));
        puzzle.rules().iter().for_each(|rule| assert_eq!(rule.to_string().parse().as_ref(), Ok(rule)));
    }
}

#[test]
fn a_breach_has_just_the_givens_that_break_the_rule() {
    let puzzle = grid(FULL).with_rules(rules("odd: r1c1; thermo: r1c2 r1c3 r1c1 r2c3; cage 2: r1c1 r1c2")).unwrap();
    let breaches: Vec<(usize, usize)> = puzzle.breaches().map(|breach| (breach.rule, breach.cells.len())).collect();
    assert_eq!(breaches, [(1, 1), (2, 0)]);
}
