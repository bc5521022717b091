//! Chains in Eureka notation, where `=` is a strong link and `-` a weak one.

use std::borrow::Cow;

use super::sets::removed_digits;
use crate::logic::bits::{Bits, count, each};
use crate::logic::deduction::{Alternating, Bond, ChainShape, Deduction, Link, Pattern, Reason, Strong};
use crate::logic::scene::Scene;

/// A step's links, if they alternate. The scale writes such a chain as a supposition that comes back to itself.
pub fn links_of(step: &Deduction) -> Option<Cow<'_, Alternating>> {
    let (shape, links) = match &step.pattern {
        Pattern::Alternating(chain) => return Some(Cow::Borrowed(chain)),
        Pattern::Chain(chain) if matches!(chain.shape, ChainShape::Forcing | ChainShape::Cycle) => {
            (chain.shape, &chain.branches[0])
        }
        _ => return None,
    };
    if !links
        .iter()
        .skip(1)
        .enumerate()
        .all(|(before, link)| link.premises == [before] && link.holds != links[before].holds)
    {
        return None;
    }
    let strong = |ends: &[Link]| {
        let bond = match ends[1].reason {
            Reason::Cell => Bond::Cell,
            Reason::House(house) => Bond::House(house),
            _ => return None,
        };
        Some(Strong::between([ends[0].candidate, ends[1].candidate], bond))
    };
    let links = links[usize::from(links[0].holds)..].chunks_exact(2).map(strong).collect::<Option<Vec<Strong>>>()?;
    (!links.is_empty()).then_some(Cow::Owned(Alternating { links, is_loop: shape == ChainShape::Cycle }))
}

pub fn eureka(scene: &Scene, step: &Deduction) -> Option<String> {
    let (links, is_loop): (Vec<String>, bool) = match (&step.pattern, links_of(step)) {
        (_, Some(chain)) => (chain.links.iter().map(|link| strong(scene, link)).collect(), chain.is_loop),
        (Pattern::Sets { sets, links }, _) => {
            let is_loop = links.iter().any(|&digits| count(digits) == 2);
            let chain: Vec<Bits> = match links[..] {
                [both] if is_loop => [both & (both - 1), both & both.wrapping_neg(), both & (both - 1)].into(),
                _ => [&[removed_digits(step)], &links[..], &[removed_digits(step)]].concat(),
            };
            (
                sets.iter().zip(chain.windows(2)).map(|(set, ends)| within(scene, [ends[0], ends[1]], set)).collect(),
                is_loop,
            )
        }
        _ => return None,
    };
    let removal = |(gone, own): (Bits, Vec<usize>)| format!("{}<>{}", cells(scene, &own), digits(scene, gone));
    let result = match step.placement {
        Some(placed) => format!("{}={}", scene.cell(placed.cell()), scene.digit(placed.digit())),
        None => scene.alike(&step.eliminations).into_iter().map(removal).collect::<Vec<_>>().join(", "),
    };
    Some(format!("{}{} => {result}", links.join(" - "), if is_loop { " - loop" } else { "" }))
}

fn strong(scene: &Scene, Strong { ends: [from, to], bond }: &Strong) -> String {
    match bond {
        Bond::Cell => within(scene, [1 << from.digit, 1 << to.digit], &from.cells),
        Bond::Set(set) => within(scene, [1 << from.digit, 1 << to.digit], set),
        Bond::House(_) => {
            format!("({0}){1} = ({0}){2}", scene.digit(from.digit), cells(scene, &from.cells), cells(scene, &to.cells))
        }
    }
}

/// `(1=23)r1c12`: without the first digit, the cells hold all the others.
fn within(scene: &Scene, [from, to]: [Bits; 2], set: &[usize]) -> String {
    let between = scene.digits_of(set) & !from & !to;
    format!("({}={}{}){}", digits(scene, from), digits(scene, between), digits(scene, to), cells(scene, set))
}

fn digits(scene: &Scene, digits: Bits) -> String {
    each(digits).map(|digit| scene.digit(digit)).collect()
}

/// `r1c23` or `r12c3` where that cannot be misread, and else a list.
fn cells(scene: &Scene, cells: &[usize]) -> String {
    let (rows, columns): (Vec<usize>, Vec<usize>) =
        cells.iter().map(|&cell| scene.puzzle.shape().position(cell)).unzip();
    let joined = |numbers: &[usize]| numbers.iter().map(usize::to_string).collect::<String>();
    let is_one = |numbers: &[usize]| scene.terrain.size <= 9 && numbers.iter().all(|&number| number == numbers[0]);
    match (is_one(&rows), is_one(&columns)) {
        (true, _) => format!("r{}c{}", rows[0], joined(&columns)),
        (_, true) => format!("r{}c{}", joined(&rows), columns[0]),
        _ => cells.iter().map(|&cell| scene.cell(cell)).collect::<Vec<_>>().join(","),
    }
}
