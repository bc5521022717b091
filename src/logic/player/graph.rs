//! The strong and weak links between claims.

use super::board::PlayerBoard;
use super::seers::Seers;
use super::study::Study;
use crate::grid::CellSet;
use crate::logic::bits::{Bits, count, each, first, those};

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChainLinks {
    /// Strong in houses, on one digit.
    OneDigit,
    /// Strong in cells, and weak between them.
    Pairs,
    /// Links within cells of two candidates, and within almost locked sets.
    Sets,
    /// In cells and houses alike.
    Mixed,
    /// Where two houses cross, their cells may stand as one.
    Grouped,
    /// Every kind of link, almost locked sets included.
    All,
}

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy)]
pub struct ChainNode<const W: usize> {
    pub digit: usize,
    pub cells: CellSet<W>,
    /// The cell, if there is just one.
    pub cell: Option<usize>,
    /// The digit's candidates that see all the cells.
    pub rivals: CellSet<W>,
    /// Among the digit's nodes.
    pub place: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Via {
    Cell,
    House(u16),
    /// By its place among the board's almost locked sets.
    Set(u32),
}

/// A strong link, from a node that is false to one that is then true.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: u32,
    pub to: u32,
    pub via: Via,
}

pub struct ChainGraph<const W: usize> {
    pub links: ChainLinks,
    pub nodes: Vec<ChainNode<W>>,
    /// By digit, its nodes.
    pub by_digit: Vec<Vec<u32>>,
    /// By cell, the digits that have a node in it alone, if those exclude each other.
    pub in_cell: Vec<Bits>,
    /// By candidate, the last node that starts with it; and by node, the one before it that does.
    last_nodes: Vec<Option<u32>>,
    earlier_nodes: Vec<Option<u32>>,
    /// Once the graph is made, a node's are side by side, from its place in `first_legs`.
    pub legs: Vec<Leg>,
    pub first_legs: Vec<u32>,
    pub seers: Seers,
    /// For each node in turn, a row of the digit's nodes that cannot hold with it.
    pub weak: Vec<u64>,
}

impl<const W: usize> ChainGraph<W> {
    pub fn new(board: &Study<'_, W>, links: ChainLinks) -> Self {
        let (nodes, earlier_nodes, legs, first_legs, seers, weak) = Default::default();
        let (by_digit, in_cell) = (vec![Vec::new(); board.size], vec![0; board.marks.len()]);
        let last_nodes = vec![None; board.marks.len() * board.size];
        let mut graph =
            Self { links, nodes, by_digit, in_cell, last_nodes, earlier_nodes, legs, first_legs, seers, weak };
        for cell in board.pairs().filter(|_| links != ChainLinks::OneDigit && links != ChainLinks::Sets) {
            let digits = [first(board.marks[cell]), board.marks[cell].ilog2() as usize];
            graph.link(board, digits.map(|digit| (digit, CellSet::just(cell))), Via::Cell);
        }
        for digit in (0..board.size).filter(|_| links != ChainLinks::Pairs && links != ChainLinks::Sets) {
            for (house, cells) in board.conjugates(digit) {
                graph.link(board, cells.map(|cell| (digit, CellSet::just(cell))), Via::House(house as u16));
            }
            if links >= ChainLinks::Grouped {
                graph.link_groups(board, digit);
            }
        }
        if links == ChainLinks::Sets || links == ChainLinks::All {
            graph.link_sets(board);
        }
        graph.sort_legs();
        graph.find_weak_links(board);
        graph
    }

    pub fn find(&self, digit: usize, cells: CellSet<W>) -> Option<u32> {
        let last = self.last_nodes[cells.into_iter().next()? * self.by_digit.len() + digit];
        let mut alike = std::iter::successors(last, |&node| self.earlier_nodes[node as usize]);
        alike.find(|&node| self.nodes[node as usize].cells == cells)
    }

    /// Makes the node if it is new.
    fn number(&mut self, board: &PlayerBoard<W>, digit: usize, cells: CellSet<W>) -> u32 {
        self.find(digit, cells).unwrap_or_else(|| {
            let (number, first_cell) = (self.nodes.len() as u32, cells.into_iter().next().unwrap_or_default());
            let (cell, place) =
                ((cells == CellSet::just(first_cell)).then_some(first_cell), self.by_digit[digit].len());
            self.nodes.push(ChainNode {
                digit,
                cells,
                cell,
                rivals: board.seen_by(cells) & board.holders[digit],
                place,
            });
            self.by_digit[digit].push(number);
            self.in_cell[first_cell] |= Bits::from(cell.is_some() && self.links >= ChainLinks::Mixed) << digit;
            self.earlier_nodes.push(self.last_nodes[first_cell * board.size + digit].replace(number));
            number
        })
    }

    fn link(&mut self, board: &PlayerBoard<W>, ends: [(usize, CellSet<W>); 2], via: Via) {
        let [one, other] = ends.map(|(digit, cells)| self.number(board, digit, cells));
        self.join(one, other, via);
    }

    fn join(&mut self, one: u32, other: u32, via: Via) {
        self.legs.extend([Leg { from: one, to: other, via }, Leg { from: other, to: one, via }]);
    }

    /// Of several legs between two nodes, the first is kept.
    fn sort_legs(&mut self) {
        let (mut ends, mut total) = (vec![0; self.nodes.len()], 0);
        self.legs.iter().for_each(|leg| ends[leg.from as usize] += 1);
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut sorted = self.legs.clone();
        for leg in self.legs.drain(..) {
            sorted[ends[leg.from as usize]] = leg;
            ends[leg.from as usize] += 1;
        }
        let (mut reached_from, mut start) = (vec![u32::MAX; self.nodes.len()], 0);
        for end in ends {
            self.first_legs.push(self.legs.len() as u32);
            for &leg in &sorted[std::mem::replace(&mut start, end)..end] {
                if std::mem::replace(&mut reached_from[leg.to as usize], leg.from) != leg.from {
                    self.legs.push(leg);
                }
            }
        }
        self.first_legs.push(self.legs.len() as u32);
    }

    fn link_groups(&mut self, board: &PlayerBoard<W>, digit: usize) {
        let mut groups: Vec<Vec<CellSet<W>>> = vec![Vec::new(); board.houses().len()];
        for &[one, other] in &board.sight.crossings {
            let group = board.house(one) & board.house(other) & board.holders[digit];
            if group.size() >= 2 {
                groups[one].push(group);
                groups[other].push(group);
            }
        }
        for (house, groups) in groups.iter().enumerate() {
            for &group in groups {
                let rest = (board.house(house) & board.holders[digit]) - group;
                let wider = groups.iter().copied().filter(|&other| !rest.is_none() && rest.lies_in(other));
                for other in (rest.size() == 1).then_some(rest).into_iter().chain(wider) {
                    self.link(board, [(digit, group), (digit, other)], Via::House(house as u16));
                }
            }
        }
    }

    fn link_sets(&mut self, board: &Study<'_, W>) {
        let mut ends = Vec::new();
        for (index, set) in board.almost_locked_sets().iter().enumerate() {
            let cells = |digit: usize| set.cells & board.holders[digit];
            let digits = those(board.size, |digit| set.exposed >> digit & 1 != 0 || cells(digit).size() == 1);
            if count(digits) < 2 {
                continue;
            }
            ends.clear();
            for digit in each(digits) {
                let end = self.number(board, digit, cells(digit));
                ends.iter().for_each(|&earlier| self.join(end, earlier, Via::Set(index as u32)));
                ends.push(end);
            }
        }
    }

    fn find_weak_links(&mut self, board: &PlayerBoard<W>) {
        self.seers = Seers::new(board.marks.len(), board.size, self.by_digit.iter().map(Vec::len).max().unwrap_or(0));
        self.nodes.iter().for_each(|node| self.seers.add(node.place, node.digit, node.rivals));
        self.weak = vec![0; self.seers.words * self.nodes.len()];
        for (number, node) in self.nodes.iter().enumerate() {
            self.seers.of_all(node.cells, node.digit, &mut self.weak[number * self.seers.words..][..self.seers.words]);
        }
    }

    /// Whether a node cannot hold together with a candidate.
    pub fn excludes(&self, node: &ChainNode<W>, cell: usize, digit: usize) -> bool {
        if node.digit == digit {
            node.rivals.has(cell)
        } else {
            node.cell == Some(cell) && self.links >= ChainLinks::Mixed
        }
    }

    pub fn exclude_each_other(&self, one: u32, other: u32) -> bool {
        let (one, other) = (&self.nodes[one as usize], &self.nodes[other as usize]);
        one.cells.into_iter().all(|cell| self.excludes(other, cell, one.digit))
    }
}
