//! The cells that each cell sees.

use std::ops::BitOr;

use crate::grid::{CellSet, Houses};

/// What a cell shares with others.
pub struct Around<const WORDS: usize> {
    /// Its houses, without itself.
    pub houses: [CellSet<WORDS>; Houses::PER_CELL],
    pub peers: CellSet<WORDS>,
    pub own: CellSet<WORDS>,
}

impl<const WORDS: usize> Around<WORDS> {
    /// What each cell shares with others.
    pub fn all(houses: &Houses) -> Vec<Self> {
        let sets: Vec<CellSet<WORDS>> =
            houses.cells.iter().map(|cells| cells.iter().map(|&cell| cell.into()).collect()).collect();
        let around = |(cell, numbers): (usize, &[u8; Houses::PER_CELL])| {
            let own = CellSet::just(cell);
            let houses = numbers.map(|house| sets[usize::from(house)] - own);
            Self { houses, peers: houses.into_iter().fold(CellSet::NONE, BitOr::bitor), own }
        };
        (0..).zip(&houses.of_cell).map(around).collect()
    }
}
