//! A chain in plain words, link by link.

use std::sync::Arc;

use super::notation::Paragraph;
use super::patterns::simple_reason;
use super::rules;
use crate::logic::deduction::{Chain, ChainShape, Deduction, Link, Need, Pattern, Reason};
use crate::logic::scene::Scene;
use crate::prose::list;

pub fn describe(scene: &Scene, step: &Deduction, chain: &Chain) -> Vec<Paragraph> {
    let mut lines = Vec::new();
    push_chain(scene, &mut lines, 0, step, chain);
    lines
}

fn said(scene: &Scene, link: &Link) -> String {
    scene.claim(link.candidate, link.holds)
}

fn push_chain(scene: &Scene, lines: &mut Vec<Paragraph>, depth: usize, step: &Deduction, chain: &Chain) {
    let assumption = chain.branches[0][0].candidate;
    let assumed = || chain.branches.iter().map(|branch| branch[0].candidate);
    let opening = match chain.shape {
        ChainShape::Double => Some(format!("Either {} or it is not.", scene.claim(assumption, true))),
        ChainShape::Cell => Some(format!(
            "The cell {} is {}.",
            scene.cell(assumption.cell()),
            list(assumed().map(|each| scene.digit(each.digit())), "or")
        )),
        ChainShape::Region(within) => Some(format!(
            "In {}, {} is at {}.",
            scene.house(within),
            scene.digit(assumption.digit()),
            list(assumed().map(|each| scene.cell(each.cell())), "or")
        )),
        _ => None,
    };
    lines.extend(opening.map(|text| Paragraph { depth, text }));
    let mut told = Vec::new();
    for (index, branch) in chain.branches.iter().enumerate() {
        // The two branches of a contradiction share their assumption, and often much more.
        if index == 0 || chain.shape != ChainShape::Contradiction {
            told.clear();
            lines.push(Paragraph {
                depth,
                text: format!("Suppose {}.{}", said(scene, &branch[0]), if branch.len() > 1 { " Then:" } else { "" }),
            });
        }
        push_branch(scene, lines, depth + 1, branch, &mut told);
    }
    let end = &chain.branches[0][chain.branches[0].len() - 1];
    let closing = match chain.shape {
        ChainShape::Forcing => "That contradicts the supposition.".to_owned(),
        ChainShape::Contradiction => {
            format!(
                "But {} cannot both be {} and not be.",
                scene.cell(end.candidate.cell()),
                scene.digit(end.candidate.digit())
            )
        }
        ChainShape::Cycle => {
            "The chain closes, and it runs backwards too: either all these statements hold or all their \
            opposites do. A candidate that both cases rule out can go."
                .to_owned()
        }
        ChainShape::Emptying(Need::Cell(cell)) => format!("That leaves no candidate for {}.", scene.cell(cell)),
        ChainShape::Emptying(Need::Digit { house, digit }) => {
            format!("That leaves no place for {} in {}.", scene.digit(digit), scene.house(house))
        }
        ChainShape::Emptying(Need::Demand(index)) => {
            format!("That leaves no way to keep {}.", rules::name(scene, index))
        }
        _ => format!("In every case {}.", said(scene, end)),
    };
    lines.push(Paragraph { depth, text: format!("{closing} {}", scene.conclusion(step)) });
}

/// What has been written already: a link, or an inner step.
enum AlreadyWritten<'a> {
    Link(&'a Link),
    Deduction(&'a Arc<Deduction>),
}

fn push_branch<'a>(
    scene: &Scene,
    lines: &mut Vec<Paragraph>,
    depth: usize,
    branch: &'a [Link],
    told: &mut Vec<AlreadyWritten<'a>>,
) {
    for link in &branch[1..] {
        if told
            .iter()
            .any(|old| matches!(old, AlreadyWritten::Link(old) if (old.candidate, old.holds) == (link.candidate, link.holds)))
        {
            continue;
        }
        told.push(AlreadyWritten::Link(link));
        let premises = || link.premises.iter().map(|&premise| &branch[premise]);
        let why = match &link.reason {
            Reason::Assumed => continue,
            Reason::Cell if link.holds => "its last candidate".to_owned(),
            Reason::House(within) if link.holds => {
                format!("the last place for {} in {}", scene.digit(link.candidate.digit()), scene.house(*within))
            }
            Reason::Cell => {
                format!("since it is {}", list(premises().map(|premise| scene.digit(premise.candidate.digit())), "and"))
            }
            Reason::Demand(index) => format!("by {}", rules::name(scene, *index)),
            Reason::House(_) | Reason::Peer => {
                format!("since it sees {}", list(premises().map(|premise| scene.cell(premise.candidate.cell())), "and"))
            }
            Reason::Deduction(inner) => {
                if !told.iter().any(|old| matches!(old, AlreadyWritten::Deduction(old) if Arc::ptr_eq(old, inner))) {
                    told.push(AlreadyWritten::Deduction(inner));
                    push_inner_step(scene, lines, depth, inner);
                }
                format!("by the {} above", inner.technique.title())
            }
        };
        lines.push(Paragraph { depth, text: format!("{}, {why}.", said(scene, link)) });
    }
}

fn push_inner_step(scene: &Scene, lines: &mut Vec<Paragraph>, depth: usize, step: &Deduction) {
    let heading = format!("{} (with the candidates now left):", step.technique.title());
    if let Pattern::Chain(chain) = &step.pattern {
        lines.push(Paragraph { depth, text: heading });
        push_chain(scene, lines, depth + 1, step, chain);
    } else {
        lines.push(Paragraph { depth, text: format!("{heading} {}", simple_reason(scene, step)) });
    }
}
