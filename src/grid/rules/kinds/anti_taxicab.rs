//! No two cells that hold X are X steps apart.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "anti-taxicab",
    demand: "no two cells that hold X are just X steps apart along rows and columns",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

/// The moves downward that take so many steps. Cells in one row or column differ anyway.
fn moves(steps: isize) -> impl Iterator<Item = (isize, isize)> {
    (1..steps).flat_map(move |down| [(down, steps - down), (down, down - steps)])
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    grid.values.iter().enumerate().all(|(cell, &value)| {
        moves(value.into()).filter_map(|by| grid.layout.moved(cell, by)).all(|other| grid.values[other] != value)
    })
}

fn constrain(_: &Clue, plan: &mut Plan) {
    for steps in 2..=plan.layout.size() as u32 {
        let moves: Vec<(isize, isize)> = moves(steps as isize).collect();
        plan.relate(plan.layout.apart(&moves), |first, second| first != steps || second != steps);
    }
}
