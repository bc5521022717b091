//! One rule of a variant, apart from any grid.

use super::error::{MOST_NUMBER, RuleError};
use super::kind::{Kind, Numbers, Takes};
use super::kinds;
use crate::grid::shape::Shape;

/// A rule beyond those of rows, columns and boxes. Parse it from text, and print it with `Display`.
///
/// ```
/// use ninefold::{Grid, Rule, Shape, Solver, Status};
///
/// let rules = ["diagonal", "thermo: r1c1 r1c2 r1c3 r1c4", "cage 4: r2c1 r3c1"];
/// let rules = rules.into_iter().map(str::parse).collect::<Result<Vec<Rule>, _>>()?;
/// let puzzle = Grid::new(Shape::of_size(4).unwrap(), &[0; 16])?.with_rules(rules)?;
///
/// assert_eq!(Solver::new().solve(&puzzle).status, Status::Unsolvable);
/// assert_eq!(puzzle.rules()[2].name(), "cage");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) kind: &'static Kind,
    pub(super) numbers: Vec<u32>,
    pub(super) place: Place,
    /// It asks nothing, but other rules still see it: to drop a dot would forbid its cells to be consecutive.
    pub(super) is_waived: bool,
}

/// Where a [`Rule`] applies. Rows and columns are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Everywhere.
    Grid,
    /// The row and column of each cell.
    Cells(Vec<(usize, usize)>),
    /// A row or column, seen from one side of the grid.
    Line(Edge, usize),
    /// For each cell in reading order, its region's character, or `.` if it is in none.
    Map(Vec<char>),
}

impl Place {
    /// The line of a clue just outside the grid, whose row or column is 0 or one more than the size.
    pub(crate) fn seen_from(outside: (usize, usize), size: usize) -> Option<Self> {
        match outside {
            (0, column) => Some(Self::Line(Edge::Top, column)),
            (row, 0) => Some(Self::Line(Edge::Left, row)),
            (row, column) if row == size + 1 => Some(Self::Line(Edge::Bottom, column)),
            (row, column) if column == size + 1 => Some(Self::Line(Edge::Right, row)),
            _ => None,
        }
    }
}

/// The side of the grid on which a clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Before a row.
    Left,
    /// After a row.
    Right,
    /// Above a column.
    Top,
    /// Below a column.
    Bottom,
}

impl Rule {
    /// The rule that would be written `NAME NUMBERS: PLACE`.
    pub fn new(name: &str, numbers: &[u32], place: Place) -> Result<Self, RuleError> {
        let kind = kinds::named(name).ok_or_else(|| RuleError::Unknown(name.chars().take(40).collect()))?;
        Self::of_kind(kind, numbers, place)
    }

    pub(super) fn of_kind(kind: &'static Kind, numbers: &[u32], place: Place) -> Result<Self, RuleError> {
        check_numbers(kind, numbers)?;
        let place = match (kind.takes, place) {
            (Takes::Map, Place::Map(map)) => Place::Map(lettered(&map)?),
            (Takes::Nothing, place @ Place::Grid) | (Takes::Line | Takes::ComparedLine, place @ Place::Line(..)) => {
                place
            }
            (_, Place::Cells(cells)) if has_enough(kind.takes, cells.len()) => {
                check_repeats(kind.takes, &cells)?;
                Place::Cells(cells)
            }
            _ => return Err(RuleError::Form { name: kind.name, takes: wanted(kind.takes) }),
        };
        if let Some(takes) = (kind.fault)(numbers, if let Place::Cells(cells) = &place { cells.len() } else { 0 }) {
            return Err(RuleError::Form { name: kind.name, takes });
        }
        Ok(Self { kind, numbers: numbers.to_vec(), place, is_waived: false })
    }

    /// The same rule in another place.
    pub(crate) fn moved_to(&self, place: Place) -> Result<Self, RuleError> {
        Self::of_kind(self.kind, &self.numbers, place)
    }

    /// Whether it bears on cells that it does not name, by where they lie in the grid.
    pub(crate) fn is_tied_to_grid(&self) -> bool {
        matches!(self.kind.takes, Takes::Nothing | Takes::Pointers)
    }

    /// Some of its cells, in the one order that stands for all which ask the same.
    pub(crate) fn in_least_order(&self, cells: Vec<usize>) -> Vec<usize> {
        self.kind.order.least(cells)
    }

    /// Whether the order of its numbers makes no difference.
    pub(crate) fn lists_digits(&self) -> bool {
        self.kind.numbers == Numbers::Digits
    }

    /// The name of every rule.
    pub fn names() -> impl Iterator<Item = &'static str> {
        kinds::ALL.iter().map(|kind| kind.name)
    }

    /// Whether a rule goes by this name, in some spelling.
    pub fn is_name(name: &str) -> bool {
        kinds::named(name).is_some()
    }

    /// The names that rules also go by.
    pub(crate) fn other_names() -> impl Iterator<Item = &'static str> {
        kinds::OTHER_NAMES.iter().map(|&(other, _)| other)
    }

    /// Its name, such as `cage`.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// What it asks, as a clause: "digits rise from the first cell".
    pub fn demand(&self) -> &'static str {
        self.kind.demand
    }

    /// What it asks on a grid of some shape, with its own numbers in place of the general words.
    pub fn demand_at(&self, shape: Shape) -> String {
        self.kind.exact_demand.map_or_else(|| self.demand().to_owned(), |demand| demand(&self.numbers, shape.size()))
    }

    /// The numbers between its name and its colon. For those of `weighted-sum`, which may be negative, use `cast_signed`.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// Where it applies.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The sum or count that it tells the solver, if it has one.
    pub fn total(&self) -> Option<u32> {
        self.numbers.first().copied().filter(|_| matches!(self.kind.numbers, Numbers::Total | Numbers::TotalOrNone))
    }

    /// Nothing if the rule cannot have it.
    pub(crate) fn with_total(&self, total: u32) -> Option<Self> {
        Self::of_kind(self.kind, &[total], self.place.clone()).ok()
    }

    pub(crate) fn waived(&self) -> Self {
        Self { is_waived: true, ..self.clone() }
    }
}

fn check_numbers(kind: &Kind, numbers: &[u32]) -> Result<(), RuleError> {
    let size = |number: u32| if kind.numbers == Numbers::Signed { number.cast_signed().unsigned_abs() } else { number };
    if let Some(number) = numbers.iter().find(|&&number| size(number) > MOST_NUMBER) {
        return Err(RuleError::NotANumber(number.to_string()));
    }
    let (fits, takes) = match kind.numbers {
        Numbers::None => (numbers.is_empty(), "no number"),
        Numbers::Setting => (numbers.len() <= 1 && !numbers.contains(&0), "one number above 0, or none"),
        Numbers::Total => (numbers.len() == 1, "one number before its colon"),
        Numbers::TotalOrNone => (numbers.len() <= 1, "one number before its colon, or none"),
        Numbers::Digits => {
            ((1..=Shape::MAX_SIZE).contains(&numbers.len()) && !numbers.contains(&0), "digits before its colon")
        }
        Numbers::List | Numbers::Signed => (!numbers.is_empty(), "numbers before its colon"),
        Numbers::Groups => {
            let is_used = |group: u32| numbers.contains(&group);
            let groups = numbers.iter().copied().max().unwrap_or(0);
            (groups > 0 && (1..groups).all(is_used), "for each digit the number of its group, as in 1 1 1 2 2 2 3 3 3")
        }
    };
    if fits { Ok(()) } else { Err(RuleError::Form { name: kind.name, takes }) }
}

fn has_enough(takes: Takes, cells: usize) -> bool {
    let fits = match takes {
        Takes::Cells(fewest) => cells >= fewest,
        Takes::Pointers => cells >= 1,
        Takes::Two => cells == 2,
        Takes::Path | Takes::Sets => cells >= 2,
        Takes::Halves => cells >= 2 && cells.is_multiple_of(2),
        Takes::Nothing | Takes::Line | Takes::ComparedLine | Takes::Map => false,
    };
    fits && cells <= 2 * Shape::MAX_SIZE * Shape::MAX_SIZE
}

pub(super) fn wanted(takes: Takes) -> &'static str {
    match takes {
        Takes::Nothing => "no cells",
        Takes::Cells(1) | Takes::Pointers => "cells after a colon, such as r1c1 r1c2",
        Takes::Cells(2) | Takes::Path | Takes::Sets => "two cells or more",
        Takes::Cells(_) => "three cells or more",
        Takes::Two => "two cells",
        Takes::Halves => "some cells, and then as many that copy them",
        Takes::Line | Takes::ComparedLine => "one row or column, such as `r3`, `c5`, `r3 right` or `c5 bottom`",
        Takes::Map => "a map with a character for each cell",
    }
}

fn check_repeats(takes: Takes, cells: &[(usize, usize)]) -> Result<(), RuleError> {
    let half = cells.len() / 2;
    let earlier = |index: usize| match takes {
        Takes::Path => index.saturating_sub(1)..index,
        Takes::Sets => 0..0,
        Takes::Halves if index >= half => half..index,
        _ => 0..index,
    };
    match (0..cells.len()).find(|&index| cells[earlier(index)].contains(&cells[index])).map(|index| cells[index]) {
        Some((row, column)) => Err(RuleError::Twice(format!("r{row}c{column}"))),
        None => Ok(()),
    }
}

/// The same regions as `a`, `b` and so on in reading order, so that equal maps compare equal.
fn lettered(map: &[char]) -> Result<Vec<char>, RuleError> {
    let needed = map.len().isqrt();
    if needed * needed != map.len() || !(4..=Shape::MAX_SIZE).contains(&needed) {
        return Err(RuleError::MapSize(map.len()));
    }
    let mut sizes: Vec<(char, usize)> = Vec::new();
    for &name in map.iter().filter(|&&name| name != '.') {
        match sizes.iter_mut().find(|(known, _)| *known == name) {
            Some((_, cells)) => *cells += 1,
            None => sizes.push((name, 1)),
        }
    }
    if sizes.iter().any(|&(_, cells)| cells != needed) {
        sizes.retain(|&(_, cells)| cells != needed);
        return Err(RuleError::RegionSizes { sizes, needed });
    }
    let index = |name: char| sizes.iter().position(|&(known, _)| known == name);
    Ok(map.iter().map(|&name| index(name).map_or('.', |index| char::from(b'a' + index as u8))).collect())
}
