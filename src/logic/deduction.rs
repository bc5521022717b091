//! A deduction as data: what it concludes, and the pattern that shows it.

use std::fmt;
use std::sync::Arc;

use super::bits::{Bits, each};
use super::classic_sets::ClassicCells;
use super::technique::{Rating, Technique};

/// A value in a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

/// Enough for 25 digits, and the rest for 625 cells.
const DIGIT_BITS: usize = 5;

impl Candidate {
    pub(crate) fn new(cell: usize, digit: usize) -> Self {
        Self((cell << DIGIT_BITS | digit) as u16)
    }

    /// The cell, counted from 0 in reading order.
    pub fn cell(self) -> usize {
        usize::from(self.0) >> DIGIT_BITS
    }

    /// Counted from 0.
    pub(crate) fn digit(self) -> usize {
        usize::from(self.0) % (1 << DIGIT_BITS)
    }

    /// The digit as it is written, from 1.
    pub fn value(self) -> u8 {
        self.digit() as u8 + 1
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Candidate").field("cell", &self.cell()).field("value", &self.value()).finish()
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
    /// Under a variant's rules, a cell may see all of a digit's places in a house and share no house with them.
    Seen {
        digit: usize,
        house: usize,
    },
    NakedSet(Subset),
    HiddenSet(Subset),
    /// A naked set that lies in a second house too.
    LockedSet(Subset, usize),
    Fish(Fish),
    Wing {
        pivot: usize,
        pincers: [usize; 2],
    },
    /// Cells in order round a loop, which must not be left with only the two `digits`.
    Loop {
        cells: Vec<usize>,
        digits: Bits,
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
        excluders: ClassicCells,
    },
    Chain(Chain),
    Alternating(Alternating),
    Colours(Colours),
    /// The `centre` lies in both houses, and each arm in its own. Together they have a cell for each digit.
    SueDeCoq {
        houses: [usize; 2],
        centre: Vec<usize>,
        arms: [Vec<usize>; 2],
    },
    /// Almost locked sets, and between each and the next the digits that only one of the two can hold.
    Sets {
        sets: Vec<Vec<usize>>,
        links: Vec<Bits>,
    },
    /// Each candidate of the stem takes its digit from an almost locked set.
    Blossom {
        stem: usize,
        petals: Vec<(usize, Vec<usize>)>,
    },
    /// One of the terrain's demands, which has no use for the eliminations or, if `needs`, must have that digit.
    Demand {
        index: usize,
        cells: Vec<usize>,
        needs: Option<usize>,
    },
    /// Taken from the solution.
    Revealed,
    /// Two steps that share most of their pattern: a Siamese fish, a dual kite or a dual empty rectangle.
    Twins(Box<[Deduction; 2]>),
}

/// Some rows, or some columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChosenLines {
    /// The first house of their kind.
    pub kind: usize,
    pub chosen: Bits,
}

impl ChosenLines {
    pub fn houses(self) -> impl Iterator<Item = usize> {
        each(self.chosen).map(move |line| self.kind + line)
    }
}

/// In the base the digit lies within the cover, or in a fin.
#[derive(Clone, Debug)]
pub struct Fish {
    pub digit: usize,
    pub base: ChosenLines,
    pub cover: ChosenLines,
    pub fins: Vec<usize>,
}

/// Strong links, of which each one's end and the next one's start cannot both hold.
#[derive(Clone, Debug)]
pub struct Alternating {
    pub links: Vec<Strong>,
    /// The last end and the first start cannot both hold either, so the chain is a loop.
    pub is_loop: bool,
}

/// At least one of two claims holds.
#[derive(Clone, Debug)]
pub struct Strong {
    pub ends: [Claim; 2],
    pub bond: Bond,
}

/// The digit is in one of the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub digit: usize,
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Bond {
    /// The two are a cell's only candidates.
    Cell,
    /// The two are the digit's only places in this house.
    House(usize),
    /// These cells of a house have one digit to spare.
    Set(Vec<usize>),
}

impl Strong {
    pub fn between(candidates: [Candidate; 2], bond: Bond) -> Self {
        Self { ends: candidates.map(|end| Claim { digit: end.digit(), cells: vec![end.cell()] }), bond }
    }
}

/// Cells that a digit's strong links join, in two colours: it is in all of one and none of the other.
#[derive(Clone, Debug)]
pub struct Colours {
    pub digit: usize,
    /// One or two. Where it matters, the first colour is the one that sees another.
    pub clusters: Vec<[Vec<usize>; 2]>,
    /// The houses of the links.
    pub houses: Vec<usize>,
    /// Whether the first colour of all is false, and not a cell that sees two colours.
    pub is_wrap: bool,
}

/// As many digits as cells, in one house.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub house: usize,
    pub positions: Bits,
    pub digits: Bits,
}

impl Subset {
    pub fn new(house: usize, positions: impl Into<Bits>, digits: impl Into<Bits>) -> Self {
        Self { house, positions: positions.into(), digits: digits.into() }
    }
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
    /// 6: opposite corners have them, and the rectangle's lines have `digit` nowhere else.
    Cross { digit: usize },
    /// The first corner has none, and the lines of the third have `digit` nowhere else.
    Corner { digit: usize },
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
    /// One branch that leaves nothing for something that needs a digit.
    Emptying(Need),
}

/// Something that every solution meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Cell(usize),
    Digit {
        house: usize,
        digit: usize,
    },
    /// By its place among the terrain's.
    Demand(usize),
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
    /// A peer has the digit.
    Peer,
    /// One of the terrain's demands has no use for it.
    Demand(usize),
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
