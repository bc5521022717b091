//! Alternating inference chains and nice loops, and the kinds of them that have names of their own.

use super::almost_locked::weigh_chain;
use super::board::sorted;
use super::finds::Finds;
use super::graph::{ChainGraph, ChainLinks, ChainNode, Leg, Via};
use super::search::{Premise, SearchMemory};
use super::study::{Als, Study};
use crate::grid::{CellSet, Deadline};
use crate::logic::bits::{Bits, Flow, GO_ON, each};
use crate::logic::deduction::{Alternating, Bond, Candidate, Claim, Deduction, Pattern, Strong};
use crate::logic::technique::Technique;

/// A continuous loop, a discontinuous one, and an open chain.
pub const PLAIN: [Technique; 3] = [Technique::ContinuousLoop, Technique::DiscontinuousLoop, Technique::Aic];
pub const GROUPED: [Technique; 3] =
    [Technique::GroupedContinuousLoop, Technique::GroupedDiscontinuousLoop, Technique::GroupedAic];

struct Chains<'a, const W: usize> {
    board: &'a Study<'a, W>,
    graph: ChainGraph<W>,
}

pub fn find<const W: usize>(board: &Study<'_, W>, links: ChainLinks, finds: &mut Finds) -> Flow {
    let chains = Chains { board, graph: ChainGraph::new(board, links) };
    if finds.wants_all { chains.list(finds) } else { chains.shortest(finds) }
}

/// False only if no chain of any links, and so none of almost locked sets, removes anything.
pub fn may_exist<const W: usize>(board: &Study<'_, W>, deadline: Deadline) -> bool {
    let (chains, mut finds) = (Chains { board, graph: ChainGraph::new(board, ChainLinks::All) }, Finds::one(deadline));
    chains.refute_each(&mut finds, |_, _| Flow::Break(())).is_break()
}

impl<const W: usize> Chains<'_, W> {
    fn shortest(&self, finds: &mut Finds) -> Flow {
        self.refute_each(finds, |legs, finds| {
            self.weigh(legs, finds);
            GO_ON
        })
    }

    /// Whatever a chain removes sees both its ends, so one search from each candidate will do. `on_chain` gets those
    /// that are no longer than the last to give a step.
    fn refute_each(&self, finds: &mut Finds, mut on_chain: impl FnMut(&[Leg], &mut Finds) -> Flow) -> Flow {
        let (mut shortest, mut walk, mut flow) = (usize::MAX, SearchMemory::default(), GO_ON);
        // If no chain removes a candidate, none removes one that follows from it.
        let (mut unsure, mut followers) = (self.board.marks.clone(), Vec::new());
        for cell in self.board.empty {
            finds.in_time()?;
            for digit in each(unsure[cell]) {
                let mut has_no_chain = true;
                self.graph.search(&mut walk, Premise::True { cell, digit }, |reached| {
                    if reached.length > shortest {
                        has_no_chain = false;
                        return false;
                    }
                    let node = self.node(reached.leg.to);
                    followers.extend(node.cell.map(|cell| (cell, node.digit)));
                    if self.graph.excludes(node, cell, digit) {
                        flow = on_chain(&reached.legs(), finds);
                        has_no_chain = false;
                        shortest = if finds.steps.is_empty() { shortest } else { reached.length };
                    }
                    flow.is_continue()
                });
                flow?;
                followers.drain(..).for_each(|(cell, digit)| unsure[cell] &= !(Bits::from(has_no_chain) << digit));
            }
        }
        GO_ON
    }

    fn list(&self, finds: &mut Finds) -> Flow {
        let mut walk = SearchMemory::default();
        for start in 0..self.graph.nodes.len() as u32 {
            finds.in_time()?;
            self.graph.search(&mut walk, Premise::False { node: start }, |reached| {
                let is_of_use = self.graph.exclude_each_other(start, reached.leg.to)
                    || !self.seeing_both(start, reached.leg.to).is_empty();
                if reached.length >= 2 && is_of_use {
                    self.weigh(&reached.legs(), finds);
                }
                true
            });
        }
        GO_ON
    }

    fn node(&self, number: u32) -> &ChainNode<W> {
        &self.graph.nodes[number as usize]
    }

    /// The candidates that cannot hold with either node.
    fn seeing_both(&self, one: u32, other: u32) -> Vec<Candidate> {
        let (board, one, other) = (self.board, self.node(one), self.node(other));
        let mut victims = Vec::new();
        // A cell that is proved is first cleared, and then filled as a single.
        if one.digit == other.digit
            && (one.cell.is_none() || one.cell != other.cell || self.graph.links < ChainLinks::Mixed)
        {
            victims = board.candidates(one.rivals & other.rivals, 1 << one.digit);
        }
        for (own, far) in [(one, other), (other, one)].into_iter().filter(|_| self.graph.links >= ChainLinks::Mixed) {
            let Some(cell) = own.cell else { continue };
            let digits =
                if own.cell == far.cell { !(1 << far.digit) } else { Bits::from(far.rivals.has(cell)) << far.digit };
            victims.extend(board.candidates(CellSet::just(cell), digits & !(1 << own.digit)));
        }
        sorted(victims)
    }

    /// In a loop one end of each weak link holds, and a set lacks one of its two linked digits.
    fn removed_by_loop(&self, legs: &[Leg]) -> Vec<Candidate> {
        let mut victims = Vec::new();
        for (leg, next) in legs.iter().zip(legs.iter().cycle().skip(1)) {
            victims.extend(self.seeing_both(leg.to, next.from));
            if let Some(set) = self.set_of(leg) {
                let locked = set.digits & !(1 << self.node(leg.from).digit | 1 << self.node(leg.to).digit);
                victims.extend(self.board.gather(locked, |digit| set.rivals[digit]));
            }
        }
        sorted(victims)
    }

    fn set_of(&self, leg: &Leg) -> Option<&Als<W>> {
        if let Via::Set(index) = leg.via { self.board.almost_locked_sets().get(index as usize) } else { None }
    }

    fn weigh(&self, legs: &[Leg], finds: &mut Finds) {
        let (start, end) = (legs[0].from, legs[legs.len() - 1].to);
        if self.graph.links == ChainLinks::Sets {
            let sets: Vec<&Als<W>> = legs.iter().filter_map(|leg| self.set_of(leg)).collect();
            let links: Vec<Bits> = legs[1..].iter().map(|leg| 1 << self.node(leg.from).digit).collect();
            return weigh_chain(self.board, &sets, &links, finds);
        }
        let size = |leg: &Leg| {
            self.set_of(leg)
                .map_or(self.node(leg.from).cells.size() + self.node(leg.to).cells.size() - 1, |set| set.size)
        };
        let extra_cells: usize = legs.iter().map(|leg| size(leg) - 1).sum();
        let cost = legs.len() * self.board.values.len() + extra_cells;
        let [continuous, discontinuous, open] = match self.graph.links {
            ChainLinks::OneDigit => [Technique::XChain; 3],
            ChainLinks::Pairs => [Technique::XyChain; 3],
            _ if extra_cells == 0 => PLAIN,
            _ => GROUPED,
        };
        let wants_all = finds.wants_all;
        let mut offer = |technique: Technique, eliminations: Vec<Candidate>, is_loop: bool| {
            if finds.would_take(cost) && !eliminations.is_empty() {
                let pattern = Pattern::Alternating(Alternating {
                    links: legs.iter().map(|leg| self.spell(leg)).collect(),
                    is_loop,
                });
                finds.weigh(cost, Deduction::eliminating(technique, eliminations, pattern));
            }
        };
        if continuous != open && legs.len() >= 2 && self.graph.exclude_each_other(start, end) {
            offer(continuous, self.removed_by_loop(legs), true);
        }
        // A discontinuous loop goes through one candidate, or proves the one that it starts from.
        let victims = self.seeing_both(start, end);
        if wants_all && discontinuous != open && start != end {
            victims.iter().for_each(|&victim| offer(discontinuous, vec![victim], false));
        }
        offer(if start == end || victims.len() == 1 { discontinuous } else { open }, victims, false);
    }

    fn spell(&self, leg: &Leg) -> Strong {
        let ends =
            [leg.from, leg.to].map(|end| Claim { digit: self.node(end).digit, cells: self.node(end).cells.collect() });
        let bond = match (leg.via, self.set_of(leg)) {
            (_, Some(set)) if set.size > 1 => Bond::Set(set.cells.collect()),
            (Via::House(house), _) => Bond::House(house.into()),
            _ => Bond::Cell,
        };
        Strong { ends, bond }
    }
}
