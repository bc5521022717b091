//! Random full grids, by backtracking over shuffled digits.

use super::canvas::Canvas;
use super::random::Random;
use crate::grid::{Houses, Shape};

pub fn full_grid<'a>(houses: &'a Houses, random: &mut Random) -> Canvas<'a> {
    let mut canvas = Canvas::empty(houses);
    if houses.shape.size() <= 9 {
        fill_from(&mut canvas, 0, random);
    } else {
        super::stir::stirred(houses.shape, random)
            .into_iter()
            .enumerate()
            .for_each(|(cell, value)| canvas.set(cell, value));
    }
    canvas
}

fn fill_from(canvas: &mut Canvas<'_>, cell: usize, random: &mut Random) -> bool {
    if cell == canvas.houses.of_cell.len() {
        return true;
    }
    let (candidates, mut digits) = (canvas.candidates(cell), [0; Shape::MAX_SIZE]);
    let count = digits.iter_mut().zip(candidates).map(|(slot, digit)| *slot = digit).count();
    // The shuffle goes only as far as it is needed, which is mostly one step.
    for untried in (1..=count).rev() {
        random.draw(&mut digits[..untried]);
        canvas.set(cell, digits[untried - 1]);
        if fill_from(canvas, cell + 1, random) {
            return true;
        }
    }
    canvas.set(cell, 0);
    false
}
