//! The long diagonals as houses.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "diagonal",
    demand: "no digit repeats on either long diagonal",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

pub const DOWN: Kind =
    Kind { name: "diagonal-down", demand: "no digit repeats on the diagonal from the top left", ..KIND };

pub const UP: Kind =
    Kind { name: "diagonal-up", demand: "no digit repeats on the diagonal from the bottom left", ..KIND };

fn diagonals(clue: &Clue, size: usize) -> Vec<Vec<usize>> {
    let down = (clue.name != UP.name).then(|| (0..size).map(|row| row * size + row).collect());
    let up = (clue.name != DOWN.name).then(|| (0..size).map(|row| row * size + size - 1 - row).collect());
    down.into_iter().chain(up).collect()
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    diagonals(clue, grid.layout.size()).iter().all(|cells| grid.are_distinct(cells))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    for cells in diagonals(clue, plan.layout.size()) {
        plan.add_house(format!("the {} diagonal", if cells[0] == 0 { "falling" } else { "rising" }), cells);
    }
}
