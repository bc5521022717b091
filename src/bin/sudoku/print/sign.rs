//! The signs that stand for rules.

use ninefold::{Grid, Rule};

/// Lines that only their look tells apart. Each kind in a puzzle takes the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Broad,
    Dashed,
    Hollow,
    Dotted,
    Thin,
    Beaded,
    Barred,
}

/// Round a number outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    None,
    Circle,
    Square,
}

/// A row and a column from 0, which may be just off the grid.
pub type Spot = (isize, isize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The words say all, or the grid's own lines do.
    None,
    Cage,
    Shaded,
    Diagonals,
    Line(Look),
    Zipper,
    Thermometer {
        is_slow: bool,
    },
    Arrow,
    /// A circle at each end of a line, or a square.
    Ends {
        are_square: bool,
    },
    Dot {
        is_black: bool,
    },
    /// An X, a V or a sum on the edge between two cells.
    EdgeSum,
    Odd,
    Even,
    Chevrons {
        point_out: bool,
    },
    Quadruple,
    Candidates,
    /// A letter in a corner of each cell.
    Letter(char),
    /// Cells, each with the name that it shares with its copies.
    Copies(Vec<(usize, String)>),
    /// A number, and the step of the diagonal that it points along.
    Outside {
        at: Spot,
        frame: Frame,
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

    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Line(Look::Broad | Look::Hollow | Look::Beaded) | Self::Thermometer { .. })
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

/// The cells of each rule that has this name.
pub fn cells_of_each<'a>(puzzle: &'a Grid, name: &str) -> Vec<&'a [usize]> {
    let rules = (0..puzzle.rules().len()).filter(|&rule| puzzle.rules()[rule].name() == name);
    rules.map(|rule| puzzle.cells_of_rule(rule)).collect()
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
