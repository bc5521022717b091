//! Random descents of the search tree. The product of the choices on the way is an unbiased guess at the number
//! of solutions, as Knuth showed. The last levels have most of the dead ends, so those are left to an exact count.

use std::sync::Arc;

use crate::grid::{Digits, Grid, Random};
use crate::logic::Terrain;

/// To weigh a demand takes about as long as to look at this many cells.
const CELLS_FOR_A_DEMAND: usize = 100;

pub struct Sampler {
    terrain: Arc<Terrain>,
    /// Cells that have one candidate, and whose peers may still have it.
    fresh: Vec<usize>,
    /// About how many cells have been looked at.
    pub work: u64,
    /// Whether to look for hidden singles in every house, or only in the one that is being filled.
    pub is_thorough: bool,
}

/// A node of the tree.
#[derive(Clone)]
pub struct SampledNode {
    /// By cell, its value or its candidates.
    cells: Vec<Digits>,
    /// The logarithm of how many nodes it stands for: the empty 25x25 grid has more solutions than an `f64` holds.
    pub weight: f64,
}

impl SampledNode {
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(|digits| digits.is_single())
    }

    pub fn laid_on(&self, puzzle: &Grid) -> Grid {
        let mut grid = puzzle.clone();
        for (cell, digits) in self.cells.iter().enumerate().filter(|(_, digits)| digits.is_single()) {
            grid.set(cell, digits.0.trailing_zeros() as u8 + 1);
        }
        grid
    }
}

impl Sampler {
    /// With the root, unless there is plainly no solution.
    pub fn new(puzzle: &Grid) -> Option<(Self, SampledNode)> {
        let mut cells: Vec<Digits> =
            (0..puzzle.shape().cell_count()).map(|cell| puzzle.allowed(cell).some()).collect::<Option<_>>()?;
        let fresh = (0..cells.len()).filter(|&cell| cells[cell].is_single()).collect();
        let mut sampler = Self { terrain: Terrain::of(puzzle), fresh, work: 0, is_thorough: true };
        sampler.settle(&mut cells, 0)?;
        Some((sampler, SampledNode { cells, weight: 0.0 }))
    }

    /// Goes down until the node is full or has that weight. Nothing at a dead end.
    pub fn descend(&mut self, mut node: SampledNode, weight: f64, random: &mut Random) -> Option<SampledNode> {
        // To finish one house before the next keeps a node's children about equal in size.
        let mut house = self.terrain.first_row;
        while node.weight < weight && house < self.terrain.first_column() {
            let open = self.terrain.houses[house].cells.iter().copied().filter(|&cell| !node.cells[cell].is_single());
            let Some(cell) = open.min_by_key(|&cell| node.cells[cell].len()) else {
                house += 1;
                continue;
            };
            let mut digits = node.cells[cell];
            node.weight += (digits.len() as f64).ln();
            node.cells[cell] = Digits::of(digits.nth(random.below(digits.len()))?);
            self.fresh.push(cell);
            self.settle(&mut node.cells, house)?;
        }
        Some(node)
    }

    /// Follows singles and rules. Nothing if that leads to a dead end.
    fn settle(&mut self, node: &mut [Digits], house: usize) -> Option<()> {
        let (terrain, fresh) = (&self.terrain, &mut self.fresh);
        let houses = if self.is_thorough { &terrain.houses[..] } else { &terrain.houses[house..=house] };
        let looked_at = houses.len() * terrain.size + terrain.demands.len() * CELLS_FOR_A_DEMAND;
        self.work += (node.len() + looked_at) as u64;
        let narrow = |node: &mut [Digits], fresh: &mut Vec<usize>, cell: usize, left: Digits| {
            if left != node[cell] {
                node[cell] = left.some()?;
                fresh.extend(left.is_single().then_some(cell));
            }
            Some(())
        };
        let mut follow = || loop {
            while let Some(cell) = fresh.pop() {
                terrain.peers[cell].iter().try_for_each(|&peer| narrow(node, fresh, peer, node[peer] - node[cell]))?;
            }
            for house in houses {
                let (mut once, mut twice, mut placed) = (Digits::NONE, Digits::NONE, Digits::NONE);
                for digits in house.cells.iter().map(|&cell| node[cell]) {
                    (once, twice) = (once | digits, twice | (once & digits));
                    placed = placed | if digits.is_single() { digits } else { Digits::NONE };
                }
                if once != Digits::up_to(terrain.size) {
                    return None;
                }
                for digit in (once - twice - placed).map(Digits::of) {
                    let &cell = house.cells.iter().find(|&&cell| !(node[cell] & digit).is_empty())?;
                    narrow(node, fresh, cell, digit)?;
                }
            }
            if !fresh.is_empty() {
                continue;
            }
            for demand in &terrain.demands {
                let left = demand.narrow(|cell| node[cell])?.left;
                demand.cells.iter().zip(left).try_for_each(|(&cell, left)| narrow(node, fresh, cell, left))?;
            }
            if fresh.is_empty() {
                return Some(());
            }
        };
        let outcome = follow();
        self.fresh.clear();
        outcome
    }
}
