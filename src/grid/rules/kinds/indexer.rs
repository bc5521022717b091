//! Cells whose digit says where, in their house, their own place number stands.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::{Clue, RuleLayout};
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const ROW: Kind = Kind {
    name: "row-indexer",
    demand: "the digit is the row in which this column has the cell's row number",
    numbers: Numbers::None,
    takes: Takes::Pointers,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

pub const COLUMN: Kind = Kind {
    name: "column-indexer",
    demand: "the digit is the column in which this row has the cell's column number",
    ..ROW
};

pub const BOX: Kind = Kind {
    name: "box-indexer",
    demand: "the digit is the place at which this box has the number of the cell's place",
    ..ROW
};

/// Each cell with the house that it points into and its own place there, from 1.
fn pointers(clue: &Clue, layout: &RuleLayout) -> impl Iterator<Item = (usize, Vec<usize>, u32)> {
    clue.cells.iter().filter_map(|&cell| {
        let house = match clue.name {
            name if name == ROW.name => layout.column(cell % layout.size()),
            name if name == COLUMN.name => layout.row(cell / layout.size()),
            _ => layout.regions[usize::from(layout.region_of[cell]?)].clone(),
        };
        let place = house.iter().position(|&other| other == cell)? as u32 + 1;
        Some((cell, house, place))
    })
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    pointers(clue, grid.layout).all(|(cell, house, place)| {
        grid.value(cell).and_then(|value| grid.value(house[value as usize - 1])).is_none_or(|target| target == place)
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    for (cell, house, place) in pointers(clue, plan.layout) {
        // A house has the number only once, so where it stands also tells the digit. That is not so of a waived region.
        let is_house = plan.distinct.contains(&house);
        for (target, index) in house.into_iter().zip(1..) {
            plan.relate(
                [[cell, target]],
                |digit, held| if digit == index { held == place } else { held != place || !is_house },
            );
        }
    }
}
