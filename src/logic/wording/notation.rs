//! Cells, digits and candidates in r4c5 notation.

use crate::logic::bits::{Bits, each};
use crate::logic::deduction::{Candidate, ChosenLines, Deduction};
use crate::logic::scene::Scene;
use crate::prose::list;

/// A part of a step's reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// How far it is indented under the first.
    pub depth: usize,
    /// One or more sentences.
    pub text: String,
}

impl Paragraph {
    pub(super) fn top(text: String) -> Self {
        Self { depth: 0, text }
    }

    pub(super) fn item(text: String) -> Self {
        Self { depth: 1, text }
    }
}

pub fn capital(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

impl Scene {
    pub fn cell(&self, cell: usize) -> String {
        self.puzzle.shape().cell_name(cell)
    }

    pub fn cells(&self, cells: &[usize], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    /// As the puzzle writes it.
    pub fn digit(&self, digit: usize) -> char {
        self.puzzle.symbol(digit as u8 + 1)
    }

    pub fn digits(&self, digits: Bits, conjunction: &str) -> String {
        list(each(digits).map(|digit| self.digit(digit)), conjunction)
    }

    pub fn house(&self, house: usize) -> &str {
        &self.terrain.houses[house].name
    }

    /// `rows 2, 5 and 7`.
    pub fn lines(&self, lines: ChosenLines) -> String {
        let kind = if lines.kind == self.terrain.first_row { "rows" } else { "columns" };
        format!("{kind} {}", list(each(lines.chosen).map(|line| line + 1), "and"))
    }

    /// `r4c5 is 7` or `r4c5 is not 7`.
    pub fn claim(&self, candidate: Candidate, holds: bool) -> String {
        format!(
            "{} is {}{}",
            self.cell(candidate.cell()),
            if holds { "" } else { "not " },
            self.digit(candidate.digit())
        )
    }

    /// The digits that leave the same cells, with those.
    pub fn alike(&self, candidates: &[Candidate]) -> Vec<(Bits, Vec<usize>)> {
        let mut groups: Vec<(Bits, Vec<usize>)> = Vec::new();
        for digit in each(candidates.iter().fold(0, |digits: Bits, candidate| digits | 1 << candidate.digit())) {
            let mut cells: Vec<usize> =
                candidates.iter().filter(|own| own.digit() == digit).map(|own| own.cell()).collect();
            cells.sort_unstable();
            match groups.iter_mut().find(|(_, known)| *known == cells) {
                Some((digits, _)) => *digits |= 1 << digit,
                None => groups.push((1 << digit, cells)),
            }
        }
        groups
    }

    /// `So remove 3 from r1c2 and r1c4; 5 and 6 from r2c2.`
    pub fn conclusion(&self, step: &Deduction) -> String {
        let removal = |(digits, cells): (Bits, Vec<usize>)| {
            format!("{} from {}", self.digits(digits, "and"), self.cells(&cells, "and"))
        };
        match step.placement {
            Some(candidate) => format!("So {}.", self.claim(candidate, true)),
            None => format!(
                "So remove {}.",
                self.alike(&step.eliminations).into_iter().map(removal).collect::<Vec<_>>().join("; ")
            ),
        }
    }
}
