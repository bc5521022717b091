//! Fields that are about cells without being a layer: they name cells, or have a list or an object for each.

use std::collections::BTreeSet;
use std::ops::Range;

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

/// Whether a text names cells: as `r3c4`, or by row and column.
pub fn names_cells(text: &str, puzzle: &Grid) -> bool {
    let is_line = |number: &Value| number.as_u64().is_some_and(|number| number <= puzzle.shape().size() as u64);
    let is_place =
        |item: &Value| item.as_array().is_some_and(|own| matches!(own.len(), 2 | 3) && own.iter().all(is_line));
    let is_places = |value: &Value| match value {
        Value::Array(items) => items.len() > 1 && items.iter().all(is_place),
        Value::Object(members) => members.get("row").is_some_and(is_line),
        _ => false,
    };
    let is_path = !text.contains(' ') && text.contains('/');
    has_cell(text.as_bytes()) && !is_path || parsed(text).is_some_and(|value| count(&value, &is_places) > 0)
}

/// Whether a text has something for each blank, or for each given, and for no other cell.
pub fn is_of_blanks_or_givens(text: &str, puzzle: &Grid) -> bool {
    let is_of_them = |numbers: &Vec<usize>| lists_cells(numbers, puzzle) || fills_blanks(numbers, puzzle);
    text.len() > puzzle.shape().size() && ways_to_read_numbers(text).iter().any(is_of_them)
}

/// The numbers of a text, whole and digit by digit. A capital letter before one is a row, as in `A1`.
fn ways_to_read_numbers(text: &str) -> [Vec<usize>; 2] {
    let (mut whole, mut digits) = (Vec::new(), Vec::new());
    for word in text.split(|each: char| !each.is_ascii_alphanumeric()) {
        let number = word.trim_start_matches(|each: char| each.is_ascii_uppercase());
        if let Ok(value) = number.parse() {
            let row = (word.len() == number.len() + 1).then(|| usize::from(word.as_bytes()[0] - b'A') + 1);
            whole.extend(row.into_iter().chain([value]));
        }
        digits.extend(word.bytes().filter(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0')));
    }
    [whole, digits]
}

/// Whether numbers are a list of just the blanks or just the givens: each as an index or as a row and a column, from 0 or
/// from 1, and perhaps with a digit before or after it.
fn lists_cells(numbers: &[usize], puzzle: &Grid) -> bool {
    let (size, values) = (puzzle.shape().size(), puzzle.values());
    let is_list = |are_given: bool, item: usize, place: Range<usize>, first: usize| {
        let cell = |item: &[usize]| {
            item[place.clone()].iter().try_fold(0, |cell, own| Some(cell * size + own.checked_sub(first)?))
        };
        let wanted = (0..values.len()).filter(|&cell| (values[cell] != 0) == are_given);
        let listed = || numbers.chunks(item).map(cell).collect::<Option<BTreeSet<usize>>>();
        wanted.clone().count() * item == numbers.len() && listed().is_some_and(|cells| wanted.eq(cells))
    };
    let layouts = [(1, 0..1), (2, 0..1), (2, 0..2), (3, 0..2), (3, 1..3)];
    let ways = [(false, 0), (false, 1), (true, 0), (true, 1)];
    let has_layout = |(item, place): (usize, Range<usize>)| {
        ways.into_iter().any(|(are_given, first)| is_list(are_given, item, place.clone(), first))
    };
    numbers.len() > 2 && numbers.iter().all(|&number| number <= values.len()) && layouts.into_iter().any(has_layout)
}

/// Whether numbers are the digits that the givens lack, each as often as it is missing.
fn fills_blanks(numbers: &[usize], puzzle: &Grid) -> bool {
    let (size, values) = (puzzle.shape().size(), puzzle.values());
    let is_complete = |digit: usize| {
        let given = values.iter().filter(|&&value| usize::from(value) == digit).count();
        given + numbers.iter().filter(|&&number| number == digit).count() == size
    };
    numbers.len() > size && numbers.len() + puzzle.clues() == values.len() && (1..=size).all(is_complete)
}
