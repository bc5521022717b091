//! The patterns that would allow two solutions, in plain words.

use crate::logic::bits::{Bits, first};
use crate::logic::deduction::{Candidate, Escape};
use crate::logic::scene::Scene;
use crate::prose::list;

fn alternatives(scene: &Scene, extras: &[Candidate]) -> String {
    let of_cell = |extras: &[Candidate]| {
        format!(
            "{} is {}",
            scene.cell(extras[0].cell()),
            list(extras.iter().map(|extra| scene.digit(extra.digit())), "or")
        )
    };
    extras.chunk_by(|a, b| a.cell() == b.cell()).map(of_cell).collect::<Vec<_>>().join(", or ")
}

pub fn ring(scene: &Scene, ring: &[usize], pair: Bits, escape: Escape) -> String {
    let extras = scene.candidates(ring, !pair);
    let unless = if ring.iter().any(|&cell| scene.values[cell] != 0) { ", none of them a given," } else { "" };
    let threat = format!(
        "If {}{unless} held only {}, the two digits could swap, giving two solutions.",
        scene.cells(ring, "and"),
        scene.digits(pair, "and")
    );
    let [digit, other] = match escape {
        Escape::Cross { digit } | Escape::Corner { digit } => {
            [digit, first(pair & !(1 << digit))].map(|digit| scene.digit(digit))
        }
        _ => {
            return format!(
                "{threat} To prevent that, {}.{}",
                alternatives(scene, &extras),
                consequence(scene, &extras, escape)
            );
        }
    };
    let [floor, _, opposite, _] = [0, 1, 2, 3].map(|corner| scene.cell(ring[corner]));
    match escape {
        Escape::Cross { .. } => format!(
            "{threat} Its rows and columns have {digit} only in the corners. With {digit} in {}, it would be in both, and \
             {other} in {floor} and {opposite}.",
            scene.cells(&[ring[1], ring[3]], "or")
        ),
        _ => format!(
            "{threat} The row and column of {opposite} have {digit} only in the corners. If {opposite} were {other}, \
             the corners beside it would be {digit}, and {floor} would be {other}."
        ),
    }
}

pub fn bug(scene: &Scene, extras: &[Candidate], escape: Escape) -> String {
    format!(
        "Without {}, every empty cell would have two candidates and every missing digit two places in each house, \
         which never has exactly one solution. To prevent that, {}.{}",
        list(
            extras.iter().map(|extra| format!("{} in {}", scene.digit(extra.digit()), scene.cell(extra.cell()))),
            "and"
        ),
        alternatives(scene, extras),
        consequence(scene, extras, escape)
    )
}

/// What follows from one of `extras` being true.
fn consequence(scene: &Scene, extras: &[Candidate], escape: Escape) -> String {
    let roof = list(extras.chunk_by(|a, b| a.cell() == b.cell()).map(|own| scene.cell(own[0].cell())), "and");
    match escape {
        Escape::OneDigit => format!(" A cell that sees {roof} is then not {}.", scene.digit(extras[0].digit())),
        Escape::Naked(set) => format!(
            " Whichever cell that is, it uses up {1} in {2} together with {0}. A cell that sees all the places of one of \
             those digits among them cannot have it.",
            scene.cells(&scene.cells_of(set), "and"),
            scene.digits(set.digits, "and"),
            scene.house(set.house)
        ),
        Escape::Hidden(set) => format!(
            " Then at most one of {roof} holds any of {}, whose only other room in {} is {}, which can hold nothing else.",
            scene.digits(set.digits, "and"),
            scene.house(set.house),
            scene.cells(&scene.cells_of(set), "and")
        ),
        Escape::Conjugate { house, digit } => format!(
            " In {}, {} fits only in {roof}, so one of them is {1}, and the other must be the cell that prevents it.",
            scene.house(house),
            scene.digit(digit)
        ),
        Escape::OneCell | Escape::Cross { .. } | Escape::Corner { .. } => String::new(),
    }
}
