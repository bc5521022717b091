//! The strong and weak links between claims, and the shortest chains over them.

use super::almost_locked::Study;
use super::board::Board;
use super::buckets::Buckets;
use crate::grid::CellSet;
use crate::logic::bits::{count, each, first, those};

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// Strong in houses, on one digit.
    OneDigit,
    /// Strong in cells, and weak between them.
    Pairs,
    /// The same, with almost locked sets as well as cells.
    Sets,
    /// In cells and houses alike.
    Mixed,
    /// Where two houses cross, their cells may stand as one.
    Grouped,
    /// And almost locked sets.
    All,
}

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub digit: usize,
    pub cells: CellSet<W>,
    /// The cell, if there is just one.
    pub cell: Option<usize>,
    /// The digit's candidates that see all the cells.
    pub rivals: CellSet<W>,
}

impl<const W: usize> Node<W> {
    /// Whether it is among a candidate's [`Graph::excluders`].
    #[inline]
    pub fn excludes(&self, cell: usize, digit: usize, family: Family) -> bool {
        if self.digit == digit { self.rivals.has(cell) } else { self.cell == Some(cell) && family >= Family::Mixed }
    }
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

pub struct Graph<const W: usize> {
    pub family: Family,
    pub nodes: Vec<Node<W>>,
    /// By candidate, the last node that starts with it; and by node, the one before it that does.
    last_nodes: Vec<Option<u32>>,
    earlier_nodes: Vec<Option<u32>>,
    /// Once the graph is made, a node's are side by side, from its place in `first_legs`.
    legs: Vec<Leg>,
    first_legs: Vec<u32>,
    /// For each node in turn, `words` words with a bit for each node that cannot hold with it.
    weak: Vec<u64>,
    words: usize,
}

impl<const W: usize> Graph<W> {
    pub fn new(board: &Study<'_, W>, family: Family) -> Self {
        let (nodes, earlier_nodes, legs, first_legs, weak) = Default::default();
        let last_nodes = vec![None; board.marks.len() * board.size];
        let mut graph = Self { family, nodes, last_nodes, earlier_nodes, legs, first_legs, weak, words: 0 };
        for cell in board.pairs().filter(|_| family != Family::OneDigit && family != Family::Sets) {
            let digits = [first(board.marks[cell]), board.marks[cell].ilog2() as usize];
            graph.link(board, digits.map(|digit| (digit, CellSet::just(cell))), Via::Cell);
        }
        for digit in (0..board.size).filter(|_| family != Family::Pairs && family != Family::Sets) {
            for (house, cells) in board.conjugates(digit) {
                graph.link(board, cells.map(|cell| (digit, CellSet::just(cell))), Via::House(house as u16));
            }
            if family >= Family::Grouped {
                graph.link_groups(board, digit);
            }
        }
        if family == Family::Sets || family == Family::All {
            graph.link_sets(board);
        }
        graph.sort_legs();
        graph.find_weak_links(board);
        graph
    }

    /// Makes the node if it is new.
    fn number(&mut self, board: &Board<W>, digit: usize, cells: CellSet<W>) -> u32 {
        let first_cell = cells.into_iter().next().unwrap_or_default();
        let last = &mut self.last_nodes[first_cell * board.size + digit];
        let mut alike = std::iter::successors(*last, |&node| self.earlier_nodes[node as usize]);
        alike.find(|&node| self.nodes[node as usize].cells == cells).unwrap_or_else(|| {
            let (number, cell) = (self.nodes.len() as u32, (cells == CellSet::just(first_cell)).then_some(first_cell));
            self.nodes.push(Node { digit, cells, cell, rivals: board.seen_by(cells) & board.holders[digit] });
            self.earlier_nodes.push(last.replace(number));
            number
        })
    }

    fn link(&mut self, board: &Board<W>, ends: [(usize, CellSet<W>); 2], via: Via) {
        let [one, other] = ends.map(|(digit, cells)| self.number(board, digit, cells));
        self.join(one, other, via);
    }

    fn join(&mut self, one: u32, other: u32, via: Via) {
        self.legs.extend([Leg { from: one, to: other, via }, Leg { from: other, to: one, via }]);
    }

    /// Of several legs between two nodes, the first is kept.
    fn sort_legs(&mut self) {
        let legs = std::mem::take(&mut self.legs);
        let pairs: Vec<(usize, u32)> = legs.iter().map(|leg| leg.from as usize).zip(0..).collect();
        let (by_node, mut reached_from) = (Buckets::new(self.nodes.len(), &pairs), vec![usize::MAX; self.nodes.len()]);
        for node in 0..self.nodes.len() {
            self.first_legs.push(self.legs.len() as u32);
            for leg in by_node.of(node).iter().map(|&leg| legs[leg as usize]) {
                if std::mem::replace(&mut reached_from[leg.to as usize], node) != node {
                    self.legs.push(leg);
                }
            }
        }
        self.first_legs.push(self.legs.len() as u32);
    }

    fn link_groups(&mut self, board: &Board<W>, digit: usize) {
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

    fn find_weak_links(&mut self, board: &Board<W>) {
        self.words = self.nodes.len().div_ceil(64);
        self.weak = vec![0; self.words * self.nodes.len()];
        // Every node that another excludes has its first cell among that one's rivals, or is in the same cell.
        let first_of = |node: &Node<W>| node.cells.into_iter().next().unwrap_or_default() * board.size + node.digit;
        let pairs: Vec<(usize, u32)> = self.nodes.iter().map(first_of).zip(0..).collect();
        let by_cell = Buckets::new(board.marks.len() * board.size, &pairs);
        for (index, one) in self.nodes.iter().enumerate() {
            let mut join = |other: usize| self.weak[index * self.words + other / 64] |= 1 << (other % 64);
            for cell in one.rivals {
                let others = by_cell.of(cell * board.size + one.digit).iter().map(|&other| other as usize);
                others.filter(|&other| self.nodes[other].cells.lies_in(one.rivals)).for_each(&mut join);
            }
            if let Some(cell) = one.cell.filter(|_| self.family >= Family::Mixed) {
                let others =
                    by_cell.of_all(cell * board.size..(cell + 1) * board.size).iter().map(|&other| other as usize);
                others.filter(|&other| other != index && self.nodes[other].cell.is_some()).for_each(&mut join);
            }
        }
    }

    pub fn exclude_each_other(&self, one: u32, other: u32) -> bool {
        self.weak[one as usize * self.words + other as usize / 64] >> (other % 64) & 1 != 0
    }

    /// By candidate, the nodes that cannot hold together with it.
    pub fn excluders(&self, board: &Board<W>) -> Buckets {
        let mut pairs = Vec::with_capacity(8 * self.nodes.len());
        for (node, number) in self.nodes.iter().zip(0..) {
            node.rivals.for_each(|cell| pairs.push((cell * board.size + node.digit, number)));
            if let Some(cell) = node.cell.filter(|_| self.family >= Family::Mixed) {
                each(board.marks[cell] & !(1 << node.digit))
                    .for_each(|digit| pairs.push((cell * board.size + digit, number)));
            }
        }
        Buckets::new(board.marks.len() * board.size, &pairs)
    }

    /// Takes `starts` to be false and follows the links breadth first, for as long as `visit` says so.
    /// That is told of the first strong link into each node, or with `every_leg` of them all.
    pub fn search(&self, walk: &mut Walk, starts: &[u32], every_leg: bool, mut visit: impl FnMut(Reached<'_>) -> bool) {
        walk.start(self.nodes.len(), self.words);
        let (queue, is_false, is_true) = (&mut walk.queue[..], &mut walk.is_false[..], &mut walk.is_true[..]);
        for (entry, &node) in queue.iter_mut().zip(starts) {
            *entry = Entry { node, length: 0, ..*entry };
            is_false[node as usize / 64] |= 1 << (node % 64);
        }
        let (mut next, mut end) = (0, starts.len());
        while next < end {
            let Entry { node, length, .. } = queue[next];
            for number in self.first_legs[node as usize]..self.first_legs[node as usize + 1] {
                let leg = self.legs[number as usize];
                let is_known = std::mem::replace(&mut is_true[leg.to as usize], true);
                if is_known && !every_leg {
                    continue;
                }
                if !visit(Reached { leg, length: length as usize + 1, entry: next, queue, legs: &self.legs }) {
                    return;
                }
                let weak = &self.weak[leg.to as usize * self.words..][..self.words];
                for (word, (is_false, weak)) in (0..).zip(is_false.iter_mut().zip(weak)) {
                    for bit in each(weak & !*is_false) {
                        let node = word * 64 + bit as u32;
                        (queue[end], end) =
                            (Entry { node, length: length + 1, cause: next as u32, leg: number }, end + 1);
                    }
                    *is_false |= weak;
                }
            }
            next += 1;
        }
    }
}

/// The memory of a search, for the next to use again.
#[derive(Default)]
pub struct Walk {
    queue: Vec<Entry>,
    /// A bit for each node.
    is_false: Vec<u64>,
    is_true: Vec<bool>,
}

impl Walk {
    fn start(&mut self, nodes: usize, words: usize) {
        self.queue.resize(nodes, Entry::default());
        self.is_false.clear();
        self.is_false.resize(words, 0);
        self.is_true.clear();
        self.is_true.resize(nodes, false);
    }
}

/// A node that is false. Unless it is a start, another entry made it so, by a strong link.
#[derive(Clone, Copy, Default)]
struct Entry {
    node: u32,
    length: u32,
    cause: u32,
    leg: u32,
}

pub struct Reached<'a> {
    pub leg: Leg,
    /// In strong links.
    pub length: usize,
    entry: usize,
    queue: &'a [Entry],
    legs: &'a [Leg],
}

impl Reached<'_> {
    /// From the start.
    pub fn legs(&self) -> Vec<Leg> {
        let (mut legs, mut entry) = (vec![self.leg; self.length], self.queue[self.entry]);
        for leg in legs.iter_mut().rev().skip(1) {
            (*leg, entry) = (self.legs[entry.leg as usize], self.queue[entry.cause as usize]);
        }
        legs
    }
}
