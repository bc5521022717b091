//! Random full grids of the sizes at which backtracking may never finish: a regular grid, stirred
//! by many moves that each keep it valid.

use crate::grid::{Random, Shape};

const MOVES_PER_CELL: usize = 10;

pub fn regular(shape: Shape, random: &mut Random) -> Vec<u8> {
    let mut digits: Vec<u8> = (1..=shape.size() as u8).collect();
    random.shuffle(&mut digits);
    (0..shape.cell_count()).map(|cell| digits[shape.regular_digit(cell)]).collect()
}

pub fn random_values(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let mut values = regular(shape, random);
    for _ in 0..MOVES_PER_CELL * values.len() {
        trade_between_lines(&mut values, [size, 1], height, random);
        trade_between_lines(&mut values, [1, size], width, random);
    }
    values
}

/// Two lines of one band or stack trade a cell, and then whichever others that forces. `strides`
/// lead from line to line and along a line.
fn trade_between_lines(values: &mut [u8], [across, along]: [usize; 2], lines_per_box: usize, random: &mut Random) {
    let size = across * along;
    let first = random.below(size);
    let second = first - first % lines_per_box + (first + 1 + random.below(lines_per_box - 1)) % lines_per_box;
    let at = |line: usize, position: usize| line * across + position * along;
    let mut next = Some(random.below(size));
    while let Some(position) = next {
        values.swap(at(first, position), at(second, position));
        next = (0..size).find(|&other| other != position && values[at(first, other)] == values[at(first, position)]);
    }
}
