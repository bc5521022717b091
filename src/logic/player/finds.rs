//! What a search has found: the first step, the simplest, or all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::board::sorted;
use crate::grid::{Deadline, Shape};
use crate::logic::bits::{Flow, GO_ON};
use crate::logic::deduction::{Candidate, Deduction, Pattern};
use crate::logic::technique::Technique;

/// What one path has searched in vain. Candidates only go, so where there are as many as then, nothing has changed.
#[derive(Clone, Default)]
pub struct FruitlessSearches {
    /// By the number of a search, the candidates that it had.
    fruitless: Vec<usize>,
    /// The last step beyond the hard ones was extreme, so the next is likely to be.
    pub is_after_extreme: bool,
}

/// A part of the grid that a technique is looked for in.
#[derive(Clone, Copy)]
pub enum SearchArea {
    Fish {
        size: usize,
        digit: usize,
    },
    /// By its place among the board's.
    Crossing(usize),
}

impl SearchArea {
    fn number(self) -> usize {
        match self {
            Self::Fish { size, digit } => (size - 2) * Shape::MAX_SIZE + digit,
            Self::Crossing(index) => 3 * Shape::MAX_SIZE + index,
        }
    }
}

impl FruitlessSearches {
    pub fn was_fruitless(&self, patch: SearchArea, candidates: usize) -> bool {
        self.fruitless.get(patch.number()) == Some(&candidates)
    }

    pub fn note_fruitless(&mut self, patch: SearchArea, candidates: usize) {
        self.fruitless.resize(self.fruitless.len().max(patch.number() + 1), 0);
        self.fruitless[patch.number()] = candidates;
    }
}

pub struct Finds {
    pub memory: FruitlessSearches,
    pub wants_all: bool,
    pub deadline: Deadline,
    pub steps: Vec<Deduction>,
    /// Of the step that is kept, when only one is.
    cost: usize,
    /// The place and cost of the simplest step for each conclusion, when all are.
    simplest: HashMap<(Technique, Vec<Candidate>), (usize, usize)>,
}

impl Finds {
    pub fn one(deadline: Deadline) -> Self {
        Self {
            memory: FruitlessSearches::default(),
            wants_all: false,
            deadline,
            steps: Vec::new(),
            cost: usize::MAX,
            simplest: HashMap::new(),
        }
    }

    pub fn all() -> Self {
        Self { wants_all: true, ..Self::one(Deadline::NEVER) }
    }

    /// For patterns that are all alike in difficulty.
    pub fn offer(&mut self, steps: impl IntoIterator<Item = Deduction>) -> Flow {
        for step in steps {
            self.steps.push(step);
            if !self.wants_all {
                return Flow::Break(());
            }
        }
        GO_ON
    }

    pub fn would_take(&self, cost: usize) -> bool {
        cost <= self.cost
    }

    /// For patterns of many lengths. Of two that cost the same, the one that removes more is the better.
    pub fn weigh(&mut self, cost: usize, step: Option<Deduction>) {
        let Some(step) = step else { return };
        if !self.wants_all {
            let removes_more = self.steps.iter().all(|kept| step.eliminations.len() > kept.eliminations.len());
            if cost < self.cost || (cost == self.cost && removes_more) {
                (self.cost, self.steps) = (cost, vec![step]);
            }
            return;
        }
        match self.simplest.entry((step.technique, step.eliminations.clone())) {
            Entry::Vacant(entry) => {
                entry.insert((self.steps.len(), cost));
                self.steps.push(step);
            }
            Entry::Occupied(mut entry) if cost < entry.get().1 => {
                entry.get_mut().1 = cost;
                self.steps[entry.get().0] = step;
            }
            Entry::Occupied(_) => {}
        }
    }

    /// Long searches ask this now and then.
    pub fn in_time(&self) -> Flow {
        if self.deadline.passed() { Flow::Break(()) } else { GO_ON }
    }

    /// Offers steps and, in a full list, each two with one key as a step that removes more than either.
    pub fn offer_with_twins<K: PartialEq>(&mut self, technique: Technique, steps: &[(K, Deduction)]) -> Flow {
        self.offer(steps.iter().map(|(_, step)| step).filter(|step| step.technique == technique).cloned())?;
        if !self.wants_all {
            return GO_ON;
        }
        for (index, (key, one)) in steps.iter().enumerate() {
            for (_, other) in steps[index + 1..].iter().filter(|(other, _)| other == key) {
                let both = sorted([&one.eliminations[..], &other.eliminations].concat());
                let is_more = both.len() > one.eliminations.len().max(other.eliminations.len());
                if is_more && [one.technique, other.technique].contains(&technique) {
                    let pattern = Pattern::Twins(Box::new([one.clone(), other.clone()]));
                    self.weigh(0, Deduction::eliminating(technique, both, pattern));
                }
            }
        }
        GO_ON
    }
}
