//! The signs that stand for rules, and which of them cannot be drawn together.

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

    fn is_line(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Zipper | Self::Thermometer { .. } | Self::Arrow | Self::Ends { .. })
    }

    /// Whether two lines can be told apart where they take the same step. Thermometers and arrows may branch.
    fn may_overlap(&self, other: &Self) -> bool {
        let is_dark_on_wide = self.is_wide() != other.is_wide() && ![self, other].contains(&&Self::Zipper);
        is_dark_on_wide || (self == other && matches!(self, Self::Line(_) | Self::Thermometer { .. } | Self::Arrow))
    }
}

fn share_a_step(one: &[usize], other: &[usize]) -> bool {
    one.windows(2).any(|own| other.windows(2).any(|step| own == step || own == [step[1], step[0]]))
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

/// The sign of a rule, or another, such that it cannot be mixed up with the `earlier` ones.
pub fn apart_from_others(
    puzzle: &Grid,
    rule: usize,
    earlier: &[Sign],
    sign: Sign,
    subject: String,
) -> Option<(Sign, String)> {
    let (own, size) = (puzzle.cells_of_rule(rule), puzzle.shape().size());
    let others = |wanted: &dyn Fn(&Sign) -> bool| -> Vec<usize> {
        let rules = (0..earlier.len()).filter(|&other| wanted(&earlier[other]));
        rules
            .flat_map(|other| [puzzle.cells_of_rule(other).to_vec(), puzzle.houses_of_rule(other).concat()].concat())
            .collect()
    };
    let is_near = |cells: Vec<usize>, reach: usize| {
        let distance =
            |one: usize, other: usize| (one / size).abs_diff(other / size) + (one % size).abs_diff(other % size);
        cells.iter().any(|&cell| own.iter().any(|&other| distance(cell, other) <= reach))
    };
    let named = |name: &str| cells_of_each(puzzle, name);
    let own_badges = badges(puzzle, rule, &sign);
    let covers = |other: usize| {
        let others = badges(puzzle, other, &earlier[other]);
        own_badges.iter().any(|&(cell, badge)| others.iter().any(|&(taken, by)| taken == cell && by != badge))
    };
    let runs_along = |other: usize| {
        earlier[other].is_line() && !sign.may_overlap(&earlier[other]) && share_a_step(own, puzzle.cells_of_rule(other))
    };
    match sign {
        _ if sign.is_line() && (0..earlier.len()).any(runs_along) => None,
        Sign::Candidates if puzzle.has_marks() => None,
        _ if !own_badges.is_empty() && (0..earlier.len()).any(covers) => None,
        // It would pass for a second bulb.
        Sign::Odd if is_near(named("thermo").concat(), 0) => None,
        Sign::Quadruple if named("cage").iter().any(|cage| Some(&cell_of_sum(cage)) == own.iter().max()) => None,
        Sign::Letter(_)
            if is_near([others(&|other| matches!(other, Sign::Letter(_))), named("clone").concat()].concat(), 0) =>
        {
            None
        }
        Sign::Outside { at, .. }
            if earlier.iter().any(|other| matches!(other, Sign::Outside { at: taken, .. } if *taken == at)) =>
        {
            None
        }
        Sign::Cage if is_near(others(&|other| *other == Sign::Cage), 0) => None,
        Sign::Shaded if is_near(others(&|other| *other == Sign::Shaded), 1) => {
            apart_from_others(puzzle, rule, earlier, Sign::Cage, "Cages".to_owned())
        }
        Sign::Copies(_) if !earlier.iter().any(|other| matches!(other, Sign::Copies(_))) => {
            Some((Sign::Copies(copies(puzzle)), subject))
        }
        _ => Some((sign, subject)),
    }
}

/// What fills the middle of a cell, and would hide any other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Badge {
    GreyCircle,
    GreySquare,
    WhiteCircle,
    WhiteSquare,
}

fn badges(puzzle: &Grid, rule: usize, sign: &Sign) -> Vec<(usize, Badge)> {
    let cells = puzzle.cells_of_rule(rule);
    let (marked, badge) = match *sign {
        Sign::Odd => (cells.to_vec(), Badge::GreyCircle),
        Sign::Even => (cells.to_vec(), Badge::GreySquare),
        Sign::Thermometer { is_slow } => (vec![cells[0]], if is_slow { Badge::WhiteCircle } else { Badge::GreyCircle }),
        Sign::Arrow => (cells[..pill_length(&puzzle.rules()[rule])].to_vec(), Badge::WhiteCircle),
        Sign::Ends { are_square } => {
            (vec![cells[0], cells[cells.len() - 1]], if are_square { Badge::WhiteSquare } else { Badge::WhiteCircle })
        }
        _ => return Vec::new(),
    };
    marked.into_iter().map(|cell| (cell, badge)).collect()
}

/// The cells of all clones, each with a name that it shares with those that must have its digit.
fn copies(puzzle: &Grid) -> Vec<(usize, String)> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for cells in cells_of_each(puzzle, "clone") {
        for (&one, &other) in cells.iter().zip(&cells[cells.len() / 2..]) {
            let mut joined: Vec<usize> =
                classes.extract_if(.., |class| class.contains(&one) || class.contains(&other)).flatten().collect();
            joined.extend([one, other]);
            joined.sort_unstable();
            joined.dedup();
            classes.push(joined);
        }
    }
    classes.sort_by_cached_key(|class| class[0]);
    let name = |index: usize| char::from(b'a' + (index % 26) as u8).to_string() + &"'".repeat(index / 26);
    classes
        .into_iter()
        .enumerate()
        .flat_map(|(index, class)| class.into_iter().map(move |cell| (cell, name(index))))
        .collect()
}
