//! Each pattern but the chains, in plain words.

use super::notation::{cell, cells, claim, digits, house, lines, list, removals};
use crate::logic::board::Board;
use crate::logic::deduction::{Candidate, Deduction, Escape, Pattern};
use crate::logic::sets::{ALL, Cells, Set, each, each_cell, first, sees};
use crate::logic::technique::Technique;

/// A part of a step's reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// How far it is indented under the first.
    pub depth: usize,
    /// One or more sentences.
    pub text: String,
}

pub fn conclusion(step: &Deduction) -> String {
    match step.placement {
        Some(candidate) => format!("So {}.", claim(candidate, true)),
        None => format!("So remove {}.", removals(&step.eliminations)),
    }
}

/// `board` is as it stands before the step.
pub fn describe(board: &Board, step: &Deduction) -> Vec<Paragraph> {
    let top = |text: String| Paragraph { depth: 0, text };
    match &step.pattern {
        Pattern::Exclusion { cells, excluders } => exclusion(board, step, cells, *excluders),
        Pattern::Wing { pivot, pincers } => {
            vec![top(format!("{} {}", wing(board, *pivot, *pincers), conclusion(step)))]
        }
        Pattern::Loop { cells, digits, escape } => {
            vec![top(format!("{} {}", unique_loop(board, cells, *digits, *escape), conclusion(step)))]
        }
        Pattern::Bug { extras, escape } => vec![top(format!("{} {}", bug(extras, *escape), conclusion(step)))],
        _ => vec![top(format!("{} {}", simple_reason(step), conclusion(step)))],
    }
}

/// For the patterns that need no look at the board, which are those that chains use too.
pub fn simple_reason(step: &Deduction) -> String {
    let placed = step.placement.unwrap_or(Candidate::new(0, 0));
    match step.pattern {
        Pattern::Single { house: Some(within) } if step.technique == Technique::LastCell => {
            format!("The last empty cell of {} is {}.", house(within), cell(placed.cell()))
        }
        Pattern::Single { house: Some(within) } => {
            format!("In {}, {} has only one place left.", house(within), placed.value())
        }
        Pattern::Single { house: None } => format!("Only one candidate is left in {}.", cell(placed.cell())),
        Pattern::Locked { digit, base, cover, then } => {
            let rest = then.map(|other| format!(" That leaves it one place in {}.", house(other))).unwrap_or_default();
            let (base, cover) = (house(base), house(cover));
            format!(
                "In {base}, every place for {} lies in {cover}, so the rest of {cover} cannot have it.{rest}",
                digit + 1
            )
        }
        Pattern::NakedSet(set) => format!(
            "Between them, {} have only the candidates {}, and so use them up in {}.",
            cells(set.cells, "and"),
            digits(set.digits, "and"),
            house(set.house)
        ),
        Pattern::HiddenSet(set) => format!(
            "In {}, {} fit only in {}, so those cells hold nothing else.{}",
            house(set.house),
            digits(set.digits, "and"),
            cells(set.cells, "and"),
            step.placement
                .map(|placed| format!(" That leaves one place there for {}.", placed.value()))
                .unwrap_or_default()
        ),
        Pattern::Fish { digit, base_kind, bases, cover_kind, covers } => format!(
            "In {}, {} fits only in {}, so each of those gets its {1} there.",
            lines(base_kind, bases),
            digit + 1,
            lines(cover_kind, covers)
        ),
        _ => String::new(),
    }
}

fn wing(board: &Board, pivot: usize, pincers: [usize; 2]) -> String {
    let marks = &board.marks.digits;
    let shared = marks[pincers[0]] & marks[pincers[1]];
    let [one, other] = pincers.map(|pincer| {
        format!("If it is {}, {} is {}.", first(marks[pincer] & !shared) + 1, cell(pincer), first(shared) + 1)
    });
    let holders = 1 << pincers[0] | 1 << pincers[1] | Cells::from(marks[pivot] & shared != 0) << pivot;
    format!(
        "The pivot {} is {}. {one} {other} Either way one of {} is {}, and a cell that sees them all is not.",
        cell(pivot),
        digits(marks[pivot], "or"),
        cells(holders, "and"),
        first(shared) + 1
    )
}

fn alternatives(extras: &[Candidate]) -> String {
    let of_cell = |extras: &[Candidate]| {
        format!("{} is {}", cell(extras[0].cell()), list(extras.iter().map(|extra| extra.value()), "or"))
    };
    extras.chunk_by(|a, b| a.cell() == b.cell()).map(of_cell).collect::<Vec<String>>().join(", or ")
}

fn unique_loop(board: &Board, ring: &[usize], pair: Set, escape: Escape) -> String {
    let extras = board.candidates(ring.iter().fold(0, |all, cell| all | 1 << cell), !pair & ALL);
    format!(
        "If {} held only {}, the two digits could swap, giving two solutions. To prevent that, {}.{}",
        list(ring.iter().map(|&each| cell(each)), "and"),
        digits(pair, "and"),
        alternatives(&extras),
        consequence(&extras, escape)
    )
}

fn bug(extras: &[Candidate], escape: Escape) -> String {
    format!(
        "Without {}, every empty cell would have two candidates and every missing digit two places in each house, \
         which never has exactly one solution. To prevent that, {}.{}",
        list(extras.iter().map(|extra| format!("{} in {}", extra.value(), cell(extra.cell()))), "and"),
        alternatives(extras),
        consequence(extras, escape)
    )
}

/// What follows from one of `extras` being true.
fn consequence(extras: &[Candidate], escape: Escape) -> String {
    let roof = cells(extras.iter().fold(0, |roof, extra| roof | 1 << extra.cell()), "and");
    match escape {
        Escape::OneCell => String::new(),
        Escape::OneDigit => format!(" A cell that sees {roof} is then not {}.", extras[0].value()),
        Escape::Naked(set) => {
            format!(
                " Whichever cell that is, it uses up {1} in {2} together with {0}.",
                cells(set.cells, "and"),
                digits(set.digits, "and"),
                house(set.house)
            )
        }
        Escape::Hidden(set) => format!(
            " Then at most one of {roof} holds any of {}, whose only other room in {} is {}, which can hold nothing else.",
            digits(set.digits, "and"),
            house(set.house),
            cells(set.cells, "and")
        ),
        Escape::Conjugate { house: within, digit } => {
            format!(
                " In {}, {} fits only in {roof}, so one of them is {1}, and the other must be the cell that prevents it.",
                house(within),
                digit + 1
            )
        }
    }
}

fn exclusion(board: &Board, step: &Deduction, aligned: &[usize], excluders: Cells) -> Vec<Paragraph> {
    let names = list(aligned.iter().map(|&each| cell(each)), "and");
    let mut lines = vec![Paragraph { depth: 0, text: format!("Try the ways to fill {names}, in that order.") }];
    let mut fillings: Vec<Vec<Candidate>> = vec![Vec::new()];
    for &next in aligned {
        let extended = |filling: &Vec<Candidate>| {
            each(board.marks.digits[next])
                .map(|digit| [&filling[..], &[Candidate::new(next, digit)]].concat())
                .collect::<Vec<_>>()
        };
        fillings = fillings.iter().flat_map(extended).collect();
    }
    for filling in fillings.iter().filter(|filling| filling.iter().any(|used| step.eliminations.contains(used))) {
        let used = filling.iter().fold(0, |used: Set, candidate| used | 1 << candidate.digit());
        let repeated =
            filling.iter().find(|a| filling.iter().any(|b| a.digit() == b.digit() && sees(a.cell(), b.cell())));
        let emptied = each_cell(excluders).find(|&excluder| board.marks.digits[excluder] & !used == 0);
        let fault = match (repeated, emptied) {
            (Some(twice), _) => format!("puts two {}s in one house", twice.value()),
            (None, emptied) => format!("leaves no candidate for {}", cell(emptied.unwrap_or_default())),
        };
        let values: Vec<String> = filling.iter().map(|candidate| candidate.value().to_string()).collect();
        lines.push(Paragraph { depth: 1, text: format!("{} {fault}.", values.join(", ")) });
    }
    lines.push(Paragraph { depth: 0, text: conclusion(step) });
    lines
}
