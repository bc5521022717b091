//! Random cages over a full grid: each in one piece, and with no digit twice.

use super::regions::reached;
use super::ties::{Cage, Ties};
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Digits, Random};

const MOST_CELLS: usize = 5;

/// A cage that is drawn aims at one of these.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 3, 4, MOST_CELLS];

pub struct Cages<'a> {
    pub layout: &'a RuleLayout,
    pub values: &'a [u8],
}

impl Cages<'_> {
    /// Each grows from the cell with fewest free neighbours, which leaves few cells on their own.
    pub fn draw(&self, random: &mut Random) -> Vec<Cage> {
        let mut free: Vec<usize> = (0..self.values.len()).collect();
        random.shuffle(&mut free);
        let (mut is_free, mut cages) = (vec![true; free.len()], Vec::new());
        let room = |cell: usize, is_free: &[bool]| self.layout.neighbours(cell).filter(|&next| is_free[next]).count();
        while let Some(start) = free.iter().copied().min_by_key(|&cell| room(cell, &is_free)) {
            let mut cage = self.lone(start);
            is_free[start] = false;
            for _ in 1..SIZES[random.below(SIZES.len())] {
                let beside = cage.cells.iter().flat_map(|&cell| self.layout.neighbours(cell));
                let fits = |&next: &usize| is_free[next] && !self.digits(&cage).has(self.values[next]);
                let fitting: Vec<usize> = beside.filter(fits).collect();
                if !fitting.is_empty() {
                    let next = fitting[random.below(fitting.len())];
                    (is_free[next], cage) = (false, joined(&cage, &self.lone(next)));
                }
            }
            free.retain(|&cell| is_free[cell]);
            cages.push(cage);
        }
        self.merge(cages, 1, random, |_| true)
    }

    pub fn lone(&self, cell: usize) -> Cage {
        Cage { cells: vec![cell], sum: self.values[cell].into() }
    }

    fn digits(&self, cage: &Cage) -> Digits {
        cage.cells.iter().map(|&cell| self.values[cell]).collect()
    }

    /// Joins each cage of so many cells to the smallest beside it that leaves cages which `will_do`.
    pub fn merge(
        &self,
        mut cages: Vec<Cage>,
        size: usize,
        random: &mut Random,
        mut will_do: impl FnMut(&[Cage]) -> bool,
    ) -> Vec<Cage> {
        let mut starts: Vec<Vec<usize>> =
            cages.iter().filter(|cage| cage.cells.len() == size).map(|cage| cage.cells.clone()).collect();
        random.shuffle(&mut starts);
        for cells in starts {
            let Some(own) = cages.iter().position(|cage| cage.cells == cells) else { continue };
            let fits = |other: &Cage| {
                size + other.cells.len() <= MOST_CELLS
                    && cells
                        .iter()
                        .flat_map(|&cell| self.layout.neighbours(cell))
                        .any(|next| other.cells.contains(&next))
                    && (self.digits(&cages[own]) & self.digits(other)).is_empty()
            };
            let mut others: Vec<usize> = (0..cages.len()).filter(|&other| fits(&cages[other])).collect();
            random.shuffle(&mut others);
            others.sort_by_key(|&other| cages[other].cells.len());
            let merged = |other: usize| {
                let mut merged = cages.clone();
                merged[other] = joined(&cages[own], &cages[other]);
                merged.swap_remove(own);
                merged
            };
            cages = others.into_iter().map(merged).find(|merged| will_do(merged)).unwrap_or(cages);
        }
        cages
    }

    /// Whether two digits could change places in some cages that hold both, which is the usual second solution.
    pub fn allow_swap(&self, cages: &[Cage], ties: &Ties) -> bool {
        // By cell, the digits of its cage.
        let mut mates = vec![Digits::NONE; self.values.len()];
        for cage in cages {
            cage.cells.iter().for_each(|&cell| mates[cell] = self.digits(cage));
        }
        let swaps = |cell: usize, other: u8| {
            let digits = Digits::of(self.values[cell]) | Digits::of(other);
            let has_both = |cell: usize| mates[cell] & digits == digits;
            let cage_of =
                |cell: usize| cages.iter().filter(move |cage| cage.cells.contains(&cell)).flat_map(|cage| &cage.cells);
            let forced = |cell: usize| {
                let seen = ties.peers[cell].iter().chain(cage_of(cell)).copied();
                seen.filter(move |&next| has_both(cell) && digits.has(self.values[next]))
            };
            reached(cell, forced).into_iter().all(has_both)
        };
        let higher = |cell: usize| mates[cell] - Digits::up_to(self.values[cell].into());
        ties.are_digits_alike() && (0..mates.len()).any(|cell| higher(cell).any(|other| swaps(cell, other)))
    }
}

fn joined(one: &Cage, other: &Cage) -> Cage {
    let mut cells = [&one.cells[..], &other.cells[..]].concat();
    cells.sort_unstable();
    Cage { cells, sum: one.sum + other.sum }
}
