//! How each of a puzzle's rules is shown in black and white, and the words that go with that.

use std::collections::BTreeSet;

use ninefold::{Edge, Grid, Place, Rule};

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

const LOOKS: [(Look, &str); 7] = [
    (Look::Broad, "Grey lines"),
    (Look::Dashed, "Dashed lines"),
    (Look::Hollow, "Hollow lines"),
    (Look::Dotted, "Dotted lines"),
    (Look::Thin, "Thin lines"),
    (Look::Beaded, "Beaded lines"),
    (Look::Barred, "Barred lines"),
];

const PLAIN_LINES: [&str; 7] = ["renban", "whisper", "palindrome", "region-sum", "entropic", "modular", "nabner"];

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

pub struct Legend {
    /// For each rule.
    pub signs: Vec<Sign>,
    pub text: String,
}

impl Legend {
    pub fn of(puzzle: &Grid) -> Self {
        let (mut signs, mut sentences, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for (index, rule) in puzzle.rules().iter().enumerate() {
            let size = puzzle.shape().size() as isize;
            let spots: Vec<Spot> =
                puzzle.cells_of_rule(index).iter().map(|&cell| (cell as isize / size, cell as isize % size)).collect();
            // What has no usual drawing as it lies here is spelled out.
            let (sign, subject) = sign(rule, &spots, size, &mut lines)
                .and_then(|(sign, subject)| apart_from_others(puzzle, index, &signs, sign, subject))
                .unwrap_or_else(|| (Sign::None, capital(&rule.to_string().replace(':', " at"))));
            let demand = if let Sign::Copies(_) = sign {
                "they hold the same digit".to_owned()
            } else {
                rule.demand_at(puzzle.shape())
            };
            let sentence = format!("{subject}: {demand}.");
            sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
            signs.push(sign);
        }
        Self { signs, text: sentences.join(" ") }
    }
}

/// The sign of a rule, or another, such that it cannot be mixed up with the `earlier` ones.
fn apart_from_others(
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
    match sign {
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

/// The cells of all clones, each with a name that it shares with those that must have its digit.
fn copies(puzzle: &Grid) -> Vec<(usize, String)> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for cells in (0..puzzle.rules().len())
        .filter(|&rule| puzzle.rules()[rule].name() == "clone")
        .map(|rule| puzzle.cells_of_rule(rule))
    {
        for (&one, &other) in cells.iter().zip(&cells[cells.len() / 2..]) {
            let joined: Vec<usize> =
                classes.extract_if(.., |class| class.contains(&one) || class.contains(&other)).flatten().collect();
            classes.push(BTreeSet::from_iter(joined.into_iter().chain([one, other])).into_iter().collect());
        }
    }
    classes.sort_unstable();
    let name = |index: usize| char::from(b'a' + (index % 26) as u8).to_string() + &"'".repeat(index / 26);
    classes
        .into_iter()
        .enumerate()
        .flat_map(|(index, class)| class.into_iter().map(move |cell| (cell, name(index))))
        .collect()
}

pub fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// With what to call it. `lines` has the kinds of plain line so far.
fn sign<'a>(
    rule: &'a Rule,
    spots: &[Spot],
    size: isize,
    lines: &mut Vec<(&'a str, &'a [u32])>,
) -> Option<(Sign, String)> {
    let apart = |one: Spot, other: Spot| ((one.0 - other.0).abs(), (one.1 - other.1).abs());
    let share_an_edge = matches!(*spots, [one, other] if matches!(apart(one, other), (0, 1) | (1, 0)));
    let share_a_corner = spots.len() == 4
        && spots.iter().all(|&one| spots.iter().all(|&other| matches!(apart(one, other), (..=1, ..=1))));
    let (sign, subject) = match (rule.name(), rule.place()) {
        ("regions", _) => (Sign::None, "Regions"),
        ("windows", _) => (Sign::Shaded, "Shaded windows"),
        ("house", _) if is_one_piece(spots) => (Sign::Shaded, "Each shaded area"),
        ("clone", _) => (Sign::Copies(Vec::new()), "Cells with the same small letter"),
        (name, _) if name.starts_with("diagonal") => (Sign::Diagonals, "Diagonals"),
        (name, Place::Grid) => return Some((Sign::None, capital(name))),
        (name, &Place::Line(edge, index)) => {
            let along = index as isize - 1;
            let at = match edge {
                Edge::Left => (along, -1),
                Edge::Right => (along, size),
                Edge::Top => (-1, along),
                Edge::Bottom => (size, along),
            };
            let (frame, subject) = match name {
                "x-sum" => (Frame::Circle, "X-sums, in circles outside"),
                "skyscraper" => (Frame::Square, "Skyscrapers, in squares outside"),
                _ => (Frame::None, "Sandwich sums, outside"),
            };
            (Sign::Outside { at, frame, step: None }, subject)
        }
        ("cage", _) if is_one_piece(spots) => (Sign::Cage, "Cages"),
        ("sum", _) if share_an_edge => (Sign::EdgeSum, "X (10), V (5) or a sum between two cells"),
        ("sum", _) => (little_killer(spots, size)?, "Along each arrow from outside"),
        ("white", _) if share_an_edge && rule.numbers().is_empty() => (Sign::Dot { is_black: false }, "White dots"),
        ("black", _) if share_an_edge && rule.numbers().is_empty() => (Sign::Dot { is_black: true }, "Black dots"),
        (name @ ("white" | "black"), _) if share_an_edge => {
            return Some((
                Sign::Dot { is_black: name == "black" },
                format!("{} dots with a {}", capital(name), rule.numbers()[0]),
            ));
        }
        ("odd", _) => (Sign::Odd, "Grey circles"),
        ("even", _) => (Sign::Even, "Grey squares"),
        ("minimum", _) => (Sign::Chevrons { point_out: false }, "Marks that point in"),
        ("maximum", _) => (Sign::Chevrons { point_out: true }, "Marks that point out"),
        ("quadruple", _) if share_a_corner && rule.numbers().len() <= 4 => (Sign::Quadruple, "Circles on corners"),
        ("candidates", _) if rule.numbers().len() <= 9 => (Sign::Candidates, "Small digits"),
        ("row-indexer", _) => (Sign::Letter('R'), "R"),
        ("column-indexer", _) => (Sign::Letter('C'), "C"),
        ("box-indexer", _) => (Sign::Letter('B'), "B"),
        _ if !spots.windows(2).all(|two| matches!(apart(two[0], two[1]), (..=1, ..=1))) && rule.name() != "arrow" => {
            return None;
        }
        ("thermo", _) => (Sign::Thermometer { is_slow: false }, "Thermometers, from the bulb"),
        ("slow-thermo", _) => (Sign::Thermometer { is_slow: true }, "Hollow thermometers, from the bulb"),
        ("arrow", _) => (Sign::Arrow, "Arrows"),
        ("between", _) => (Sign::Ends { are_square: false }, "Lines between circles"),
        ("double-arrow", _) => (Sign::Ends { are_square: true }, "Lines between squares"),
        ("zipper", _) => (Sign::Zipper, "Lines with a diamond at the middle"),
        (name, _) if PLAIN_LINES.contains(&name) => {
            let kind = (name, rule.numbers());
            lines.extend((!lines.contains(&kind)).then_some(kind));
            let &(look, subject) = LOOKS.get(lines.iter().position(|&known| known == kind)?)?;
            (Sign::Line(look), subject)
        }
        _ => return None,
    };
    Some((sign, subject.to_owned()))
}

fn is_one_piece(spots: &[Spot]) -> bool {
    let mut reached = spots[..1].to_vec();
    let touches =
        |reached: &[Spot], spot: &Spot| reached.iter().any(|own| (own.0 - spot.0).abs() + (own.1 - spot.1).abs() == 1);
    while let Some(&next) = spots.iter().find(|spot| !reached.contains(spot) && touches(&reached, spot)) {
        reached.push(next);
    }
    reached.len() == spots.len()
}

/// Nothing unless the cells are a whole diagonal, from edge to edge.
fn little_killer(spots: &[Spot], size: isize) -> Option<Sign> {
    let is_on = |(row, column): &Spot| (0..size).contains(row) && (0..size).contains(column);
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().find_map(|step: Spot| {
        let at = (spots[0].0 - step.0, spots[0].1 - step.1);
        let path = (1..).map(|count| (at.0 + count * step.0, at.1 + count * step.1)).take_while(is_on);
        (!is_on(&at) && path.eq(spots.iter().copied())).then_some(Sign::Outside {
            at,
            frame: Frame::None,
            step: Some(step),
        })
    })
}
