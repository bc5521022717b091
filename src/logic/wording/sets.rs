//! Sue de Coq and the patterns of almost locked sets, in plain words.

use super::notation::Paragraph;
use crate::logic::bits::{Bits, count};
use crate::logic::deduction::Deduction;
use crate::logic::scene::Scene;

/// `r1c1 and r1c2 (1, 2, 3)`.
fn with_digits(scene: &Scene, cells: &[usize]) -> String {
    format!("{} ({})", scene.cells(cells, "and"), scene.digits(scene.digits_of(cells), "or"))
}

pub fn removed_digits(step: &Deduction) -> Bits {
    step.eliminations.iter().fold(0, |digits, gone| digits | 1 << gone.digit())
}

pub fn sue_de_coq(scene: &Scene, houses: [usize; 2], centre: &[usize], arms: &[Vec<usize>; 2]) -> String {
    let [one, other] = houses.map(|house| scene.house(house));
    let [first, second] = [0, 1].map(|side| {
        scene.digits(scene.digits_of(&arms[side]) | scene.digits_of(centre) & !scene.digits_of(&arms[1 - side]), "and")
    });
    format!(
        "The centre, where {one} crosses {other}, is {}. Add {} in {one}, and {} in {other}. The two share no digit of \
         the centre, so these cells need all their digits: they use up {first} in {one}, and {second} in {other}.",
        with_digits(scene, centre),
        with_digits(scene, &arms[0]),
        with_digits(scene, &arms[1]),
    )
}

pub fn chain(scene: &Scene, step: &Deduction, sets: &[Vec<usize>], links: &[Bits]) -> Vec<Paragraph> {
    let name = |index: usize| format!("set {}", index + 1);
    let mut parts =
        vec![Paragraph::top("Each almost locked set has one digit more than cells, so it lacks just one.".to_owned())];
    for (index, set) in sets.iter().enumerate() {
        let link = index.checked_sub(1).map(|before| {
            let digits = scene.digits(links[before], "and");
            format!(" Restricted common: {digits}, which it and {} cannot both hold.", name(before))
        });
        parts.push(Paragraph::item(format!(
            "Set {}: {}.{}",
            index + 1,
            with_digits(scene, set),
            link.unwrap_or_default()
        )));
    }
    let (digits, last) = (scene.digits(removed_digits(step), "or"), name(sets.len() - 1));
    parts.push(Paragraph::top(match links {
        [both] if count(*both) == 2 => {
            "Each set lacks one of those two, so both are used, and each set holds all its other digits.".to_owned()
        }
        _ => format!(
            "If set 1 lacks {digits}, it holds the restricted common, which the next set then lacks, {} {last} \
             holds that digit. A cell that sees all its places in both cannot have it.",
            if sets.len() == 2 { "so" } else { "and so on until" }
        ),
    }));
    parts
}

pub fn blossom(scene: &Scene, step: &Deduction, stem: usize, petals: &[(usize, Vec<usize>)]) -> Vec<Paragraph> {
    let digit = scene.digits(removed_digits(step), "and");
    let petal = |(own, cells): &(usize, Vec<usize>)| {
        Paragraph::item(format!(
            "If it is {}, the petal {} lacks that, and holds {digit}.",
            scene.digit(*own),
            with_digits(scene, cells)
        ))
    };
    let opening = format!("The stem is {}. Each petal is an almost locked set.", with_digits(scene, &[stem]));
    let closing = "A cell that sees all the places of such a digit in every petal cannot have it.".to_owned();
    [Paragraph::top(opening)].into_iter().chain(petals.iter().map(petal)).chain([Paragraph::top(closing)]).collect()
}
