//! Random jigsaws: the boxes, after many trades of cells that each keep the regions in one piece.

use super::ties::Ties;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Deadline, Place, Random, Rule};

const MOST_TRIES_PER_CELL: usize = 500;

/// `map` has each cell's region.
pub fn rule(map: impl Iterator<Item = usize>) -> Option<Rule> {
    Rule::new("regions", &[], Place::Map(map.map(|region| char::from(b'a' + region as u8)).collect())).ok()
}

/// Regions for a size that has no boxes: bands of rows, each cut into steps, which [`stair_grid`] fills.
pub fn stairs(size: usize) -> Option<Rule> {
    let (width, height) = (size.isqrt(), size / size.isqrt());
    rule((0..size * size).map(|cell| {
        let (row, column) = (cell / size, cell % size);
        // A last row on its own joins the band above.
        let top = row.min(size - 2) / height * height;
        let rows = if size - top > height + 1 { height } else { size - top };
        // Each row has one run of another length, a place further left than the row above.
        let (odd_run, odd_length) = (rows - 1 - (row - top), size - (rows - 1) * width);
        top + if column < odd_run * width + odd_length {
            odd_run.min(column / width)
        } else {
            (column - odd_length) / width + 1
        }
    }))
}

pub fn stair_grid(size: usize, random: &mut Random) -> Vec<u8> {
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    random.shuffle(&mut digits);
    (0..size * size).map(|cell| digits[(cell / size * size.isqrt() + cell) % size]).collect()
}

pub struct Regions<'a> {
    layout: &'a RuleLayout,
    /// The region of each cell.
    map: Vec<usize>,
}

impl<'a> Regions<'a> {
    pub fn new(layout: &'a RuleLayout) -> Self {
        Self { layout, map: layout.region_of.iter().map(|region| region.map_or(0, usize::from)).collect() }
    }

    /// With no regard to any digits, so that there may be no way to fill them. Later turns are mostly tamer.
    pub fn reshape(&mut self, turn: u64, random: &mut Random) {
        let mut trades = self.map.len() >> (turn % 8);
        for _ in 0..MOST_TRIES_PER_CELL * self.map.len() {
            trades = trades.saturating_sub(self.trade(|_, _| true, random).into());
            if trades == 0 && self.are_ragged() {
                return;
            }
        }
    }

    /// Only equal digits are traded, so the regions stay full. The digits move too, where `ties` lets them.
    pub fn reshape_around(&mut self, values: &mut [u8], ties: &Ties, random: &mut Random, deadline: Deadline) {
        let (mut trades, can_swap) = (4 * self.map.len(), ties.are_digits_alike());
        for turn in (0..MOST_TRIES_PER_CELL * self.map.len()).take_while(|turn| turn % 64 != 0 || !deadline.passed()) {
            trades = trades.saturating_sub(self.trade(|one, other| values[one] == values[other], random).into());
            if turn % 64 == 0 && trades == 0 && self.are_ragged() {
                return;
            }
            if turn % 16 == 0 && can_swap {
                self.swap_digits(values, ties, random);
            }
        }
    }

    /// Nothing if they are too plain.
    pub fn rule(&self) -> Option<Rule> {
        rule(self.map.iter().copied()).filter(|_| self.are_ragged())
    }

    /// Whether at most one in four is a rectangle.
    fn are_ragged(&self) -> bool {
        let size = self.layout.size();
        let mut lines = vec![(0_u32, 0_u32); size];
        for (cell, &region) in self.map.iter().enumerate() {
            let (rows, columns) = &mut lines[region];
            (*rows, *columns) = (*rows | 1 << (cell / size), *columns | 1 << (cell % size));
        }
        lines.iter().filter(|(rows, columns)| rows.count_ones() * columns.count_ones() == size as u32).count()
            <= size / 4
    }

    fn cells_of(&self, region: usize) -> impl Iterator<Item = usize> {
        (0..self.map.len()).filter(move |&cell| self.map[cell] == region)
    }

    /// A cell goes over to a region beside it, which gives back one that `may_replace` it.
    fn trade(&mut self, may_replace: impl Fn(usize, usize) -> bool, random: &mut Random) -> bool {
        let cell = random.below(self.map.len());
        let beside = self.layout.neighbours(cell).nth(random.below(4));
        let own = self.map[cell];
        let Some(other) = beside.map(|beside| self.map[beside]).filter(|&other| other != own) else { return false };
        let touches = |back: usize| self.layout.neighbours(back).any(|next| next != cell && self.map[next] == own);
        let backs: Vec<usize> = self.cells_of(other).filter(|&back| may_replace(cell, back) && touches(back)).collect();
        if backs.is_empty() {
            return false;
        }
        let back = backs[random.below(backs.len())];
        self.map.swap(cell, back);
        let are_whole = self.is_whole(cell) && self.is_whole(back);
        if !are_whole {
            self.map.swap(cell, back);
        }
        are_whole
    }

    fn is_whole(&self, start: usize) -> bool {
        let same_region =
            |cell: usize| self.layout.neighbours(cell).filter(move |&next| self.map[next] == self.map[start]);
        reached(start, same_region).len() == self.layout.size()
    }

    /// Two digits change places in one cell, and wherever that forces them to.
    fn swap_digits(&self, values: &mut [u8], ties: &Ties, random: &mut Random) {
        let start = random.below(values.len());
        let digits = [values[start], 1 + random.below(ties.size) as u8];
        let both: Vec<usize> = (0..values.len()).filter(|&cell| digits.contains(&values[cell])).collect();
        let see = |cell: usize, other: usize| {
            self.map[cell] == self.map[other] || ties.peers[cell].binary_search(&other).is_ok()
        };
        for cell in reached(start, |cell| both.iter().copied().filter(move |&other| see(cell, other))) {
            values[cell] = digits[0] + digits[1] - values[cell];
        }
    }
}

/// The cells that steps lead to from `start`.
pub fn reached<Steps: Iterator<Item = usize>>(start: usize, steps: impl Fn(usize) -> Steps) -> Vec<usize> {
    let (mut reached, mut done) = (vec![start], 0);
    while let Some(&cell) = reached.get(done) {
        for next in steps(cell) {
            if !reached.contains(&next) {
                reached.push(next);
            }
        }
        done += 1;
    }
    reached
}
