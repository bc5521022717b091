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
    /// The same rule for the fast engine.
    pub constrain: fn(&Clue, &mut Plan),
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
    /// One shape, and then its copy.
    Halves,
    /// A row or column.
    Line,
    Map,
}
