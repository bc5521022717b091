//! The strong and weak links between claims, and the shortest chains over them.

use std::collections::HashMap;

use super::almost_locked::{self, Als};
use super::board::Board;
use super::buckets::Buckets;
use crate::grid::CellSet;
use crate::logic::bits::{each, first};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Via {
    Cell,
    House(u16),
    /// By its place among the graph's sets.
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
    pub sets: Vec<Als<W>>,
    numbers: HashMap<(usize, CellSet<W>), u32>,
    strong: Vec<Vec<Leg>>,
    /// For each node in turn, `words` words with a bit for each node that cannot hold with it.
    weak: Vec<u64>,
    words: usize,
}

impl<const W: usize> Graph<W> {
    pub fn new(board: &Board<W>, family: Family) -> Self {
        let (nodes, sets, strong, weak) = Default::default();
        let mut graph = Self { family, nodes, sets, numbers: HashMap::new(), strong, weak, words: 0 };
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
        graph.find_weak_links(board);
        graph
    }

    fn link(&mut self, board: &Board<W>, ends: [(usize, CellSet<W>); 2], via: Via) {
        let [one, other] = ends.map(|(digit, cells)| {
            *self.numbers.entry((digit, cells)).or_insert_with(|| {
                let cell = cells.min().filter(|&cell| cells == CellSet::just(cell));
                self.nodes.push(Node { digit, cells, cell, rivals: board.seen_by(cells) & board.holders[digit] });
                self.strong.push(Vec::new());
                self.nodes.len() as u32 - 1
            })
        });
        let (few, many) = if self.strong[one as usize].len() < self.strong[other as usize].len() {
            (one, other)
        } else {
            (other, one)
        };
        if self.strong[few as usize].iter().all(|leg| leg.to != many) {
            self.strong[one as usize].push(Leg { from: one, to: other, via });
            self.strong[other as usize].push(Leg { from: other, to: one, via });
        }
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

    fn link_sets(&mut self, board: &Board<W>) {
        let sets = almost_locked::all(board);
        for (index, set) in sets.iter().enumerate() {
            let end = |digit: usize| (digit, set.cells & board.holders[digit]);
            let is_of_use = |digit: usize| set.exposed >> digit & 1 != 0 || end(digit).1.size() == 1;
            let digits = each(set.digits).filter(|&digit| is_of_use(digit));
            for one in digits.clone() {
                for other in digits.clone().take_while(|&other| other < one) {
                    self.link(board, [end(one), end(other)], Via::Set(index as u32));
                }
            }
        }
        self.sets = sets;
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
    pub fn search(&self, starts: &[u32], every_leg: bool, mut visit: impl FnMut(Reached<'_>) -> bool) {
        let (mut is_false, mut is_true) = (vec![0_u64; self.words], vec![false; self.nodes.len()]);
        let mut queue: Vec<Entry> = starts.iter().map(|&node| Entry { node, cause: None, length: 0 }).collect();
        queue.iter().for_each(|entry| is_false[entry.node as usize / 64] |= 1 << (entry.node % 64));
        let mut next = 0;
        while let Some(&Entry { node, length, .. }) = queue.get(next) {
            for &leg in &self.strong[node as usize] {
                let is_known = std::mem::replace(&mut is_true[leg.to as usize], true);
                if (every_leg || !is_known) && !visit(Reached { leg, length: length + 1, entry: next, queue: &queue }) {
                    return;
                }
                if is_known {
                    continue;
                }
                for (word, weak) in self.weak[leg.to as usize * self.words..][..self.words].iter().enumerate() {
                    let mut fresh = weak & !is_false[word];
                    is_false[word] |= fresh;
                    while fresh != 0 {
                        let node = word as u32 * 64 + fresh.trailing_zeros();
                        queue.push(Entry { node, cause: Some((next, leg)), length: length + 1 });
                        fresh &= fresh - 1;
                    }
                }
            }
            next += 1;
        }
    }
}

/// A node that is false, with the entry and the strong link that made it so.
#[derive(Clone, Copy)]
struct Entry {
    node: u32,
    cause: Option<(usize, Leg)>,
    length: usize,
}

pub struct Reached<'a> {
    pub leg: Leg,
    /// In strong links.
    pub length: usize,
    entry: usize,
    queue: &'a [Entry],
}

impl Reached<'_> {
    /// From the start.
    pub fn legs(&self) -> Vec<Leg> {
        let back = std::iter::successors(Some((self.entry, self.leg)), |&(entry, _)| self.queue[entry].cause);
        let mut legs: Vec<Leg> = back.map(|(_, leg)| leg).collect();
        legs.reverse();
        legs
    }
}
