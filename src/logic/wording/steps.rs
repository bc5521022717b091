//! A whole step: its pattern in the words that suit it, and then what follows.

use super::notation::Paragraph;
use super::{alternating, chains, eureka, patterns, rules, sets, uniqueness};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::scene::Scene;

pub fn describe(scene: &Scene, step: &Deduction) -> Vec<Paragraph> {
    let one = |text: String| vec![Paragraph::top(text)];
    let mut parts = match (&step.pattern, eureka::links_of(step)) {
        (_, Some(chain)) => alternating::describe(scene, step, &chain),
        (Pattern::Chain(chain), _) => return chains::describe(scene, step, chain),
        (Pattern::Twins(twins), _) => return twins.iter().flat_map(|twin| describe(scene, twin)).collect(),
        (Pattern::Exclusion { cells, excluders }, _) => patterns::exclusion(scene, step, cells, *excluders),
        (&Pattern::Wing { pivot, pincers }, _) => one(patterns::wing(scene, pivot, pincers)),
        (Pattern::Colours(colours), _) => patterns::colours(scene, colours),
        (Pattern::Loop { cells, digits, escape }, _) => one(uniqueness::ring(scene, cells, *digits, *escape)),
        (Pattern::Bug { extras, escape }, _) => one(uniqueness::bug(scene, extras, *escape)),
        (Pattern::SueDeCoq { houses, centre, arms }, _) => one(sets::sue_de_coq(scene, *houses, centre, arms)),
        (Pattern::Sets { sets, links }, _) => sets::chain(scene, step, sets, links),
        (Pattern::Blossom { stem, petals }, _) => sets::blossom(scene, step, *stem, petals),
        (Pattern::Demand { index, cells, needs }, _) => one(rules::describe(scene, *index, cells, *needs)),
        _ => one(patterns::simple_reason(scene, step)),
    };
    match parts.last_mut() {
        Some(Paragraph { depth: 0, text }) => *text = format!("{text} {}", scene.conclusion(step)),
        _ => parts.push(Paragraph::top(scene.conclusion(step))),
    }
    parts.extend(eureka::eureka(scene, step).map(|notation| Paragraph::top(format!("Eureka: {notation}"))));
    parts
}
