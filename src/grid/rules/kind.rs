//! What each kind of rule says of itself.

use std::hash::{Hash, Hasher};

use super::layout::Clue;
use super::partial::Partial;
use super::plan::Plan;

#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    /// What it asks, as a clause: "digits rise from the first cell".
    pub demand: &'static str,
    pub numbers: Numbers,
    pub takes: Takes,
    /// The definition. False only if no way to fill the empty cells keeps the rule, and exact on a full grid.
    pub is_obeyed: fn(&Clue, &Partial) -> bool,
    /// States the rule in the terms that the fast engine knows.
    pub constrain: fn(&Clue, &mut Plan),
    /// The demand with the rule's own numbers in it, on a grid of some size.
    pub exact_demand: Option<fn(&[u32], usize) -> String>,
    /// From the numbers and the count of cells: what the rule takes, if they do not fit each other.
    pub fault: fn(&[u32], usize) -> Option<&'static str>,
    pub order: CellOrder,
}

impl Kind {
    /// For the last three fields, which few kinds need. Each kind gives all the others.
    pub const USUAL: Self = Self {
        name: "",
        demand: "",
        numbers: Numbers::None,
        takes: Takes::Nothing,
        is_obeyed: |_, _| true,
        constrain: |_, _| {},
        exact_demand: None,
        fault: |_, _| None,
        order: CellOrder::Exact,
    };
}

/// Which orders of the cells of a rule's pruner or automaton ask the same. Comparing two puzzles goes by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellOrder {
    Exact,
    EitherWay,
    Any,
}

impl CellOrder {
    /// The least of the orders that ask the same.
    pub fn least(self, mut cells: Vec<usize>) -> Vec<usize> {
        match self {
            Self::Any => cells.sort_unstable(),
            Self::EitherWay if cells.iter().rev().lt(&cells) => cells.reverse(),
            Self::EitherWay | Self::Exact => {}
        }
        cells
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// What stands between a rule's name and its colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    None,
    /// A difference, ratio or length, where it is not the usual one.
    Setting,
    /// A sum or count that the solver is told.
    Total,
    TotalOrNone,
    Digits,
    /// One or more, which the kind's `fault` checks.
    List,
    /// A list that may have negative numbers, each kept as its `cast_unsigned`.
    Signed,
    /// For each digit from 1 up, the number of its group, or 0 for none.
    Groups,
}

/// What stands after the colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// At least so many, each once.
    Cells(usize),
    /// Cells that each say something about others.
    Pointers,
    Two,
    /// Two or more cells on a line that may close or cross itself.
    Path,
    /// Sets of cells, one after the other. A cell may be in several.
    Sets,
    /// One shape, and then its copy.
    Halves,
    /// A row or column.
    Line,
    /// A row or column that is held against all the others.
    ComparedLine,
    Map,
}
