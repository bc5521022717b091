//! Seeded rules and variants for tests, made without the fast engine.

use super::kind::{Numbers, Takes};
use super::kinds;
use super::rule::{Edge, Place, Rule};
use crate::grid::{Grid, Shape};
use crate::testing::{Dice, reference};

/// For the search of a grid that keeps some rule.
const MOST_CALLS: u64 = 300_000;

pub fn rules(text: &str) -> Vec<Rule> {
    text.split(';').map(|rule| rule.parse().expect("a test rule is readable")).collect()
}

/// Any rule of that name, which may be hard or impossible to keep.
fn any_rule(dice: &mut Dice, name: &str, full: &Grid) -> Option<Rule> {
    let (kind, size) = (kinds::named(name)?, full.shape().size());
    let length = 1 + dice.below(size + 1);
    let place = match kind.takes {
        Takes::Nothing => Place::Grid,
        Takes::Line | Takes::ComparedLine => {
            Place::Line(dice.pick(&[Edge::Left, Edge::Right, Edge::Top, Edge::Bottom]), 1 + dice.below(size))
        }
        Takes::Map => Place::Map(jigsaw(dice, full)),
        Takes::Two => Place::Cells(walk(dice, size, 2)),
        Takes::Pointers => Place::Cells(walk(dice, size, 1 + length % 2)),
        _ => Place::Cells(walk(dice, size, length)),
    };
    let cells = if let Place::Cells(cells) = &place { cells.len() } else { 0 };
    let numbers: Vec<usize> = match kind.numbers {
        Numbers::List if dice.below(2) == 0 => vec![1 + dice.below(size)],
        Numbers::List => vec![dice.below(4), 1 + dice.below(size)],
        // Negative ones wrap round, and stay negative when they are narrowed.
        Numbers::Signed => {
            (0..=cells).map(|index| dice.below(if index == 0 { 4 * size } else { 6 }).wrapping_sub(2)).collect()
        }
        Numbers::Groups => {
            let (groups, shift) = (2 + dice.below(2), dice.below(size));
            (0..size)
                .map(|digit| if digit == shift && dice.below(4) == 0 { 0 } else { 1 + (digit + shift) % groups })
                .collect()
        }
        Numbers::None => Vec::new(),
        Numbers::Setting | Numbers::TotalOrNone if dice.below(4) == 0 => Vec::new(),
        Numbers::Setting => vec![1 + dice.below(3)],
        Numbers::Total | Numbers::TotalOrNone => vec![dice.below(size * (size + 1) / 2 + 1)],
        Numbers::Digits => (0..=dice.below(3)).map(|_| 1 + dice.below(size)).collect(),
    };
    Rule::new(name, &numbers.into_iter().map(|number| number as u32).collect::<Vec<u32>>(), place).ok()
}

/// Steps of a king, which may come back to a cell.
fn walk(dice: &mut Dice, size: usize, length: usize) -> Vec<(usize, usize)> {
    let (mut row, mut column) = (dice.below(size), dice.below(size));
    let step = |_| {
        (row, column) = ((row + size - 1 + dice.below(3)) % size, (column + size - 1 + dice.below(3)) % size);
        (row + 1, column + 1)
    };
    (0..length).map(step).collect()
}

/// The boxes, after some cells with the same digit have changed places. One may be missing.
fn jigsaw(dice: &mut Dice, full: &Grid) -> Vec<char> {
    let (size, values) = (full.shape().size(), full.values());
    let mut map: Vec<usize> = (0..values.len()).filter_map(|cell| full.region(cell)).collect();
    for _ in 0..size * size {
        let (one, other) = (dice.below(values.len()), dice.below(values.len()));
        map.swap(one, if values[one] == values[other] { other } else { one });
    }
    let missing = dice.below(3 * size);
    map.into_iter().map(|region| if region == missing { '.' } else { char::from(b'a' + region as u8) }).collect()
}

/// A rule that the full grid keeps, if one turns up.
pub fn kept_rule(dice: &mut Dice, name: &str, full: &Grid) -> Option<Rule> {
    let is_kept = |rule: &Rule| full.clone().with_rules([rule.clone()]).is_ok_and(|grid| !grid.is_broken());
    (0..300).filter_map(|_| any_rule(dice, name, full)).find(is_kept)
}

/// A puzzle with up to `blanks` empty cells, some rules of that name and one of any. Most have a solution.
pub fn variant(dice: &mut Dice, name: &str, shape: Shape, blanks: usize) -> Grid {
    let mut full = dice.regular_grid(shape);
    let names: Vec<&str> = Rule::names().collect();
    let mut own: Vec<Rule> = (0..=dice.below(3)).filter_map(|_| kept_rule(dice, name, &full)).collect();
    own.truncate(if own.iter().any(|rule| matches!(rule.place(), Place::Grid | Place::Map(_))) { 1 } else { 3 });
    if own.is_empty() || dice.below(5) == 0 {
        own = (0..300).filter_map(|_| any_rule(dice, name, &full)).take(1).collect();
        // Few grids keep a whole-grid rule, so look for one that does.
        let start = Grid::empty(shape).with_cell(dice.below(shape.size()), full.values()[0]).with_rules(own.clone());
        let found = start
            .ok()
            .filter(|_| shape.size() <= 6)
            .and_then(|start| reference().first(true).within(MOST_CALLS).solve(&start).solution);
        full = found.unwrap_or(full);
    }
    let other = dice.pick(&names);
    own.extend(kept_rule(dice, other, &full).filter(|_| other != name));
    dice.order(shape.cell_count()).into_iter().take(blanks).for_each(|cell| full.set(cell, 0));
    full.clone().with_rules(own).unwrap_or(full)
}
