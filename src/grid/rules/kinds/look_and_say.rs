//! A cage that says how often it holds some digits. Its numbers are pairs of a count and a digit.

use crate::grid::digits::Digits;
use crate::grid::rules::counts;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "look-and-say",
    demand: "for each pair of numbers, the second is among the digits just as often as the first says",
    numbers: Numbers::List,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    fault,
    order: CellOrder::Any,
};

fn fault(numbers: &[u32], _: usize) -> Option<&'static str> {
    let digits: Vec<u32> = pairs(numbers).map(|(_, digit)| digit).collect();
    let is_new = |index: usize| (1..=25).contains(&digits[index]) && !digits[..index].contains(&digits[index]);
    (numbers.len() % 2 == 1 || !(0..digits.len()).all(is_new))
        .then_some("pairs of a count and a digit, with no digit twice, as in 1 3 2 4")
}

fn pairs(numbers: &[u32]) -> impl Iterator<Item = (usize, u32)> {
    numbers.as_chunks().0.iter().map(|&[count, digit]| (count as usize, digit))
}

fn demand(numbers: &[u32], _: usize) -> String {
    let each = pairs(numbers).map(|(count, digit)| format!("{digit} is in just {count}"));
    format!("of these cells, {}", each.collect::<Vec<String>>().join(" and "))
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    pairs(&clue.numbers).all(|(count, digit)| grid.counts(&clue.cells, digit).contains(&count))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let wanted: Vec<_> = pairs(&clue.numbers).map(|(count, digit)| (digit as u8, count..=count)).collect();
    for (count, digit) in pairs(&clue.numbers).filter(|&(_, digit)| digit as usize <= plan.layout.size()) {
        plan.favour(clue.cells.clone(), Digits::of(digit as u8), 0.3 * count as f32);
    }
    plan.prune(&clue.cells, move |cells| counts::prune(cells, wanted.iter().cloned()));
}
