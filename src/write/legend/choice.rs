//! The sign that each rule gets, if its cells lie so that one can show it.

use super::sign::{Frame, Look, Sign, Spot, pill_length};
use crate::grid::{Edge, Place, Rule};

const PLAIN_LINES: [&str; 10] = [
    "renban",
    "whisper",
    "palindrome",
    "region-sum",
    "entropic",
    "modular",
    "nabner",
    "group-line",
    "sum-line",
    "sequence-line",
];

/// The plain lines that have one look.
pub struct LinesOfOneLook<'a> {
    kind: (&'a str, &'a [u32]),
    spots: Vec<Spot>,
}

pub fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

fn apart(one: Spot, other: Spot) -> (isize, isize) {
    ((one.0 - other.0).abs(), (one.1 - other.1).abs())
}

fn touch(one: Spot, other: Spot) -> bool {
    matches!(apart(one, other), (..=1, ..=1))
}

/// Whether a line through the cells shows just those, and their order.
fn can_be_traced(rule: &Rule, spots: &[Spot]) -> bool {
    let (pill, line) = spots.split_at(if rule.name() == "arrow" { pill_length(rule) } else { 0 });
    let runs = |step: Spot| pill.windows(2).all(|two| (two[0].0 + step.0, two[0].1 + step.1) == two[1]);
    let is_read_in_order =
        pill.is_empty() || (runs((0, 1)) || runs((1, 0))) && pill.iter().any(|&own| touch(own, line[0]));
    // Where a line meets itself it does not show which way it goes on. Only a whisper asks the same of every step.
    let meets_itself = rule.name() != "whisper" && (1..spots.len()).any(|index| spots[..index].contains(&spots[index]));
    is_read_in_order && !meets_itself && line.windows(2).all(|two| touch(two[0], two[1]))
}

/// With what to call it. `lines` has the plain lines so far, by their look.
pub fn sign<'a>(
    rule: &'a Rule,
    spots: &[Spot],
    size: isize,
    looks: &[(Look, &'static str)],
    lines: &mut Vec<LinesOfOneLook<'a>>,
) -> Option<(Sign, String)> {
    let share_an_edge = matches!(*spots, [one, other] if matches!(apart(one, other), (0, 1) | (1, 0)));
    let share_a_corner = spots.len() == 4 && spots.iter().all(|&one| spots.iter().all(|&other| touch(one, other)));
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
                "sandwich" => (Frame::None, "Sandwich sums, outside"),
                _ => return None,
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
        _ if !can_be_traced(rule, spots) => return None,
        ("thermo", _) => (Sign::Thermometer { is_slow: false }, "Thermometers, from the bulb"),
        ("slow-thermo", _) => (Sign::Thermometer { is_slow: true }, "Hollow thermometers, from the bulb"),
        ("arrow", _) => (Sign::Arrow, "Arrows"),
        ("between", _) => (Sign::Ends { are_square: false }, "Lines between circles"),
        ("double-arrow", _) => (Sign::Ends { are_square: true }, "Lines between squares"),
        ("zipper", _) => (Sign::Zipper, "Lines with a diamond at the middle"),
        (name, _) if PLAIN_LINES.contains(&name) => {
            let kind = (name, rule.numbers());
            // Two that touch would look like one, which only for a whisper says the same.
            let is_apart =
                |known: &LinesOfOneLook| name == "whisper" || !spots.iter().any(|spot| known.spots.contains(spot));
            let place = lines.iter().position(|known| known.kind == kind && is_apart(known)).unwrap_or(lines.len());
            let &(look, subject) = looks.get(place)?;
            lines.extend((place == lines.len()).then(|| LinesOfOneLook { kind, spots: Vec::new() }));
            lines[place].spots.extend(spots);
            (Sign::Line(look), subject)
        }
        _ => return None,
    };
    Some((sign, subject.to_owned()))
}

pub fn is_one_piece(spots: &[Spot]) -> bool {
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
