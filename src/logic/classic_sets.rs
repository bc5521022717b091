//! Bit sets of the cells, digits and positions of a 9x9 grid. Everything here counts from 0.

use super::bits::Bits;
pub use super::bits::{each, first};
pub use crate::grid::classic::{BOXES, COLUMNS, ClassicCells, HOUSES, PEERS, ROWS, cell_at, places_of};

/// Up to nine digits, or positions within a house.
pub type Set = u16;

pub const ALL: Set = 0x1ff;

pub fn sees(cell: usize, other: usize) -> bool {
    PEERS[cell] >> other & 1 != 0
}

/// A cell's box, row and column, one to a bit.
pub fn houses_of(cell: usize) -> u32 {
    places_of(cell).iter().fold(0, |houses, (house, _)| houses | 1 << house)
}

pub fn has_two(cells: ClassicCells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// The houses that hold all of `cells`: box, row, column.
pub fn shared_houses(cells: ClassicCells) -> impl Iterator<Item = usize> {
    let houses = places_of(cells.trailing_zeros() as usize).into_iter().map(|(house, _)| house);
    houses.filter(move |&house| cells & !HOUSES[house] == 0)
}

pub fn common_peers(cells: ClassicCells) -> ClassicCells {
    each_cell(cells).fold(!0, |common, cell| common & PEERS[cell])
}

pub fn cells_at(house: usize, positions: impl Into<Bits>) -> ClassicCells {
    each(positions.into()).fold(0, |cells, position| cells | 1 << cell_at(house, position))
}

pub fn each_cell(mut cells: ClassicCells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(lowest)
    })
}

/// The members of `cells` that see `cell`: in its box, then its row, then its column.
pub fn each_peer(cell: usize, cells: ClassicCells) -> impl Iterator<Item = usize> + Clone {
    let [in_box, in_row, in_column] = places_of(cell).map(|(house, _)| HOUSES[house] & PEERS[cell] & cells);
    each_cell(in_box).chain(each_cell(in_row & !in_box)).chain(each_cell(in_column & !in_box))
}

/// A table, since the baseline x86-64 has no instruction for it.
pub fn size(set: Set) -> usize {
    static SIZES: [u8; 512] = {
        let mut sizes = [0; 512];
        let mut set = 0;
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set & ALL)].into()
}

/// The indices of the `sets` for which `wanted` holds.
pub fn select(sets: &[Set; 9], wanted: impl Fn(Set) -> bool) -> Set {
    (0..9).fold(0, |chosen, index| chosen | Set::from(wanted(sets[index])) << index)
}

pub fn union(sets: &[Set; 9], chosen: Set) -> Set {
    each(chosen).fold(0, |union, index| union | sets[index])
}

/// The subsets of `set` that have `count` members, by rising bit mask.
pub fn subsets(set: Set, count: usize) -> impl Iterator<Item = Set> {
    let next = move |&subset: &Set| (subset != set).then(|| subset.wrapping_sub(set) & set);
    std::iter::successors((size(set) >= count).then_some(0), next).filter(move |&subset| size(subset) == count)
}
