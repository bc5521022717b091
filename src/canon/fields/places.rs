//! Fields that are about cells without being a layer: they name cells, or have a list or an object for each.

use serde_json::Value;

use crate::grid::Grid;
use crate::read::has_cell;

/// A list or an object, in JSON or as Python prints it.
fn parsed(text: &str) -> Option<Value> {
    let text = Some(text.trim_start()).filter(|text| text.starts_with(['[', '{', '(']))?;
    let respelled = || text.replace('(', "[").replace(')', "]").replace('\'', "\"").replace("None", "null");
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&respelled())).ok()
}

/// How many of the values within one, itself included, pass a test. Those that do are not looked into.
fn count(value: &Value, passes: &dyn Fn(&Value) -> bool) -> usize {
    match value {
        _ if passes(value) => 1,
        Value::Array(items) => items.iter().map(|item| count(item, passes)).sum(),
        Value::Object(members) => members.values().map(|member| count(member, passes)).sum(),
        _ => 0,
    }
}

/// The lists and objects in a text that have something for each cell, one after another or row by row.
pub fn lists_of_cells(text: &str, puzzle: &Grid) -> usize {
    let size = puzzle.shape().size();
    let is_row = |row: &Value| row.as_array().is_some_and(|row| row.len() == size);
    let is_of_cells = |value: &Value| match value {
        Value::Array(items) => items.len() == size * size || items.len() == size && items.iter().all(is_row),
        Value::Object(members) => members.len() == size * size,
        _ => false,
    };
    parsed(text).map_or(0, |value| count(&value, &is_of_cells))
}

/// Whether a text names cells: as `r3c4`, by row and column, or as a list of the givens' or the blanks' numbers.
pub fn names_cells(text: &str, puzzle: &Grid) -> bool {
    let is_line = |number: &Value| number.as_u64().is_some_and(|number| number <= puzzle.shape().size() as u64);
    let is_place =
        |item: &Value| item.as_array().is_some_and(|own| matches!(own.len(), 2 | 3) && own.iter().all(is_line));
    let are_numbers_of_cells = |items: &[Value], are_given: bool, first: usize| {
        let cells = (0..puzzle.values().len()).filter(|&cell| (puzzle.values()[cell] != 0) == are_given);
        let cells: Vec<Value> = cells.map(|cell| (cell + first).into()).collect();
        cells.len() == items.len() && cells.iter().all(|cell| items.contains(cell))
    };
    let is_places = |value: &Value| match value {
        Value::Array(items) if items.len() > 1 => {
            items.iter().all(is_place)
                || [true, false]
                    .iter()
                    .any(|&are_given| (0..2).any(|first| are_numbers_of_cells(items, are_given, first)))
        }
        Value::Object(members) => members.get("row").is_some_and(is_line),
        _ => false,
    };
    has_cell(text.as_bytes()) || parsed(text).is_some_and(|value| count(&value, &is_places) > 0)
}
