//! Pruning cells whose sums must be equal.

use std::ops::Range;

use smallvec::SmallVec;

use super::distinct;
use super::plan::Side;
use super::sums::Sums;
use crate::grid::digits::Digits;

/// A killer has a hundred sums, and should not pay the allocator for each.
pub type CellList = SmallVec<[usize; 9]>;

/// Cells that may not repeat a digit, or a single cell.
pub struct SumPart {
    /// Among the cells of the balance.
    pub cells: Range<usize>,
    /// 1 unless it is a single cell.
    pub weight: i32,
}

pub struct Balance {
    pub cells: CellList,
    pub parts: SmallVec<[SumPart; 4]>,
    /// The number and the parts of each side.
    pub sides: SmallVec<[(i32, Range<usize>); 2]>,
}

/// The totals of a part, of those before it on its side, and of the two together.
#[derive(Clone, Copy)]
pub struct Reach {
    pub own: Sums,
    before: Sums,
    pub through: Sums,
}

impl Balance {
    /// Divides each side into the largest groups that it finds of cells that all `differ`.
    pub fn new(sides: &[Side], differ: impl Fn(usize, usize) -> bool) -> Self {
        let mut balance = Self { cells: CellList::new(), parts: SmallVec::new(), sides: SmallVec::new() };
        for side in sides {
            let first_part = balance.parts.len();
            let mut left = CellList::new();
            for &(cell, weight) in &side.terms {
                if weight == 1 { left.push(cell) } else { balance.push(&[cell], weight) }
            }
            while !left.is_empty() {
                let group = largest_group(&left, &differ);
                left.retain(|cell| !group.contains(cell));
                balance.push(&group, 1);
            }
            balance.sides.push((side.number, first_part..balance.parts.len()));
        }
        balance
    }

    fn push(&mut self, cells: &[usize], weight: i32) {
        self.parts.push(SumPart { cells: self.cells.len()..self.cells.len() + cells.len(), weight });
        self.cells.extend_from_slice(cells);
    }

    /// As a [`Pruner`](super::plan::Pruner) does. `reaches` is only room to work in.
    pub fn prune(&self, cells: &mut [Digits], reaches: &mut Vec<Reach>) -> Option<Digits> {
        if let ([SumPart { weight: 1, .. }], [(own, _), (total, none)]) = (&self.parts[..], &self.sides[..])
            && none.is_empty()
        {
            return distinct::prune(cells, Sums::just(total - own));
        }
        self.reach(cells, reaches)?;
        let mut needed = Digits::NONE;
        for (part, Reach { own, .. }) in self.parts.iter().zip(reaches) {
            match &mut cells[part.cells.clone()] {
                [digits] => *digits = digits.filter(|&digit| own.has(i32::from(digit) * part.weight)).collect(),
                group => needed = needed | distinct::prune(group, *own)?,
            }
        }
        Some(needed)
    }

    /// Finds, for each part, the totals that help the sides to be equal. Nothing if they cannot be.
    pub fn reach(&self, cells: &[Digits], reaches: &mut Vec<Reach>) -> Option<()> {
        reaches.clear();
        let mut shared: Option<Sums> = None;
        for (number, parts) in &self.sides {
            let mut through = Sums::just(*number);
            for part in &self.parts[parts.clone()] {
                let own = match cells[part.cells.clone()] {
                    [digits] => Sums::of(digits, part.weight)?,
                    ref group => distinct::totals(group)?,
                };
                let before = through;
                through = before.plus(own);
                reaches.push(Reach { own, before, through });
            }
            shared = Some(shared.map_or(Some(through), |shared| shared.shared_with(through))?);
        }
        for (_, parts) in &self.sides {
            let mut through = shared?;
            for reach in reaches[parts.clone()].iter_mut().rev() {
                (reach.own, reach.through) = (through.minus(reach.before).shared_with(reach.own)?, through);
                through = through.minus(reach.own).shared_with(reach.before)?;
            }
        }
        Some(())
    }
}

/// The best of the groups that grow greedily from each of the first cells.
fn largest_group(cells: &[usize], differ: &impl Fn(usize, usize) -> bool) -> CellList {
    const MOST_TRIES: usize = 16;
    let mut best = CellList::new();
    for start in 0..cells.len().min(MOST_TRIES) {
        let mut group = CellList::new();
        for &cell in cells[start..].iter().chain(&cells[..start]) {
            if group.iter().all(|&member| differ(cell, member)) {
                group.push(cell);
            }
        }
        if group.len() == cells.len() {
            return group;
        }
        best = if group.len() > best.len() { group } else { best };
    }
    best
}
