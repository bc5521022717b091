//! Cells, digits and candidates of a 9x9 board in r4c5 notation.

use crate::grid::Shape;
use crate::logic::deduction::Candidate;
use crate::logic::sets::{self, Cells, Set, each, each_cell};

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn cell(cell: usize) -> String {
    Shape::CLASSIC.cell_name(cell)
}

pub fn house(house: usize) -> String {
    sets::house(house).to_string()
}

pub fn cells(cells: Cells, conjunction: &str) -> String {
    list(each_cell(cells).map(cell), conjunction)
}

pub fn digits(digits: Set, conjunction: &str) -> String {
    list(each(digits).map(|digit| digit + 1), conjunction)
}

/// `rows 2, 5 and 7`.
pub fn lines(kind: usize, lines: Set) -> String {
    format!("{}s {}", sets::house(kind).kind.name(), digits(lines, "and"))
}

/// `r4c5 is 7` or `r4c5 is not 7`.
pub fn claim(candidate: Candidate, holds: bool) -> String {
    format!("{} is {}{}", cell(candidate.cell()), if holds { "" } else { "not " }, candidate.value())
}

/// `3 from r1c2 and r1c4; 5 and 6 from r2c2`: digits that leave the same cells go together.
pub fn removals(candidates: &[Candidate]) -> String {
    let mut holders: [Cells; 9] = [0; 9];
    candidates.iter().for_each(|candidate| holders[candidate.digit()] |= 1 << candidate.cell());
    let alike = |digit: usize| {
        (0..9).filter(|&other| holders[other] == holders[digit]).fold(0, |set: Set, other| set | 1 << other)
    };
    let groups = (0..9).filter(|&digit| holders[digit] != 0 && sets::first(alike(digit)) == digit);
    groups
        .map(|digit| format!("{} from {}", digits(alike(digit), "and"), cells(holders[digit], "and")))
        .collect::<Vec<String>>()
        .join("; ")
}
