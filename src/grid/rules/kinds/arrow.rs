//! An arrow. Its number says how many cells its circle, or pill, has.

use crate::grid::digits::Digits;
use crate::grid::rules::balance::Balance;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, Side, prune_by_cases};

pub const KIND: Kind = Kind {
    name: "arrow",
    demand: "the digits on the arrow add up to the number in its circle",
    numbers: Numbers::Setting,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    fault,
    ..Kind::USUAL
};

/// A pill of more cells would stand for more than a whole grid adds up to.
const LONGEST_PILL: u32 = 4;

fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    let is_unfit = numbers.first().is_some_and(|&pill| pill > LONGEST_PILL || pill as usize >= cells);
    is_unfit.then_some("a pill of 1 to 4 cells, and more cells to add up")
}

fn pill_and_shaft(clue: &Clue) -> (&[usize], &[usize]) {
    clue.cells.split_at(clue.number().unwrap_or(1) as usize)
}

/// Values are joined as they are written, so one of two digits moves the others two places.
fn joined(values: impl Iterator<Item = u32>) -> u32 {
    values.fold(0, |number, value| number * if value < 10 { 10 } else { 100 } + value)
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let (pill, shaft) = pill_and_shaft(clue);
    let number = |empty: u32| joined(pill.iter().map(|&cell| grid.value(cell).unwrap_or(empty)));
    let totals = grid.totals(shaft);
    number(1) <= *totals.end() && *totals.start() <= number(grid.layout.size() as u32)
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (pill, shaft) = pill_and_shaft(clue);
    let sides = |long: usize| {
        let is_long = |index: usize| long >> (index - 1) & 1 != 0;
        let weight =
            |index: usize| (index + 1..pill.len()).map(|later| if is_long(later) { 100 } else { 10 }).product();
        let terms = pill.iter().enumerate().map(|(index, &cell)| (cell, weight(index))).collect();
        [Side { number: 0, terms }, Side::sum_of(shaft)]
    };
    if pill.len() == 1 || plan.layout.size() < 10 {
        return plan.balance(sides(0));
    }
    // A case for each choice of the later cells that hold two digits.
    let cases: Vec<Balance> = (0..1 << (pill.len() - 1)).map(|long| Balance::new(&sides(long), |_, _| false)).collect();
    let later = 1..pill.len();
    plan.prune(&clue.cells, move |cells| {
        prune_by_cases(cells, cases.iter().enumerate(), |(long, balance), cells| {
            for (index, digits) in cells[later.clone()].iter_mut().enumerate() {
                *digits = if long >> index & 1 == 0 { *digits & Digits::up_to(9) } else { *digits - Digits::up_to(9) };
            }
            balance.prune(cells, &mut Vec::new())
        })
    });
}
