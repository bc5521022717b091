//! The part of an assumption's consequences that one conclusion rests on.

use std::sync::Arc;

use super::propagate::{ConsequenceCause, Consequences, Propagator};
use crate::logic::classic_sets::{cell_at, each};
use crate::logic::deduction::{Candidate, Chain, Link, Pattern, Reason};

/// A node, among the consequences of an assumption.
pub type ProofEnd<'a> = (&'a Consequences, usize);

impl Propagator<'_> {
    /// Calls `visit` with each node that node `index` follows from.
    fn premises(&self, (found, index): ProofEnd<'_>, mut visit: impl FnMut(usize)) {
        let node = found.nodes[index];
        let (cell, digit) = (node.candidate.cell(), node.candidate.digit());
        // A true node rests on the loss of all its rivals on the real board.
        let mut visit_rival = |rival: Candidate| {
            if rival != node.candidate {
                found.index_of(self.numbering, (rival, false)).into_iter().for_each(&mut visit);
            }
        };
        match node.cause {
            ConsequenceCause::Assumed => {}
            ConsequenceCause::Cell if node.holds => {
                each(self.board.marks.digits[cell]).for_each(|other| visit_rival(Candidate::new(cell, other)))
            }
            ConsequenceCause::House(house) if node.holds => {
                let house = usize::from(house);
                each(self.board.marks.places[house][digit])
                    .for_each(|other| visit_rival(Candidate::new(cell_at(house, other), digit)));
            }
            ConsequenceCause::Cell | ConsequenceCause::House(_) => visit(node.parent.into()),
            ConsequenceCause::Deduction(step) => {
                found.steps[usize::from(step)].1.iter().for_each(|&premise| visit(premise.into()))
            }
        }
    }

    /// Appends a node and all it rests on to `nodes`. Nothing if that makes more than `most`.
    fn gather(&self, (found, end): ProofEnd<'_>, most: usize, nodes: &mut Vec<usize>) -> Option<()> {
        let mut seen = [0_u64; (2 * 729_usize).div_ceil(64)];
        let mut next = nodes.len();
        nodes.push(end);
        while let Some(&index) = nodes.get(next) {
            self.premises((found, index), |premise| {
                if seen[premise / 64] >> (premise % 64) & 1 == 0 {
                    seen[premise / 64] |= 1 << (premise % 64);
                    nodes.push(premise);
                }
            });
            next += 1;
            if nodes.len() > most {
                return None;
            }
        }
        Some(())
    }

    /// The nodes of all the branches, and of each distinct inner chain once; nothing above `most`.
    pub fn complexity(&self, ends: &[ProofEnd<'_>], most: usize, nodes: &mut Vec<usize>) -> Option<usize> {
        let mut inner: Vec<&Chain> = Vec::new();
        nodes.clear();
        for &(found, end) in ends {
            let start = nodes.len();
            self.gather((found, end), most, nodes)?;
            for &index in nodes[start..].iter().filter(|_| !found.steps.is_empty()) {
                if let ConsequenceCause::Deduction(step) = found.nodes[index].cause
                    && let Pattern::Chain(chain) = &found.steps[usize::from(step)].0.pattern
                    && !inner.iter().any(|counted| counted.has_same_links(chain))
                {
                    inner.push(chain);
                }
            }
        }
        Some(nodes.len() + inner.iter().map(|chain| chain.complexity).sum::<usize>()).filter(|&total| total <= most)
    }

    pub fn branch(&self, (found, end): ProofEnd<'_>) -> Vec<Link> {
        let mut nodes = Vec::new();
        self.gather((found, end), usize::MAX, &mut nodes);
        nodes.sort_unstable();
        let link = |&index: &usize| {
            let node = found.nodes[index];
            let mut premises = Vec::new();
            self.premises((found, index), |premise| premises.extend(nodes.binary_search(&premise)));
            let reason = match node.cause {
                ConsequenceCause::Assumed => Reason::Assumed,
                ConsequenceCause::Cell => Reason::Cell,
                ConsequenceCause::House(house) => Reason::House(house.into()),
                ConsequenceCause::Deduction(step) => Reason::Deduction(Arc::clone(&found.steps[usize::from(step)].0)),
            };
            Link { candidate: node.candidate, holds: node.holds, reason, premises }
        };
        nodes.iter().map(link).collect()
    }
}
