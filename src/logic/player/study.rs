//! Almost locked sets, which are cells of a house with one digit to spare, found once for each step.

use std::cell::OnceCell;
use std::ops::Deref;

use super::board::PlayerBoard;
use super::seers::Seers;
use crate::grid::CellSet;
use crate::logic::bits::{Bits, GO_ON, SetChoices, count, each, first, those};
use crate::logic::view::View;

/// Above 9x9 there would be millions of larger ones.
const MOST_CELLS_IN_LARGE_GRIDS: usize = 4;

pub struct Als<const W: usize> {
    pub cells: CellSet<W>,
    pub size: usize,
    pub digits: Bits,
    /// By digit, the candidates that see all of its places in the set.
    pub rivals: Vec<CellSet<W>>,
    /// The digits that have any.
    pub exposed: Bits,
}

/// A board while one step is sought, with the sets that several techniques ask for.
pub struct Study<'a, const W: usize> {
    board: &'a PlayerBoard<W>,
    sets: OnceCell<Vec<Als<W>>>,
    seers: OnceCell<Seers>,
}

impl<'a, const W: usize> Study<'a, W> {
    pub fn new(board: &'a PlayerBoard<W>) -> Self {
        Self { board, sets: OnceCell::new(), seers: OnceCell::new() }
    }

    /// The smaller first.
    pub fn almost_locked_sets(&self) -> &[Als<W>] {
        self.sets.get_or_init(|| all(self.board))
    }

    /// By candidate, the sets that it would lock.
    pub fn seers(&self) -> &Seers {
        self.seers.get_or_init(|| {
            let mut seers = Seers::new(self.marks.len(), self.size, self.almost_locked_sets().len());
            for (index, set) in self.almost_locked_sets().iter().enumerate() {
                each(set.exposed).for_each(|digit| seers.add(index, digit, set.rivals[digit]));
            }
            seers
        })
    }
}

impl<const W: usize> Deref for Study<'_, W> {
    type Target = PlayerBoard<W>;

    fn deref(&self) -> &PlayerBoard<W> {
        self.board
    }
}

fn all<const W: usize>(board: &PlayerBoard<W>) -> Vec<Als<W>> {
    let most = if board.size > 9 { MOST_CELLS_IN_LARGE_GRIDS } else { board.size - 1 };
    let mut sets = Vec::new();
    for house in board.houses() {
        let set = |position: usize| board.marks[board.cell_at(house, position)];
        let among = those(board.size, |position| set(position) != 0);
        let _ = SetChoices { set, most_sets: most, most_members: most + 1 }.each(among, |positions, digits| {
            let is_new = |cells: CellSet<W>| {
                let homes = &board.terrain.homes[board.cell_at(house, first(positions))];
                homes.iter().all(|&(other, _)| other >= house || !cells.lies_in(board.house(other)))
            };
            if count(digits) == count(positions) + 1 && is_new(board.cells_at(house, positions)) {
                let (cells, mut rivals) = (board.cells_at(house, positions), vec![CellSet::NONE; board.size]);
                each(digits).for_each(|digit| {
                    rivals[digit] = board.seen_by(cells & board.holders[digit]) & board.holders[digit]
                });
                let exposed = those(board.size, |digit| !rivals[digit].is_none());
                sets.push(Als { cells, size: count(positions), digits, rivals, exposed });
            }
            GO_ON
        });
    }
    sets.sort_by_key(|set| set.size);
    sets
}
