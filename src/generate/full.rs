//! Random full grids, by backtracking over shuffled digits.

use crate::grid::{Grid, Houses, Random};

/// By set of up to nine digits, how many it has, and the digits upward at four bits each.
static LISTS: [(u8, u64); 512] = {
    let (mut lists, mut set) = ([(0, 0); 512], 1_usize);
    while set < 512 {
        let (count, higher) = lists[set & (set - 1)];
        lists[set] = (count + 1, higher << 4 | (set.trailing_zeros() as u64 + 1));
        set += 1;
    }
    lists
};

pub fn full_grid(houses: &Houses, random: &mut Random) -> Grid {
    if houses.shape.size() > 9 {
        return Grid::from_checked(houses.shape, &super::large_grid::random_values(houses.shape, random));
    }
    let cell_count = houses.of_cell.len();
    // By house, the digits it lacks; by cell, its value and the digits it has not tried.
    let (mut lacking, mut values, mut untried) = ([houses.digits.0 as u16; 27], [0; 81], [(0, 0); 81]);
    let mut cell = 0;
    while cell < cell_count {
        let free = houses.of_cell[cell].iter().fold(511, |free, &house| free & lacking[usize::from(house)]);
        let (mut count, mut list) = LISTS[usize::from(free)];
        while count == 0 {
            cell -= 1;
            houses.of_cell[cell].iter().for_each(|&house| lacking[usize::from(house)] ^= 1 << values[cell] >> 1);
            (count, list) = untried[cell];
        }
        // One step of a shuffle, which mostly goes no further: the last digit takes the place of the one drawn.
        let drawn = if count > 1 { 4 * random.below(count.into()) } else { 0 };
        let (digit, last) = (list >> drawn & 15, list >> (4 * (count - 1)) & 15);
        (values[cell], untried[cell]) = (digit as u8, (count - 1, list ^ (digit ^ last) << drawn));
        houses.of_cell[cell].iter().for_each(|&house| lacking[usize::from(house)] ^= 1 << digit >> 1);
        cell += 1;
    }
    Grid::from_checked(houses.shape, &values[..cell_count])
}
