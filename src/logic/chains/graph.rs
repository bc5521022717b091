//! The links between a board's candidates, and the length of every shortest chain over them.

use crate::logic::bits;
use crate::logic::board::RatingBoard;
use crate::logic::classic_sets::{cell_at, each, first, places_of, sees, shared_houses, size};
use crate::logic::deduction::{Candidate, Reason};

/// Which links a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedLinks {
    /// Within houses only, so a chain keeps to one digit.
    OneDigit,
    /// From false to true only within cells of two candidates.
    Pairs,
    Mixed,
}

/// A board's candidates, numbered in scan order.
pub struct Numbering {
    pub candidates: Vec<Candidate>,
    numbers: [[u16; 9]; 81],
}

impl Numbering {
    pub fn new(board: &RatingBoard) -> Self {
        let mut numbering = Self { candidates: Vec::with_capacity(256), numbers: [[0; 9]; 81] };
        for cell in 0..81 {
            for digit in each(board.marks.digits[cell]) {
                numbering.numbers[cell][digit] = numbering.candidates.len() as u16;
                numbering.candidates.push(Candidate::new(cell, digit));
            }
        }
        numbering
    }

    pub fn of(&self, cell: usize, digit: usize) -> usize {
        self.numbers[cell][digit].into()
    }
}

/// Lists of candidate numbers, one for each candidate.
#[derive(Default)]
struct Lists {
    ends: Vec<u16>,
    items: Vec<u16>,
}

impl Lists {
    fn with_room(lists: usize, items_each: usize) -> Self {
        let mut ends = Vec::with_capacity(lists + 1);
        ends.push(0);
        Self { ends, items: Vec::with_capacity(lists * items_each) }
    }

    fn end_list(&mut self) {
        self.ends.push(self.items.len() as u16);
    }

    fn get(&self, index: usize) -> &[u16] {
        &self.items[self.ends[index].into()..self.ends[index + 1].into()]
    }
}

/// One bit for each of up to 256 assumptions, all followed at once.
type AssumptionBits = [u64; 4];

fn include(sources: &mut AssumptionBits, more: &AssumptionBits) {
    (0..4).for_each(|word| sources[word] |= more[word]);
}

/// By candidate.
pub struct Lengths {
    /// The nodes in the shortest chain that refutes it, or 0.
    pub of_chain: Vec<u16>,
    /// No cycle through it that removes anything has fewer nodes. The victim of a cycle is refuted, and makes each of
    /// its nodes both true and false, by chains that are at most two nodes longer.
    pub least_cycle: Vec<u16>,
}

pub struct ImplicationGraph<'a> {
    pub board: &'a RatingBoard,
    pub numbering: &'a Numbering,
    links: AllowedLinks,
    strong: Lists,
    /// Only towards relays, since a chain ends at any other false candidate.
    weak: Lists,
    /// The candidates that have a strong link.
    pub relays: Vec<u16>,
}

impl<'a> ImplicationGraph<'a> {
    pub fn new(board: &'a RatingBoard, numbering: &'a Numbering, links: AllowedLinks) -> Self {
        let count = numbering.candidates.len();
        let (mut strong, mut weak, mut relays) =
            (Lists::with_room(count, 4), Lists::with_room(count, 12), Vec::with_capacity(count));
        let mut relay_marks = board.marks;
        for (number, candidate) in numbering.candidates.iter().enumerate() {
            let (cell, digit) = (candidate.cell(), candidate.digit());
            let start = strong.items.len();
            let others = board.marks.digits[cell] & !(1 << digit);
            if links != AllowedLinks::OneDigit && size(others) == 1 {
                strong.items.push(numbering.of(cell, first(others)) as u16);
            }
            for (house, position) in places_of(cell) {
                let others = board.marks.places[house][digit] & !(1 << position);
                if links != AllowedLinks::Pairs && size(others) == 1 {
                    let other = numbering.of(cell_at(house, first(others)), digit) as u16;
                    if !strong.items[start..].contains(&other) {
                        strong.items.push(other);
                    }
                }
            }
            strong.end_list();
            if strong.items.len() > start { relays.push(number as u16) } else { relay_marks.remove(cell, digit) }
        }
        for candidate in &numbering.candidates {
            let (cell, digit) = (candidate.cell(), candidate.digit());
            if links != AllowedLinks::OneDigit {
                for other in each(relay_marks.digits[cell] & !(1 << digit)) {
                    weak.items.push(numbering.of(cell, other) as u16);
                }
            }
            for (kind, (house, position)) in places_of(cell).into_iter().enumerate() {
                let listed = if kind == 0 { 1 << position } else { 0b111 << (position / 3 * 3) };
                for other in each(relay_marks.places[house][digit] & !listed) {
                    weak.items.push(numbering.of(cell_at(house, other), digit) as u16);
                }
            }
            weak.end_list();
        }
        Self { board, numbering, links, strong, weak, relays }
    }

    /// What is true if this candidate is false.
    pub fn strong(&self, number: usize) -> &[u16] {
        self.strong.get(number)
    }

    /// The relays that are false if this candidate is true.
    pub fn weak(&self, number: usize) -> &[u16] {
        self.weak.get(number)
    }

    pub fn excludes(&self, a: Candidate, b: Candidate) -> bool {
        if a.digit() == b.digit() {
            sees(a.cell(), b.cell())
        } else {
            a.cell() == b.cell() && self.links != AllowedLinks::OneDigit
        }
    }

    /// The rule by which `to`, true or false, follows from `from`.
    pub fn reason(&self, from: Candidate, to: Candidate, holds: bool) -> Reason {
        let is_link = |&house: &usize| !holds || size(self.board.marks.places[house][to.digit()]) == 2;
        let house = shared_houses(1 << from.cell() | 1 << to.cell()).find(is_link).filter(|_| from.cell() != to.cell());
        house.map_or(Reason::Cell, Reason::House)
    }

    /// The chains from each candidate's being `assumed` to the opposite. Longer ones are sought for as long as `goes_on`,
    /// which is told the length of the shortest, if there is one yet, and the length that has been reached.
    pub fn chain_lengths(&self, assumed: bool, goes_on: impl Fn(Option<u16>, u16) -> bool) -> Lengths {
        let count = self.numbering.candidates.len();
        let (mut lengths, mut least_cycle, mut shortest) = (vec![0; count], vec![u16::MAX; count], None);
        for base in (0..count).step_by(256) {
            // The assumptions that make each relay false at once; its being true refutes them.
            let mut direct: Vec<AssumptionBits> = vec![[0; 4]; count];
            for source in base..count.min(base + 256) {
                let own = [source as u16];
                for &relay in if assumed { self.weak(source) } else { &own } {
                    direct[usize::from(relay)][(source - base) / 64] |= 1 << (source % 64);
                }
            }
            let (mut off, mut on, mut refuted) = (direct.clone(), vec![[0; 4]; count], [0; 4]);
            for length in (if assumed { 4 } else { 2 }..).step_by(2) {
                let (mut hit, mut grew) = ([0; 4], false);
                for relay in self.relays.iter().map(|&relay| usize::from(relay)) {
                    let mut sources = [0; 4];
                    self.strong(relay).iter().for_each(|&other| include(&mut sources, &off[usize::from(other)]));
                    (0..4).for_each(|word| hit[word] |= sources[word] & direct[relay][word] & !refuted[word]);
                    grew |= sources != on[relay];
                    on[relay] = sources;
                }
                if hit != [0; 4] {
                    for (word, &sources) in hit.iter().enumerate() {
                        bits::each(sources).for_each(|source| lengths[base + 64 * word + source] = length);
                    }
                    include(&mut refuted, &hit);
                    shortest = Some(shortest.map_or(length, |known: u16| known.min(length)));
                }
                for relay in
                    self.relays.iter().map(|&relay| usize::from(relay)).filter(|_| assumed && refuted != [0; 4])
                {
                    let both = (0..4).fold(0, |any, word| any | on[relay][word] & off[relay][word] & refuted[word]);
                    least_cycle[relay] = least_cycle[relay].min(if both != 0 { length - 2 } else { u16::MAX });
                }
                if !grew || !goes_on(shortest, length) {
                    break;
                }
                for relay in self.relays.iter().map(|&relay| usize::from(relay)) {
                    let mut sources = off[relay];
                    self.weak(relay).iter().for_each(|&other| include(&mut sources, &on[usize::from(other)]));
                    off[relay] = sources;
                }
            }
        }
        Lengths { of_chain: lengths, least_cycle }
    }
}
