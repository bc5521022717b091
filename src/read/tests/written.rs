//! What is written as a puzzle reads back as that puzzle.

use super::records;
use crate::grid::rules::testing::variant;
use crate::grid::{Digits, Grid, Rule, Shape, Symbols};
use crate::read::Options;
use crate::testing::Dice;
use crate::write::Style;

const ALPHABETS: [&str; 6] = [
    "123456789ABCDEFGHIJKLMNOP",
    "123456789abcdefghijklmnop",
    "0123456789ABCDEFGHIJKLMNO",
    "ABCDEFGHIJKLMNOPQRSTUVWXY",
    "WORDPLAYSBCEFGHIJKMNQTUVZ",
    "987654321ZYWVUTSRQPONMLKJ",
];

fn any_shape(dice: &mut Dice) -> Shape {
    let most = dice.pick(&[3, 4, 12]);
    std::iter::repeat_with(|| Shape::new(1 + dice.below(most), 1 + dice.below(most))).flatten().next().expect("a shape")
}

fn in_any_symbols(dice: &mut Dice, puzzle: Grid) -> Grid {
    let alphabet = if dice.below(2) == 0 { ALPHABETS[0] } else { dice.pick(&ALPHABETS) };
    let symbols: Symbols = alphabet[..puzzle.shape().size()].parse().expect("symbols");
    puzzle.with_symbols(symbols)
}

fn any_puzzle(dice: &mut Dice) -> Grid {
    let shape = any_shape(dice);
    let (mut puzzle, cells) = (dice.regular_grid(shape), shape.cell_count());
    let clues = dice.pick(&[0, 1, 2, shape.size(), cells / 3, cells / 2, cells - 1, cells]);
    dice.order(cells)[clues..].iter().for_each(|&cell| puzzle.set(cell, 0));
    let puzzle = if clues > 0 && dice.below(4) == 0 { dice.typo(&puzzle).0 } else { puzzle };
    in_any_symbols(dice, puzzle)
}

fn line(puzzle: &Grid) -> Vec<u8> {
    let mut line = Vec::new();
    puzzle.write_puzzle_line(&mut line);
    [line, b"\n".into()].concat()
}

fn frame(puzzle: &Grid) -> Vec<u8> {
    let mut frame = Vec::new();
    puzzle.write_puzzle_frame(&mut frame, Style::default());
    frame
}

/// The texts that do not read back as these puzzles.
fn misread(texts: impl IntoIterator<Item = (Vec<u8>, Vec<Grid>)>) -> Vec<String> {
    let spell = |puzzle: &Grid| format!("{} {} {puzzle}", puzzle.shape(), puzzle.symbols());
    let fault = |(text, puzzles): (Vec<u8>, Vec<Grid>)| {
        let read = records(&text, Options::default()).into_iter().flatten();
        let read: Vec<String> = read
            .map(|record| {
                record.puzzle().map_or_else(|| format!("{:?}", record.error().map(|error| error.reason())), spell)
            })
            .collect();
        (read != puzzles.iter().map(spell).collect::<Vec<String>>())
            .then(|| format!("{}\n{read:?}", String::from_utf8_lossy(&text)))
    };
    texts.into_iter().filter_map(fault).collect()
}

fn assert_none(faults: &[String]) {
    let mut faults = faults.to_vec();
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} are misread, such as\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n\n")
    );
}

#[test]
fn a_line_reads_back_at_every_size_in_any_symbols() {
    let mut dice = Dice::new(1);
    assert_none(&misread((0..3000).map(|_| any_puzzle(&mut dice)).map(|puzzle| (line(&puzzle), vec![puzzle]))));
}

#[test]
fn so_does_a_frame() {
    let mut dice = Dice::new(2);
    assert_none(&misread((0..2000).map(|_| any_puzzle(&mut dice)).map(|puzzle| (frame(&puzzle), vec![puzzle]))));
}

#[test]
fn so_do_pencil_marks_on_a_line() {
    let mut dice = Dice::new(3);
    let mut marked = || {
        let puzzle = any_puzzle(&mut dice);
        let (size, cells) = (puzzle.shape().size(), puzzle.values().len());
        puzzle.with_marks((0..cells).map(|_| Digits::up_to(size) - Digits::of(1 + dice.below(size) as u8)).collect())
    };
    assert_none(&misread((0..300).map(|_| marked()).map(|puzzle| (line(&puzzle), vec![puzzle]))));
}

#[test]
fn so_do_variants() {
    let (mut dice, mut texts) = (Dice::new(4), Vec::new());
    for name in Rule::names().collect::<Vec<&str>>().repeat(10) {
        let shape = any_shape(&mut dice);
        let blanks = dice.pick(&[shape.cell_count(), shape.cell_count() / 2]);
        let puzzle = variant(&mut dice, name, shape, blanks);
        let mut rules = puzzle.rules().to_vec();
        rules.dedup();
        let puzzle = in_any_symbols(&mut dice, puzzle.with_rules(rules).expect("they fit"));
        // A jigsaw has no boxes to keep.
        if puzzle.has_boxes() || shape.is_usual() {
            texts.extend([line(&puzzle), frame(&puzzle)].map(|text| (text, vec![puzzle.clone()])));
        }
    }
    assert_none(&misread(texts));
}

#[test]
fn a_line_that_states_its_boxes_says_nothing_of_the_next() {
    let mut dice = Dice::new(5);
    let [tall, wide] = [(3, 2), (2, 3)]
        .map(|(height, width)| dice.regular_grid(Shape::new(height, width).expect("a shape")).with_cell(0, 0));
    let puzzles = vec![tall.clone(), wide, tall];
    assert_none(&misread([(puzzles.iter().flat_map(line).collect(), puzzles)]));
}
