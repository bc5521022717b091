//! What ties the cells of a variant together, and the singles that follow from it.
//!
//! Seeds depend on just how much this finds, so it shares nothing with the solver, which may get better.

use crate::grid::Digits;
use crate::grid::rules::plan::Pruner;
use crate::grid::rules::set::RuleSet;

/// Cells with different digits and a given sum.
#[derive(Clone)]
pub struct Cage {
    pub cells: Vec<usize>,
    pub sum: u32,
}

pub struct Ties {
    pub size: usize,
    /// By cell, the others that it must differ from.
    pub peers: Vec<Vec<usize>>,
    houses: Vec<Vec<usize>>,
    /// By cell, the others that its digit limits further, each with its place in `partners`.
    links: Vec<Vec<(usize, usize)>>,
    /// By digit of one cell, what another may be.
    partners: Vec<Vec<Digits>>,
    /// For the rules that are about more than two cells.
    pruners: Vec<(Vec<usize>, Pruner)>,
}

impl Ties {
    /// The rules are of the whole grid, and each reads the same both ways.
    pub fn new(rules: &RuleSet) -> Self {
        let (mut plan, size) = (rules.plan(), rules.layout.size());
        let pruners = plan.take_pruners();
        let (mut peers, mut links) = (vec![Vec::new(); size * size], vec![Vec::new(); size * size]);
        let mut partners = Vec::new();
        for cells in &plan.distinct {
            cells.iter().for_each(|&cell| peers[cell].extend(cells.iter().filter(|&&other| other != cell)));
        }
        for pairs in plan.pairs {
            let all = Digits::up_to(size);
            let only_differ = all.zip(&pairs.partners).all(|(digit, &partners)| partners == all - Digits::of(digit));
            for [cell, other] in pairs.cells.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]) {
                if only_differ { peers[cell].push(other) } else { links[cell].push((other, partners.len())) }
            }
            partners.push(pairs.partners);
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        let houses = plan.distinct.into_iter().filter(|cells| cells.len() == size).collect();
        Self { size, peers, houses, links, partners, pruners }
    }

    /// Whether the digits could be relabelled at will.
    pub fn are_digits_alike(&self) -> bool {
        self.links.iter().all(Vec::is_empty) && self.pruners.is_empty()
    }

    /// Follows up the cells that have `changed`. Nothing if the grid cannot be filled.
    pub fn settle(&self, cells: &mut [Digits], mut changed: Vec<usize>, cages: &[Cage]) -> Option<()> {
        loop {
            while let Some(cell) = changed.pop() {
                let digits = cells[cell];
                if digits.is_single() {
                    for &peer in &self.peers[cell] {
                        restrict(cells, peer, cells[peer] - digits, &mut changed)?;
                    }
                }
                for &(other, relation) in &self.links[cell] {
                    let partners = digits.map(|digit| self.partners[relation][usize::from(digit) - 1]);
                    restrict(cells, other, partners.fold(Digits::NONE, |all, more| all | more), &mut changed)?;
                }
            }
            self.houses.iter().try_for_each(|house| self.hidden_singles(house, cells, &mut changed))?;
            cages.iter().try_for_each(|cage| add_up(cage, cells, &mut changed))?;
            for (own, prune) in &self.pruners {
                let mut left: Vec<Digits> = own.iter().map(|&cell| cells[cell]).collect();
                prune(&mut left)?;
                own.iter().zip(left).try_for_each(|(&cell, kept)| restrict(cells, cell, kept, &mut changed))?;
            }
            if changed.is_empty() {
                return Some(());
            }
        }
    }

    fn hidden_singles(&self, house: &[usize], cells: &mut [Digits], changed: &mut Vec<usize>) -> Option<()> {
        let (mut any, mut several) = (Digits::NONE, Digits::NONE);
        for &cell in house {
            (any, several) = (any | cells[cell], several | any & cells[cell]);
        }
        if any != Digits::up_to(self.size) {
            return None;
        }
        for &cell in house {
            if let Some(only) = (cells[cell] - several).some() {
                restrict(cells, cell, Some(only).filter(|only| only.is_single())?, changed)?;
            }
        }
        Some(())
    }
}

fn restrict(cells: &mut [Digits], cell: usize, kept: Digits, changed: &mut Vec<usize>) -> Option<()> {
    if cells[cell] & kept != cells[cell] {
        cells[cell] = (cells[cell] & kept).some()?;
        changed.push(cell);
    }
    Some(())
}

/// Leaves each cell the digits with which the others can make the sum, even if by repeating one.
fn add_up(cage: &Cage, cells: &mut [Digits], changed: &mut Vec<usize>) -> Option<()> {
    for &cell in &cage.cells {
        let others = cage.cells.iter().filter(|&&other| other != cell);
        let less = |left: u128, &other: &usize| cells[other].fold(0, |all, digit| all | left >> digit);
        restrict(cells, cell, Digits((others.fold(1 << cage.sum, less) >> 1) as u32), changed)?;
    }
    Some(())
}
