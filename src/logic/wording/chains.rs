//! A chain in plain words, link by link.

use std::sync::Arc;

use super::notation::{cell, claim, house, list};
use super::patterns::{Paragraph, conclusion, simple_reason};
use crate::logic::deduction::{Chain, ChainShape, Deduction, Link, Pattern, Reason};

pub fn describe(step: &Deduction, chain: &Chain) -> Vec<Paragraph> {
    let mut lines = Vec::new();
    push_chain(&mut lines, 0, step, chain);
    lines
}

fn said(link: &Link) -> String {
    claim(link.candidate, link.holds)
}

fn push_chain(lines: &mut Vec<Paragraph>, depth: usize, step: &Deduction, chain: &Chain) {
    let assumption = chain.branches[0][0].candidate;
    let assumed = || chain.branches.iter().map(|branch| branch[0].candidate);
    let opening = match chain.shape {
        ChainShape::Double => Some(format!("Either {} or it is not.", claim(assumption, true))),
        ChainShape::Cell => {
            Some(format!("The cell {} is {}.", cell(assumption.cell()), list(assumed().map(|each| each.value()), "or")))
        }
        ChainShape::Region(within) => Some(format!(
            "In {}, {} is at {}.",
            house(within),
            assumption.value(),
            list(assumed().map(|each| cell(each.cell())), "or")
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
                text: format!("Suppose {}.{}", said(&branch[0]), if branch.len() > 1 { " Then:" } else { "" }),
            });
        }
        push_branch(lines, depth + 1, branch, &mut told);
    }
    let end = &chain.branches[0][chain.branches[0].len() - 1];
    let closing = match chain.shape {
        ChainShape::Forcing => "That contradicts the supposition.".to_owned(),
        ChainShape::Contradiction => {
            format!("But {} cannot both be {} and not be.", cell(end.candidate.cell()), end.candidate.value())
        }
        ChainShape::Cycle => {
            "The chain closes, and it runs backwards too: either all these statements hold or all their \
            opposites do. A candidate that both cases rule out can go."
                .to_owned()
        }
        _ => format!("In every case {}.", said(end)),
    };
    lines.push(Paragraph { depth, text: format!("{closing} {}", conclusion(step)) });
}

/// What has been written already: a link, or an inner step.
enum Told<'a> {
    Link(&'a Link),
    Deduction(&'a Arc<Deduction>),
}

fn push_branch<'a>(lines: &mut Vec<Paragraph>, depth: usize, branch: &'a [Link], told: &mut Vec<Told<'a>>) {
    for link in &branch[1..] {
        if told
            .iter()
            .any(|old| matches!(old, Told::Link(old) if (old.candidate, old.holds) == (link.candidate, link.holds)))
        {
            continue;
        }
        told.push(Told::Link(link));
        let premises = || link.premises.iter().map(|&premise| &branch[premise]);
        let why = match &link.reason {
            Reason::Assumed => continue,
            Reason::Cell if link.holds => "its last candidate".to_owned(),
            Reason::House(within) if link.holds => {
                format!("the last place for {} in {}", link.candidate.value(), house(*within))
            }
            Reason::Cell => format!("since it is {}", list(premises().map(|premise| premise.candidate.value()), "and")),
            Reason::House(_) => {
                format!("since it sees {}", list(premises().map(|premise| cell(premise.candidate.cell())), "and"))
            }
            Reason::Deduction(inner) => {
                if !told.iter().any(|old| matches!(old, Told::Deduction(old) if Arc::ptr_eq(old, inner))) {
                    told.push(Told::Deduction(inner));
                    push_inner_step(lines, depth, inner);
                }
                format!("by the {} above", inner.technique.title())
            }
        };
        lines.push(Paragraph { depth, text: format!("{}, {why}.", said(link)) });
    }
}

fn push_inner_step(lines: &mut Vec<Paragraph>, depth: usize, step: &Deduction) {
    let heading = format!("{} (with the candidates now left):", step.technique.title());
    if let Pattern::Chain(chain) = &step.pattern {
        lines.push(Paragraph { depth, text: heading });
        push_chain(lines, depth + 1, step, chain);
    } else {
        lines.push(Paragraph { depth, text: format!("{heading} {}", simple_reason(step)) });
    }
}
