//! A deduction as data: what it concludes, and the pattern that shows it.

use std::sync::Arc;

use super::sets::{Cells, Set};
use super::technique::{Rating, Technique};

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    cell: u8,
    digit: u8,
}

impl Candidate {
    #[inline]
    pub(crate) fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }

    /// The cell, counted from 0 in reading order.
    #[inline]
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    /// Counted from 0.
    #[inline]
    pub(crate) fn digit(self) -> usize {
        self.digit.into()
    }

    /// The digit as it is written, from 1.
    pub fn value(self) -> u8 {
        self.digit + 1
    }
}

#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub placement: Option<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub pattern: Pattern,
}

impl Deduction {
    pub fn placing(technique: Technique, placement: Candidate, pattern: Pattern) -> Self {
        Self {
            technique,
            rating: technique.lowest_rating(),
            placement: Some(placement),
            eliminations: Vec::new(),
            pattern,
        }
    }

    /// Nothing if there is nothing to eliminate.
    pub fn eliminating(technique: Technique, eliminations: Vec<Candidate>, pattern: Pattern) -> Option<Self> {
        (!eliminations.is_empty()).then(|| Self {
            technique,
            rating: technique.lowest_rating(),
            placement: None,
            eliminations,
            pattern,
        })
    }

    pub fn rated(self, tenths: usize) -> Self {
        Self { rating: Rating(tenths as u8), ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Pattern {
    /// The house in which it is hidden, if it is not naked.
    Single {
        house: Option<usize>,
    },
    /// In `base` the digit lies within `cover`. The direct form then finds a single in `then`.
    Locked {
        digit: usize,
        base: usize,
        cover: usize,
        then: Option<usize>,
    },
    NakedSet(Subset),
    HiddenSet(Subset),
    /// Lines as sets; `base_kind` and `cover_kind` are the first house of their kind.
    Fish {
        digit: usize,
        base_kind: usize,
        bases: Set,
        cover_kind: usize,
        covers: Set,
    },
    Wing {
        pivot: usize,
        pincers: [usize; 2],
    },
    /// Cells in order round a loop, which must not be left with only the two `digits`.
    Loop {
        cells: Vec<usize>,
        digits: Set,
        escape: Escape,
    },
    /// Without `extras` every cell would have two candidates, and every digit two places.
    Bug {
        extras: Vec<Candidate>,
        escape: Escape,
    },
    /// No way to fill `cells` with an eliminated digit leaves each of `excluders` a candidate.
    Exclusion {
        cells: Vec<usize>,
        excluders: Cells,
    },
    Chain(Chain),
}

/// As many digits as cells, in one house.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub house: usize,
    pub cells: Cells,
    pub digits: Set,
}

/// How a pattern that would allow two solutions is avoided. The number is its usual type.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// 1: one cell has other candidates.
    OneCell,
    /// 2: all the other candidates are one digit.
    OneDigit,
    /// 3: the other candidates act as one cell of a naked set with these cells.
    Naked(Subset),
    /// 3: the cells that have them act as one cell of a hidden set with these cells.
    Hidden(Subset),
    /// 4: two cells have them, and are the only places of `digit` in `house`.
    Conjugate { house: usize, digit: usize },
}

#[derive(Clone, Debug)]
pub struct Chain {
    pub shape: ChainShape,
    /// Each is a proof from one assumption, in an order in which it can be read.
    pub branches: Vec<Vec<Link>>,
    /// The nodes of all branches, and of the inner chains that they use.
    pub complexity: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainShape {
    /// One branch that returns to its assumption.
    Cycle,
    /// One branch that ends in the opposite of its assumption.
    Forcing,
    /// Two branches from one assumption, with opposite ends.
    Contradiction,
    /// A candidate, true or false, leads to the same end.
    Double,
    /// Each candidate of a cell does.
    Cell,
    /// Each place of a digit in this house does.
    Region(usize),
}

/// A candidate found true or false, and why.
#[derive(Clone, Debug)]
pub struct Link {
    pub candidate: Candidate,
    pub holds: bool,
    pub reason: Reason,
    /// The earlier links that it rests on, by index.
    pub premises: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Reason {
    Assumed,
    /// The cell has another digit, or has no other left.
    Cell,
    /// The house has the digit elsewhere, or has no other place for it.
    House(usize),
    /// A step that the premises make possible.
    Deduction(Arc<Deduction>),
}

impl Chain {
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.branches.iter().flatten()
    }

    pub fn has_same_links(&self, other: &Self) -> bool {
        let claim = |link: &Link| (link.candidate, link.holds);
        self.complexity == other.complexity && self.links().map(claim).eq(other.links().map(claim))
    }
}
