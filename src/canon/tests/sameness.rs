use std::collections::HashMap;

use super::thinned;
use crate::canon::{Fingerprinter, Minlexer, Transform, labelling};
use crate::grid::rules::testing::{rules, variant};
use crate::grid::{Digits, Grid, Rule, Shape};
use crate::testing::{Dice, grid, reference};

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|height| (2..=12).filter_map(move |width| Shape::new(height, width)))
}

fn shuffled(puzzle: &Grid, seed: u64) -> Grid {
    Transform::random(puzzle, seed, 1, 1).apply(puzzle).expect("it was drawn for this puzzle")
}

#[test]
fn a_shuffle_is_the_same_at_every_size_and_one_more_clue_is_not() {
    let (mut dice, mut hashes) = (Dice::new(1), Fingerprinter::new());
    for shape in shapes() {
        let cells = shape.cell_count();
        for clues in [0, 1, 3, shape.size(), cells / 2, cells - 1, cells] {
            let plain = thinned(&mut dice, shape, clues);
            let marks = (0..cells).map(|_| Digits::up_to(shape.size()) - Digits::of(1 + dice.below(3) as u8)).collect();
            let clashing = (clues > 0).then(|| dice.typo(&plain).0);
            for puzzle in [plain.clone().with_marks(marks), plain].into_iter().chain(clashing) {
                let hash = hashes.of(&puzzle);
                assert_eq!(hashes.of(&shuffled(&puzzle, clues as u64)), hash, "{shape}: {puzzle}");
                let fewer = puzzle.givens().next().map(|cell| puzzle.with_cell(cell, 0));
                assert!(fewer.is_none_or(|fewer| hashes.of(&fewer) != hash), "{shape}: {puzzle}");
            }
        }
    }
}

#[test]
fn labelling_parts_small_grids_just_as_the_minlex_form_does() {
    let (mut dice, mut minlexer, mut repeats) = (Dice::new(2), Minlexer::new(), 0);
    let (mut by_form, mut by_hash) = (HashMap::new(), HashMap::new());
    let mut full_grids = Vec::new();
    reference().list(&grid(&format!("123456{}", ".".repeat(30))), 3000, |own| full_grids.push(own.clone()));
    let sparse =
        (0..3000).map(|trial| thinned(&mut dice, Shape::of_size([4, 6, 9][trial % 3]).expect("a size"), trial % 7));
    for puzzle in sparse.chain(full_grids) {
        let (form, hash) = (minlexer.form(&puzzle).expect("it has one").grid, labelling::hash(&puzzle));
        repeats += usize::from(by_form.contains_key(&form));
        assert_eq!(*by_form.entry(form.clone()).or_insert(hash), hash, "{puzzle}");
        assert_eq!(*by_hash.entry(hash).or_insert(form.clone()), form, "{puzzle}");
    }
    assert!(repeats > 1000 && by_form.len() > 300, "{repeats} {}", by_form.len());
}

#[test]
fn a_shuffle_is_the_same_under_every_rule_and_the_same_have_as_many_solutions() {
    let (mut dice, mut hashes, mut counts) = (Dice::new(3), Fingerprinter::new(), HashMap::new());
    for (name, seed) in Rule::names().collect::<Vec<&str>>().repeat(12).into_iter().zip(0..) {
        let (size, blanks) = dice.pick(&[(4, 16), (4, 15), (6, 20), (9, 40), (16, 100)]);
        let puzzle = variant(&mut dice, name, Shape::of_size(size).expect("a size"), blanks);
        let hash = hashes.of(&puzzle);
        assert_eq!(hashes.of(&shuffled(&puzzle, seed)), hash, "{puzzle}");
        let count = (size == 4).then(|| reference().count(&puzzle, 1000).solutions);
        assert_eq!(*counts.entry(hash).or_insert(count), count, "{puzzle}");
    }
}

#[test]
fn rules_are_compared_by_what_they_ask() {
    let hash = |text: &str| {
        Fingerprinter::new().of(&grid(&format!("1{}", ".".repeat(80))).with_rules(rules(text)).expect(text))
    };
    for (one, other, is_same) in [
        ("cage 9: r1c2 r1c3; diagonal", "diagonal; cage 9: r3c1 r2c1", true),
        ("renban: r1c2 r1c3 r2c3; odd: r5c5 r6c6", "odd: r6c6; odd: r5c5; renban: r2c3 r1c3 r1c2", true),
        ("between: r1c2 r1c3 r1c4", "between: r1c4 r1c3 r1c2", true),
        ("cage 9: r1c2 r1c3", "cage 8: r1c2 r1c3", false),
        ("thermo: r1c2 r1c3", "thermo: r1c3 r1c2", false),
        ("x-sum 9: r2", "x-sum 9: r2 right", false),
        ("x-sum 9: r2", "skyscraper 9: r2", false),
        ("diagonal-down", "diagonal-up", false),
        ("anti-king", "anti-knight", false),
    ] {
        assert_eq!(hash(one) == hash(other), is_same, "{one} and {other}");
    }
}
