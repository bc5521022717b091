//! The houses and peers of a 9x9 grid as constant tables and bit sets. Everything counts from 0.

use super::shape::{House, HouseKind, Shape};

/// Any of the 81 cells.
pub type ClassicCells = u128;

/// The first house of each kind; a house is its index among all 27.
pub const BOXES: usize = 0;
pub const ROWS: usize = 9;
pub const COLUMNS: usize = 18;

pub const fn house(index: usize) -> House {
    House { kind: [HouseKind::Box, HouseKind::Row, HouseKind::Column][index / 9], index: index % 9 }
}

static HOUSE_CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut index = 0;
    while index < 27 * 9 {
        cells[index / 9][index % 9] = Shape::CLASSIC.cell_at(house(index / 9), index % 9) as u8;
        index += 1;
    }
    cells
};

static PLACES: [[(u8, u8); 3]; 81] = {
    let mut places = [[(0, 0); 3]; 81];
    let mut index = 0;
    while index < 27 * 9 {
        places[HOUSE_CELLS[index / 9][index % 9] as usize][index / 81] = ((index / 9) as u8, (index % 9) as u8);
        index += 1;
    }
    places
};

pub static HOUSES: [ClassicCells; 27] = {
    let mut houses = [0; 27];
    let mut index = 0;
    while index < 27 * 9 {
        houses[index / 9] |= 1 << HOUSE_CELLS[index / 9][index % 9];
        index += 1;
    }
    houses
};

pub static PEERS: [ClassicCells; 81] = {
    let mut peers = [0; 81];
    let mut index = 0;
    while index < 81 * 3 {
        peers[index / 3] |= HOUSES[PLACES[index / 3][index % 3].0 as usize] & !(1 << (index / 3));
        index += 1;
    }
    peers
};

pub fn cell_at(house: usize, position: usize) -> usize {
    HOUSE_CELLS[house][position].into()
}

/// A cell's box, row and column, each with the cell's position in it.
pub fn places_of(cell: usize) -> [(usize, usize); 3] {
    let [a, b, c] = PLACES[cell];
    [(a.0.into(), a.1.into()), (b.0.into(), b.1.into()), (c.0.into(), c.1.into())]
}
