//! The signs that stand for rules.

use crate::grid::{Grid, Rule};

/// Lines that only their look tells apart. Each kind in a puzzle takes the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Wide and grey.
    Broad,
    /// Long dashes.
    Dashed,
    /// Wide, with only its edges dark.
    Hollow,
    /// Small dots.
    Dotted,
    /// Narrow and dark.
    Thin,
    /// Large dots.
    Beaded,
    /// Short, narrow dashes.
    Barred,
}

/// What is drawn round a number outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Nothing, for a sandwich or a little killer.
    None,
    /// For an X-sum.
    Circle,
    /// For a skyscraper.
    Square,
}

/// A row and a column from 0, which may be just off the grid.
pub type Spot = (isize, isize);

/// What is drawn for a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The words say all, or the grid's own lines do.
    None,
    /// A dashed outline, with any sum in its corner.
    Cage,
    /// A grey area.
    Shaded,
    /// A line along each long diagonal that the rule is about.
    Diagonals,
    /// A plain line.
    Line(Look),
    /// A line with a diamond at its middle.
    Zipper,
    /// A line from a bulb.
    Thermometer {
        /// A slow thermometer is drawn hollow.
        is_slow: bool,
    },
    /// An arrow from a circle or a pill.
    Arrow,
    /// A line with a circle at each end.
    Ends {
        /// Squares stand in place of the circles.
        are_square: bool,
    },
    /// A dot between two cells, with any number in it.
    Dot {
        /// It is for a ratio, and not a difference.
        is_black: bool,
    },
    /// An X, a V or a sum on the edge between two cells.
    EdgeSum,
    /// A grey circle.
    Odd,
    /// A grey square.
    Even,
    /// A mark at each side of a cell.
    Chevrons {
        /// It is for a maximum, and not a minimum.
        point_out: bool,
    },
    /// Digits in a circle on a corner.
    Quadruple,
    /// Small digits in a cell.
    Candidates,
    /// A letter in a corner of each cell.
    Letter(char),
    /// Cells, each with the name that it shares with its copies.
    Copies(Vec<(usize, String)>),
    /// A number outside the grid.
    Outside {
        /// Where it stands.
        at: Spot,
        /// What is round it.
        frame: Frame,
        /// The step of the diagonal that it points along.
        step: Option<Spot>,
    },
}

impl Sign {
    /// Whether it takes room at the edges or corners of cells.
    pub fn is_at_rim(&self) -> bool {
        matches!(
            self,
            Self::Cage
                | Self::Dot { .. }
                | Self::EdgeSum
                | Self::Chevrons { .. }
                | Self::Quadruple
                | Self::Letter(_)
                | Self::Copies(_)
        )
    }

    /// Whether it is a line so wide that narrow ones are drawn over it.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Line(Look::Broad | Look::Hollow | Look::Beaded) | Self::Thermometer { .. })
    }

    /// The cells of an arrow's pill, or at the ends of a line between two shapes, where this is the sign of that rule.
    pub fn knobs(&self, puzzle: &Grid, rule: usize) -> Vec<usize> {
        let cells = puzzle.cells_of_rule(rule);
        match self {
            Self::Arrow => cells[..pill_length(&puzzle.rules()[rule])].to_vec(),
            Self::Ends { .. } => vec![cells[0], cells[cells.len() - 1]],
            _ => Vec::new(),
        }
    }

    /// Whether players know what it means with no words beside it.
    pub(super) fn is_customary(&self) -> bool {
        !matches!(
            self,
            Self::None
                | Self::Line(_)
                | Self::Zipper
                | Self::Thermometer { is_slow: true }
                | Self::Ends { are_square: true }
                | Self::Letter(_)
                | Self::Copies(_)
                | Self::Outside { step: None, .. }
        )
    }
}

/// How many of an arrow's first cells hold its sum.
pub fn pill_length(arrow: &Rule) -> usize {
    arrow.numbers().first().map_or(1, |&length| length as usize)
}

/// The cell in whose top left corner a cage's sum stands.
pub fn cell_of_sum(cage: &[usize]) -> usize {
    cage.iter().copied().min().unwrap_or(0)
}

/// Gives the first clone's sign the cells of all, each with a name that it shares with those that must have its digit.
pub fn name_copies(puzzle: &Grid, signs: &mut [Sign]) {
    let clones: Vec<usize> = (0..signs.len()).filter(|&rule| matches!(signs[rule], Sign::Copies(_))).collect();
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for cells in clones.iter().map(|&rule| puzzle.cells_of_rule(rule)) {
        for (&one, &other) in cells.iter().zip(&cells[cells.len() / 2..]) {
            let mut joined: Vec<usize> =
                classes.extract_if(.., |class| class.contains(&one) || class.contains(&other)).flatten().collect();
            joined.extend([one, other]);
            joined.sort_unstable();
            joined.dedup();
            classes.push(joined);
        }
    }
    classes.sort_by_key(|class| class[0]);
    let name = |index: usize| char::from(b'a' + (index % 26) as u8).to_string() + &"'".repeat(index / 26);
    let named = classes
        .into_iter()
        .enumerate()
        .flat_map(|(index, class)| class.into_iter().map(move |cell| (cell, name(index))));
    if let Some(&first) = clones.first() {
        signs[first] = Sign::Copies(named.collect());
    }
}
