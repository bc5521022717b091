//! Nishio, multiple, dynamic and nested chains: what assumptions refute or agree on.

use std::cell::OnceCell;

use super::family::{Family, FindAll};
use super::graph::Numbering;
use super::pool::{ChainKind, Conclusion, DeductionPool, Merit};
use super::proof::ProofEnd;
use super::propagate::{Consequences, Propagator};
use crate::grid::Deadline;
use crate::logic::board::RatingBoard;
use crate::logic::classic_sets::{cell_at, each, first, places_of, size};
use crate::logic::deduction::{Candidate, Chain, ChainShape};
use crate::logic::technique::Technique;

pub fn search(board: &RatingBoard, family: Family, deadline: Deadline, find_all: FindAll, pool: &mut DeductionPool) {
    let numbering = Numbering::new(board);
    let propagator = Propagator { board, numbering: &numbering, family, deadline, find_all };
    let followed: Vec<OnceCell<Consequences>> = numbering.candidates.iter().map(|_| OnceCell::new()).collect();
    let if_true = |cell: usize, digit: usize| {
        followed[numbering.of(cell, digit)].get_or_init(|| propagator.follow((Candidate::new(cell, digit), true)))
    };
    let mut judge = ChainJudge { propagator: &propagator, pool, scratch: Vec::new() };
    let fewest = if family == Family::Multiple { 3 } else { 2 };
    for cell in (0..81).filter(|&cell| size(board.marks.digits[cell]) >= fewest).take_while(|_| !deadline.passed()) {
        let digits = board.marks.digits[cell];
        for digit in each(digits) {
            if family != Family::Multiple {
                let if_false = propagator.follow((Candidate::new(cell, digit), false));
                judge.contradiction(if_true(cell, digit));
                judge.contradiction(&if_false);
                if family != Family::Nishio && size(digits) > 2 {
                    judge.agreements(&[if_true(cell, digit), &if_false], ChainShape::Double);
                }
            }
            for (house, position) in places_of(cell) {
                let places = board.marks.places[house][digit];
                if family != Family::Nishio && size(places) >= 2 && first(places) == position {
                    let cases: Vec<&Consequences> =
                        each(places).map(|place| if_true(cell_at(house, place), digit)).collect();
                    judge.agreements(&cases, ChainShape::Region(house));
                }
            }
        }
        if family != Family::Nishio {
            judge.agreements(&each(digits).map(|digit| if_true(cell, digit)).collect::<Vec<_>>(), ChainShape::Cell);
        }
    }
}

struct ChainJudge<'a> {
    propagator: &'a Propagator<'a>,
    pool: &'a mut DeductionPool,
    scratch: Vec<usize>,
}

impl ChainJudge<'_> {
    fn contradiction(&mut self, found: &Consequences) {
        if let Some(earlier) = found.contradicted {
            let assumption = found.nodes[0];
            let ends = [(found, earlier), (found, found.nodes.len() - 1)];
            self.offer(&ends, (assumption.candidate, !assumption.holds), ChainShape::Contradiction);
        }
    }

    /// Offers whatever follows in each of `cases`, one of which must be so.
    fn agreements(&mut self, cases: &[&Consequences], shape: ChainShape) {
        let numbering = self.propagator.numbering;
        let mut ends: [ProofEnd<'_>; 9] = [(cases[0], 0); 9];
        let mut agreed: Vec<(usize, usize)> = Vec::new();
        for (index, node) in cases[0].proper().iter().enumerate() {
            if cases[1..].iter().all(|case| case.index_of(numbering, (node.candidate, node.holds)).is_some()) {
                agreed.push((usize::from(!node.holds), index));
            }
        }
        // True conclusions come first.
        agreed.sort_unstable();
        for (_, index) in agreed {
            let claim = (cases[0].nodes[index].candidate, cases[0].nodes[index].holds);
            for (end, &case) in ends.iter_mut().zip(cases) {
                *end = (case, case.index_of(numbering, claim).unwrap_or_default());
            }
            self.offer(&ends[..cases.len()], claim, shape);
        }
    }

    fn offer(&mut self, ends: &[ProofEnd<'_>], claim: Conclusion, shape: ChainShape) {
        let most = self.pool.longest_useful(claim);
        if ends.iter().map(|&(found, index)| usize::from(found.nodes[index].depth)).sum::<usize>() > most {
            return;
        }
        let Some(complexity) = self.propagator.complexity(ends, most, &mut self.scratch) else { return };
        let (technique, base) = match self.propagator.family {
            Family::Static | Family::Multiple => (Technique::MultipleChain, 8.0),
            Family::Nishio => (Technique::Nishio, 7.5),
            Family::Dynamic(0) => (Technique::DynamicChain, 8.5),
            Family::Dynamic(1) => (Technique::DynamicChainPlus, 9.0),
            Family::Dynamic(level) => (Technique::NestedChain, 8.5 + 0.5 * f64::from(level)),
        };
        let kind = match shape {
            ChainShape::Double => ChainKind::Double,
            ChainShape::Cell => ChainKind::Cell,
            ChainShape::Region(_) => ChainKind::Region,
            _ => ChainKind::Contradiction,
        };
        let merit = Merit::new(base, complexity, kind);
        if self.pool.would_keep(merit, Some(claim)) {
            let branches = ends.iter().map(|&end| self.propagator.branch(end)).collect();
            self.pool.keep(merit, Some(claim), merit.conclude(technique, claim, Chain { shape, branches, complexity }));
        }
    }
}
