//! Sets of cells with one sum. Its numbers say how many cells each set has.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, Side};

pub const KIND: Kind = Kind {
    name: "equal-sum",
    demand: "cut into sets of those many cells, each set has the same sum",
    numbers: Numbers::List,
    takes: Takes::Sets,
    is_obeyed,
    constrain,
    fault,
    ..Kind::USUAL
};

fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    (numbers.len() < 2 || numbers.contains(&0) || numbers.iter().sum::<u32>() as usize != cells)
        .then_some("the number of cells in each set, and then all those cells")
}

fn sets(clue: &Clue) -> Vec<&[usize]> {
    let mut rest = &clue.cells[..];
    clue.numbers.iter().filter_map(|&length| rest.split_off(..length as usize)).collect()
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.may_balance(sets(clue))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let sets = sets(clue);
    if (1..clue.cells.len()).all(|index| !clue.cells[..index].contains(&clue.cells[index])) {
        return plan.balance(sets.into_iter().map(Side::sum_of));
    }
    // A cell in two sets drops out of their equation, so near sets are taken in pairs.
    for (index, one) in sets.iter().enumerate() {
        for other in sets[index + 1..].iter().take(8) {
            plan.add_up_weighted(one.iter().map(|&cell| (cell, 1)).chain(other.iter().map(|&cell| (cell, -1))), 0);
        }
    }
}
