//! One rule as the clues of f-puzzles.

use serde_json::{Value, json};

use crate::grid::fpuzzles::{ClueForm, DIRECTIONS, KEYS, NEGATIVES, RuleKey, XV, diagonal_from};
use crate::grid::rules::windows;
use crate::grid::{Edge, Grid, Place, Rule};

/// A key, and `true` or one item of its list.
pub type KeyedValue = (&'static str, Value);

/// A row and a column, from 1.
type RowAndColumn = (usize, usize);

/// The puzzle's rules, with those that f-puzzles lacks put in terms of others where they can be.
pub fn in_known_terms(puzzle: &Grid) -> Vec<Rule> {
    let restated = |(index, rule): (usize, &Rule)| match rule.name() {
        "windows" => {
            let place =
                |cells: Vec<usize>| Place::Cells(cells.iter().map(|&cell| puzzle.shape().position(cell)).collect());
            windows::of(puzzle.shape()).into_iter().flat_map(|cells| Rule::new("house", &[], place(cells))).collect()
        }
        // The site would give a shorter extra region the sum of the lowest digits.
        "house" if puzzle.cells_of_rule(index).len() < puzzle.shape().size() => {
            Rule::new("cage", &[], rule.place().clone()).into_iter().collect()
        }
        "sum" if entries(rule, puzzle).is_none() && share_a_house(puzzle.cells_of_rule(index), puzzle) => {
            vec![
                Rule::new("cage", rule.numbers(), rule.place().clone())
                    .ok()
                    .filter(|cage| cage.total() != Some(0))
                    .unwrap_or_else(|| rule.clone()),
            ]
        }
        _ => vec![rule.clone()],
    };
    puzzle.rules().iter().enumerate().flat_map(restated).collect()
}

fn share_a_house(cells: &[usize], puzzle: &Grid) -> bool {
    let size = puzzle.shape().size();
    let houses: [&dyn Fn(usize) -> Option<usize>; 3] =
        [&|cell| Some(cell / size), &|cell| Some(cell % size), &|cell| puzzle.region(cell)];
    houses.iter().any(|house| cells.iter().all(|&cell| house(cell).is_some() && house(cell) == house(cells[0])))
}

/// Nothing if the format cannot state the rule. Regions and candidates stand in the cells instead.
pub fn entries(rule: &Rule, puzzle: &Grid) -> Option<Vec<KeyedValue>> {
    let negative = NEGATIVES.iter().find(|(_, name)| *name == rule.name());
    match (rule.name(), negative) {
        (_, Some(&(name, _))) => Some(vec![("negative", name.into())]),
        ("regions" | "no-boxes" | "candidates", _) => Some(Vec::new()),
        ("diagonal", _) => Some(
            KEYS.iter().filter(|key| key.rule.starts_with("diagonal")).map(|key| (key.name, true.into())).collect(),
        ),
        (name, _) => KEYS.iter().filter(|key| key.rule == name).find_map(|key| {
            Some(clues(key, rule, puzzle.shape().size())?.into_iter().map(|clue| (key.name, clue)).collect())
        }),
    }
}

pub fn name((row, column): RowAndColumn) -> String {
    format!("R{row}C{column}")
}

pub fn names(cells: &[RowAndColumn]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// Where the clue of a row or column stands.
pub fn outside(edge: Edge, index: usize, size: usize) -> RowAndColumn {
    match edge {
        Edge::Left => (index, 0),
        Edge::Right => (index, size + 1),
        Edge::Top => (0, index),
        Edge::Bottom => (size + 1, index),
    }
}

fn clues(key: &RuleKey, rule: &Rule, size: usize) -> Option<Vec<Value>> {
    let (cells, number) =
        (if let Place::Cells(cells) = rule.place() { &cells[..] } else { &[] }, rule.numbers().first());
    // A dot, a letter or a circle of digits is drawn between its cells.
    let touch = || cells.iter().all(|&cell| cells.iter().all(|&other| distance(cell, other) <= 1));
    let with_value = |mut clue: Value| {
        number.into_iter().for_each(|number| clue["value"] = number.to_string().into());
        clue
    };
    let clue = match (key.fields, rule.place()) {
        _ if number == Some(&0) && key.takes_zero_as_none() => return None,
        (ClueForm::Flag, _) => true.into(),
        (ClueForm::Cell, _) => return Some(cells.iter().map(|&cell| json!({"cell": name(cell)})).collect()),
        (ClueForm::Cells | ClueForm::CellsAndValue, _) if touch() || !["white", "black"].contains(&key.rule) => {
            with_value(json!({"cells": names(cells)}))
        }
        (ClueForm::Lines | ClueForm::LinesAndValue, _) => with_value(json!({"lines": [names(cells)]})),
        (ClueForm::Outside, &Place::Line(edge, index)) => with_value(json!({"cell": name(outside(edge, index, size))})),
        (ClueForm::Diagonal, _) => with_value(little_killer(cells, size)?),
        (ClueForm::Xv, _) if cells.len() == 2 && touch() => {
            json!({"cells": names(cells), "value": XV.iter().find(|(_, sum)| Some(sum) == number)?.0})
        }
        (ClueForm::Arrow, _) => {
            let (pill, shaft) = cells.split_at(number.map_or(1, |&length| length as usize));
            let start = pill.iter().min_by_key(|&&cell| distance(cell, shaft[0]))?;
            json!({"cells": names(pill), "lines": [names(&[&[*start], shaft].concat())]})
        }
        (ClueForm::Quadruple, _) if cells.len() == 4 && touch() && rule.numbers().len() <= 4 => {
            json!({"cells": names(cells), "values": rule.numbers()})
        }
        (ClueForm::Clone, _) => {
            let (own, copies) = cells.split_at(cells.len() / 2);
            json!({"cells": names(own), "cloneCells": names(copies)})
        }
        _ => return None,
    };
    Some(vec![clue])
}

/// How many moves a king needs from one cell to the other.
fn distance(one: RowAndColumn, other: RowAndColumn) -> usize {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
}

/// Nothing unless the cells are a whole diagonal, from edge to edge.
fn little_killer(cells: &[RowAndColumn], size: usize) -> Option<Value> {
    let starts = [cells.first(), cells.iter().min()].into_iter().flatten();
    starts.flat_map(|start| DIRECTIONS.map(|direction| (start, direction))).find_map(
        |(&(row, column), (direction, step))| {
            let outside = (row.checked_add_signed(-step.0)?, column.checked_add_signed(-step.1)?);
            let path = diagonal_from(outside, step, size);
            let is_outside = [outside.0, outside.1].iter().any(|index| [0, size + 1].contains(index));
            (is_outside && path.len() == cells.len() && path.iter().all(|cell| cells.contains(cell)))
                .then(|| json!({"cell": name(outside), "cells": names(&path), "direction": direction}))
        },
    )
}
