//! How each of a puzzle's rules is shown in black and white, and the words that go with that.

use ninefold::{Edge, Grid, Place, Rule};

use super::crowding::{Crowd, Drawn};
use super::sign::{Frame, Look, Sign, Spot, name_copies};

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

pub struct Legend {
    /// For each rule.
    pub signs: Vec<Sign>,
    pub text: String,
    /// The rules that have no sign, though they need one.
    written_out: Vec<usize>,
}

/// The plain lines that have one look.
struct Lines<'a> {
    kind: (&'a str, &'a [u32]),
    spots: Vec<Spot>,
}

/// The rules that only the words under a grid would give.
pub fn undrawn(puzzle: &Grid) -> Vec<&Rule> {
    Legend::of(puzzle).written_out.iter().map(|&rule| &puzzle.rules()[rule]).collect()
}

impl Legend {
    pub fn of(puzzle: &Grid) -> Self {
        let (mut signs, mut sentences, mut lines, mut written_out) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut crowd = Crowd::default();
        // A broad line that meets a thermometer, or ends in a grey circle, would look like one.
        let has = |name: &str| puzzle.rules().iter().any(|rule| rule.name() == name);
        let mut looks = LOOKS.to_vec();
        looks.retain(|(look, _)| match look {
            Look::Broad => !has("thermo") && !has("odd"),
            Look::Hollow => !has("slow-thermo"),
            _ => true,
        });
        for (index, rule) in puzzle.rules().iter().enumerate() {
            let size = puzzle.shape().size() as isize;
            let spots: Vec<Spot> =
                puzzle.cells_of_rule(index).iter().map(|&cell| (cell as isize / size, cell as isize % size)).collect();
            // What has no usual drawing as it lies here is spelled out.
            let (sign, subject) = sign(rule, &spots, size, &looks, &mut lines)
                .and_then(|(sign, subject)| {
                    apart_from_others(&mut crowd, Drawn { puzzle, rule: index, sign: &sign }, &signs, subject)
                })
                .unwrap_or_else(|| {
                    written_out.push(index);
                    (Sign::None, capital(&rule.to_string().replace(':', " at")))
                });
            let demand = if let Sign::Copies(_) = sign {
                "they hold the same digit".to_owned()
            } else {
                rule.demand_at(puzzle.shape())
            };
            let sentence = format!("{subject}: {demand}.");
            sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
            signs.push(sign);
        }
        name_copies(puzzle, &mut signs);
        let last = puzzle.shape().size() as u8;
        if last > 9 && puzzle.rules().iter().any(|rule| !rule.numbers().is_empty()) {
            let unusual = (1..=last).filter(|&value| puzzle.symbol(value).to_digit(10) != Some(value.into()));
            let keys: Vec<String> = unusual.map(|value| format!("{}={value}", puzzle.symbol(value))).collect();
            sentences.push(keys.join(", ") + ".");
        }
        Self { signs, text: sentences.join(" "), written_out }
    }
}

/// The sign of a rule, or another, such that it cannot be mixed up with the `earlier` ones.
fn apart_from_others(crowd: &mut Crowd, own: Drawn<'_>, earlier: &[Sign], subject: String) -> Option<(Sign, String)> {
    match own.sign {
        Sign::Candidates if own.puzzle.has_marks() => None,
        sign if crowd.admit(own, earlier) => Some((sign.clone(), subject)),
        Sign::Shaded => apart_from_others(crowd, Drawn { sign: &Sign::Cage, ..own }, earlier, "Cages".to_owned()),
        _ => None,
    }
}

pub fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// With what to call it. `lines` has the plain lines so far, by their look.
fn sign<'a>(
    rule: &'a Rule,
    spots: &[Spot],
    size: isize,
    looks: &[(Look, &'static str)],
    lines: &mut Vec<Lines<'a>>,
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
        ("negative-ratio", _) => (Sign::None, "All black dots are given"),
        ("negative-xv", _) => (Sign::None, "Every X and V is given"),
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
                format!("{} dots marked {}", capital(name), rule.numbers()[0]),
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
            // Two that touch would look like one, which only for a whisper says the same.
            let is_apart = |known: &Lines| name == "whisper" || !spots.iter().any(|spot| known.spots.contains(spot));
            let place = lines.iter().position(|known| known.kind == kind && is_apart(known)).unwrap_or(lines.len());
            let &(look, subject) = looks.get(place)?;
            lines.extend((place == lines.len()).then(|| Lines { kind, spots: Vec::new() }));
            lines[place].spots.extend(spots);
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
