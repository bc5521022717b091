//! What each cell is part of and sees, in the form of the sets that it changes.

use super::network::Network;
use super::sets::Sets;

/// A cell as it shows in a block of houses, by its positions there.
#[derive(Clone, Copy)]
pub struct InHouses<S> {
    pub own: S,
    /// The cells that it must differ from.
    pub seen: S,
    /// [`Sets::SETTLED`] in the houses that it is in.
    pub homes: S,
}

pub struct PeerMasks<S> {
    size: usize,
    house_blocks: usize,
    /// For each cell in turn and each block of cells, every bit of those that it sees.
    in_cells: Vec<S>,
    /// For each cell in turn, and each block of houses.
    in_houses: Vec<InHouses<S>>,
    /// The cell at each position of each house.
    cells: Vec<[u16; 32]>,
}

impl<S: Sets> PeerMasks<S> {
    pub fn new<const WORDS: usize>(net: &Network<WORDS>) -> Self {
        let (count, none) = (net.sees.len(), S::splat(0));
        let (cell_blocks, house_blocks) = (S::cell_blocks(net.size), net.houses.len().div_ceil(S::LANES));
        let mut in_cells = Vec::with_capacity(count * cell_blocks);
        for seen in &net.sees {
            in_cells.extend((0..cell_blocks).map(|index| S::filling(seen.bits_from(index * S::LANES) as u32)));
        }
        let mut sight = Self {
            size: net.size,
            house_blocks,
            in_cells,
            in_houses: vec![InHouses { own: none, seen: none, homes: none }; count * house_blocks],
            cells: vec![[0; _]; net.houses.len()],
        };
        for (house, &cells) in net.houses.iter().enumerate() {
            for (position, cell) in cells.enumerate() {
                let block = &mut sight.in_houses[cell * house_blocks + house / S::LANES];
                block.own.add(house, 1 << position);
                block.homes.add(house, S::SETTLED);
                sight.cells[house][position] = cell as u16;
            }
        }
        let mut group = vec![none; house_blocks];
        for &cells in &net.houses {
            sight.gather(cells, &mut group);
            cells.for_each(|cell| sight.let_see(cell, &group));
        }
        for (cell, strangers) in (0..count).map(|cell| (cell, net.strangers(cell))).filter(|(_, own)| !own.is_none()) {
            sight.gather(strangers, &mut group);
            sight.let_see(cell, &group);
        }
        sight
    }

    /// Makes `group` these cells, as they show in the blocks of houses.
    fn gather(&self, cells: impl Iterator<Item = usize> + Copy, group: &mut [S]) {
        for (index, all) in group.iter_mut().enumerate() {
            *all = cells.fold(S::splat(0), |all, cell| all | self.in_houses[cell * self.house_blocks + index].own);
        }
    }

    fn let_see(&mut self, cell: usize, group: &[S]) {
        let blocks = self.in_houses[cell * self.house_blocks..].iter_mut();
        blocks.zip(group).for_each(|(block, &more)| block.seen = block.seen | more.without(block.own));
    }

    #[inline(always)]
    pub fn in_cells(&self, cell: usize) -> &[S] {
        &self.in_cells[cell * S::cell_blocks(self.size)..][..S::cell_blocks(self.size)]
    }

    #[inline(always)]
    pub fn in_houses(&self, cell: usize) -> &[InHouses<S>] {
        &self.in_houses[cell * self.house_blocks..][..self.house_blocks]
    }

    /// What a cell sees in the first block of houses, which starts with the rows.
    #[inline(always)]
    pub fn in_rows(&self, cell: usize) -> S {
        self.in_houses[cell * self.house_blocks].seen
    }

    #[inline(always)]
    pub fn cell_at(&self, house: usize, position: u32) -> usize {
        self.cells[house][position as usize % 32].into()
    }
}
