//! Rates chains by their length, and keeps the simplest.

use crate::logic::deduction::{Candidate, Chain, Deduction, Pattern};
use crate::logic::technique::{Rating, Technique};

/// What decides between two chains, in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Merit {
    /// Summed in floating point as the scale's own program does, since its rounding breaks ties.
    rating: f64,
    complexity: usize,
    kind: ChainKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChainKind {
    Double,
    OneDigit,
    Pairs,
    Mixed,
    Cell,
    Region,
    Contradiction,
}

impl Merit {
    /// A tenth is added to `base` for each of 4, 6, 8, 12, 16, 24, 32... that the length exceeds.
    pub fn new(base: f64, complexity: usize, kind: ChainKind) -> Self {
        let (mut bonus, mut threshold) = (0.0, 4_usize);
        while complexity > threshold + 2 {
            bonus += 0.1;
            threshold += threshold / if threshold.is_power_of_two() { 2 } else { 3 };
        }
        Self { rating: base + bonus, complexity, kind }
    }

    pub fn step(
        self,
        technique: Technique,
        placement: Option<Candidate>,
        eliminations: Vec<Candidate>,
        chain: Chain,
    ) -> Deduction {
        let rating = Rating((self.rating * 10.0).round() as u8);
        Deduction { technique, rating, placement, eliminations, pattern: Pattern::Chain(chain) }
    }

    pub fn conclude(self, technique: Technique, (candidate, holds): Conclusion, chain: Chain) -> Deduction {
        self.step(technique, holds.then_some(candidate), Vec::from_iter((!holds).then_some(candidate)), chain)
    }
}

/// A candidate, and whether it is true.
pub type Conclusion = (Candidate, bool);

pub struct DeductionPool {
    /// In order of discovery. Without `by_claim`, the last is the best.
    found: Vec<Option<(Merit, Deduction)>>,
    /// For each claim, the index of its best chain; empty if only the best of all is wanted.
    by_claim: Vec<u16>,
}

const NONE: u16 = u16::MAX;

impl DeductionPool {
    pub fn of_best() -> Self {
        Self { found: Vec::new(), by_claim: Vec::new() }
    }

    pub fn of_all() -> Self {
        Self { found: Vec::new(), by_claim: vec![NONE; 2 * 729] }
    }

    pub fn wants_all(&self) -> bool {
        !self.by_claim.is_empty()
    }

    fn slot((candidate, holds): Conclusion) -> usize {
        (candidate.cell() * 9 + candidate.digit()) * 2 + usize::from(holds)
    }

    /// The chain to beat. A cycle has no single claim.
    fn rival(&self, claim: Option<Conclusion>) -> Option<&Merit> {
        let entry = if self.wants_all() {
            self.found.get(usize::from(self.by_claim[Self::slot(claim?)]))
        } else {
            self.found.last()
        };
        entry?.as_ref().map(|(merit, _)| merit)
    }

    pub fn would_keep(&self, merit: Merit, claim: Option<Conclusion>) -> bool {
        self.rival(claim).is_none_or(|rival| merit < *rival)
    }

    /// Within one family, a longer chain than this cannot be kept.
    pub fn longest_useful(&self, claim: Conclusion) -> usize {
        self.rival(Some(claim)).map_or(usize::MAX, |rival| rival.complexity)
    }

    /// Call only if [`DeductionPool::would_keep`].
    pub fn keep(&mut self, merit: Merit, claim: Option<Conclusion>, step: Deduction) {
        if !self.wants_all() {
            self.found.clear();
        } else if let Some(claim) = claim {
            let index = std::mem::replace(&mut self.by_claim[Self::slot(claim)], self.found.len() as u16);
            self.found.get_mut(usize::from(index)).map(Option::take);
        }
        self.found.push(Some((merit, step)));
    }

    pub fn into_steps(self) -> Vec<Deduction> {
        let mut found: Vec<(Merit, Deduction)> = self.found.into_iter().flatten().collect();
        found.sort_by(|(a, _), (b, _)| a.partial_cmp(b).expect("ratings are numbers"));
        found.into_iter().map(|(_, step)| step).collect()
    }
}
