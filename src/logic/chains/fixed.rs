//! Cycles and forcing chains over the links that the board already has.

use super::graph::{AllowedLinks, ImplicationGraph, Lengths, Numbering};
use super::names;
use super::pool::{ChainKind, DeductionPool, Merit};
use crate::logic::board::RatingBoard;
use crate::logic::classic_sets::{ClassicCells, PEERS};
use crate::logic::deduction::{Candidate, Chain, ChainShape, Link, Reason};
use crate::logic::technique::Technique;

/// A choice of links, with the base ratings of the cycles and forcing chains found over them.
struct ChainPass {
    links: AllowedLinks,
    kind: ChainKind,
    cycle: (Technique, f64),
    forcing: Option<f64>,
}

const PASSES: [ChainPass; 3] = [
    ChainPass {
        links: AllowedLinks::OneDigit,
        kind: ChainKind::OneDigit,
        cycle: (Technique::XCycle, 6.5),
        forcing: Some(6.6),
    },
    ChainPass { links: AllowedLinks::Pairs, kind: ChainKind::Pairs, cycle: (Technique::YCycle, 6.5), forcing: None },
    ChainPass {
        links: AllowedLinks::Mixed,
        kind: ChainKind::Mixed,
        cycle: (Technique::MixedCycle, 7.0),
        forcing: Some(7.0),
    },
];

impl ChainPass {
    /// None that is ranked above `ceiling` can.
    fn cycle_can_win(&self, length: usize, ceiling: Option<Merit>, pool: &DeductionPool) -> bool {
        let merit = Merit::new(self.cycle.1, length, self.kind);
        ceiling.is_none_or(|ceiling| merit <= ceiling) && pool.would_keep(merit, None)
    }
}

pub fn search(board: &RatingBoard, pool: &mut DeductionPool) {
    let numbering = Numbering::new(board);
    for pass in &PASSES {
        if !pool.would_keep(Merit::new(pass.cycle.1, 4, pass.kind), None) {
            continue;
        }
        let graph = ImplicationGraph::new(board, &numbering, pass.links);
        let ceiling = |shortest: u16| {
            pass.forcing.filter(|_| !pool.wants_all()).map(|base| Merit::new(base, shortest.into(), pass.kind))
        };
        // The next chains are those of the victims of cycles that are as long as the last.
        let Lengths { of_chain: if_true, least_cycle } = graph.chain_lengths(true, |shortest, length| {
            pass.cycle_can_win(length.into(), shortest.and_then(ceiling), pool)
        });
        // Whatever any chain or cycle of this pass removes, one of these removes too.
        let Some(&shortest) = if_true.iter().filter(|&&length| length > 0).min() else { continue };
        let (ceiling, longest) = (ceiling(shortest), if pool.wants_all() { u16::MAX } else { shortest });
        let if_false = pass.forcing.map(|_| graph.chain_lengths(false, |_, length| length < longest).of_chain);
        let mut walk = BreadthFirst::new(&graph);
        for source in 0..numbering.candidates.len() {
            if least_cycle[source] != u16::MAX {
                walk.cycles(source, pass, least_cycle[source].into(), ceiling, pool);
            }
            let (Some(base), Some(if_false)) = (pass.forcing, &if_false) else { continue };
            for (assumed, length) in [(true, if_true[source]), (false, if_false[source])] {
                let (merit, claim) =
                    (Merit::new(base, length.into(), pass.kind), (numbering.candidates[source], !assumed));
                if (1..=longest).contains(&length) && pool.would_keep(merit, Some(claim)) {
                    let links = walk.refutation(source, assumed);
                    let technique = names::of_forcing_chain(&links, pass.links);
                    let chain = Chain { shape: ChainShape::Forcing, complexity: links.len(), branches: vec![links] };
                    pool.keep(merit, Some(claim), merit.conclude(technique, claim, chain));
                }
            }
        }
    }
}

/// A breadth-first search, which keeps the first derivation of each node.
struct BreadthFirst<'a> {
    graph: &'a ImplicationGraph<'a>,
    /// The first `count` are found, and the rest is room.
    nodes: Vec<ReachedNode>,
    count: usize,
    /// By candidate number: found false, and found true.
    seen: Vec<[bool; 2]>,
}

#[derive(Clone, Copy, Default)]
struct ReachedNode {
    number: u16,
    holds: bool,
    parent: u16,
    length: u16,
}

impl<'a> BreadthFirst<'a> {
    fn new(graph: &'a ImplicationGraph<'a>) -> Self {
        // Each candidate is found false and true once, and when true may lead to four that close a cycle.
        let count = graph.numbering.candidates.len();
        Self { graph, nodes: vec![ReachedNode::default(); 6 * count + 1], count: 0, seen: vec![[false; 2]; count] }
    }

    fn start(&mut self, source: usize, holds: bool) {
        (self.nodes[0], self.count) = (ReachedNode { number: source as u16, holds, parent: 0, length: 1 }, 1);
        self.seen.fill([false; 2]);
        self.seen[source][usize::from(holds)] = true;
    }

    /// What follows from a node, but for its number.
    fn after(&self, parent: usize) -> ReachedNode {
        let ReachedNode { holds, length, .. } = self.nodes[parent];
        ReachedNode { number: 0, holds: !holds, parent: parent as u16, length: length + 1 }
    }

    /// It is written either way, since no CPU can predict whether it is wanted.
    fn push_if(&mut self, node: ReachedNode, is_wanted: bool) {
        self.nodes[self.count] = node;
        self.count += usize::from(is_wanted);
    }

    fn push_if_new(&mut self, node: ReachedNode) {
        let is_seen = std::mem::replace(&mut self.seen[usize::from(node.number)][usize::from(node.holds)], true);
        self.push_if(node, !is_seen);
    }

    /// From a node back to the assumption.
    fn path(&self, end: usize) -> impl Iterator<Item = ReachedNode> {
        std::iter::successors(Some(self.nodes[end]), |node| {
            (node.length > 1).then(|| self.nodes[usize::from(node.parent)])
        })
    }

    fn candidate(&self, node: ReachedNode) -> Candidate {
        self.graph.numbering.candidates[usize::from(node.number)]
    }

    /// The path to `end`, and from there one more link to the source.
    fn links(&self, end: usize) -> Vec<Link> {
        let mut claims: Vec<(Candidate, bool)> =
            self.path(end).map(|node| (self.candidate(node), node.holds)).collect();
        claims.reverse();
        claims.push((claims[0].0, !self.nodes[end].holds));
        let link = |(index, &(candidate, holds)): (usize, &(Candidate, bool))| match index.checked_sub(1) {
            Some(before) => Link {
                candidate,
                holds,
                reason: self.graph.reason(claims[before].0, candidate, holds),
                premises: vec![before],
            },
            None => Link { candidate, holds, reason: Reason::Assumed, premises: Vec::new() },
        };
        claims.iter().enumerate().map(link).collect()
    }

    /// The first chain from `source` being `assumed` to the opposite, which is known to exist.
    fn refutation(&mut self, source: usize, assumed: bool) -> Vec<Link> {
        let graph = self.graph;
        self.start(source, assumed);
        let mut index = 0;
        loop {
            let node = self.nodes[index];
            let next = if node.holds { graph.weak(node.number.into()) } else { graph.strong(node.number.into()) };
            let closes = if assumed {
                graph.excludes(self.candidate(node), self.candidate(self.nodes[0]))
            } else {
                next.contains(&(source as u16))
            };
            if node.holds == assumed && closes {
                return self.links(index);
            }
            let child = self.after(index);
            next.iter().for_each(|&number| self.push_if_new(ReachedNode { number, ..child }));
            index += 1;
        }
    }

    /// Offers the cycles through `source`. None that removes anything is shorter than `shortest`.
    fn cycles(
        &mut self,
        source: usize,
        pass: &ChainPass,
        shortest: usize,
        ceiling: Option<Merit>,
        pool: &mut DeductionPool,
    ) {
        let graph = self.graph;
        let merit = |length: usize| Merit::new(pass.cycle.1, length, pass.kind);
        let can_win = |length: usize, pool: &DeductionPool| pass.cycle_can_win(length, ceiling, pool);
        if !can_win(shortest.max(4), pool) {
            return;
        }
        self.start(source, true);
        let (mut index, mut checked) = (0, 0);
        // A candidate has at most four strong links, and four comparisons are quicker than a loop.
        let closers: [u16; 4] = std::array::from_fn(|place| *graph.strong(source).get(place).unwrap_or(&u16::MAX));
        while index < self.count {
            let (node, child) = (self.nodes[index], self.after(index));
            let length = usize::from(node.length);
            if node.holds {
                if std::mem::replace(&mut checked, length) != length && !can_win(length + 1, pool) {
                    return;
                }
                for &number in graph.weak(node.number.into()) {
                    // A false node is worth meeting again only if it can close the cycle.
                    if closers.iter().fold(true, |all, &closer| all & (closer != number)) {
                        self.push_if_new(ReachedNode { number, ..child });
                    } else {
                        let is_on_path = self.path(index).any(|earlier| earlier.number == number && !earlier.holds);
                        self.push_if(ReachedNode { number, ..child }, !is_on_path);
                    }
                }
            } else {
                for &number in graph.strong(node.number.into()) {
                    if usize::from(number) == source && length >= shortest.max(4) && can_win(length, pool) {
                        self.offer_cycle(index, pass.cycle.0, merit(length), pool);
                    }
                    self.push_if_new(ReachedNode { number, ..child });
                }
            }
            index += 1;
        }
    }

    /// Either all its true nodes hold or all its false ones do, so a candidate that sees one of
    /// each goes.
    fn offer_cycle(&self, end: usize, technique: Technique, merit: Merit, pool: &mut DeductionPool) {
        let (mut seen_from, mut own): ([[ClassicCells; 2]; 9], ClassicCells) = ([[0; 2]; 9], 0);
        for node in self.path(end) {
            let candidate = self.candidate(node);
            seen_from[candidate.digit()][usize::from(node.holds)] |= PEERS[candidate.cell()];
            own |= 1 << candidate.cell();
        }
        let board = self.graph.board;
        let victims = |digit: usize| seen_from[digit][0] & seen_from[digit][1] & !own & board.holders[digit];
        if (0..9).any(|digit| victims(digit) != 0) {
            let eliminations = (0..9).flat_map(|digit| board.candidates(victims(digit), 1 << digit)).collect();
            let links = self.links(end);
            let chain = Chain { shape: ChainShape::Cycle, complexity: links.len() - 1, branches: vec![links] };
            pool.keep(merit, None, merit.step(technique, None, eliminations, chain));
        }
    }
}
