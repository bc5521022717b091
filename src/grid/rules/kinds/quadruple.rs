//! Digits that stand among some cells, usually four round a corner.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "quadruple",
    demand: "each listed digit is in the cells, as often as it is listed",
    numbers: Numbers::Digits,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let mut missing = clue.numbers.clone();
    for value in grid.filled(&clue.cells) {
        if let Some(index) = missing.iter().position(|&digit| digit == value) {
            missing.swap_remove(index);
        }
    }
    missing.len() + grid.filled(&clue.cells).count() <= clue.cells.len()
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let listed: Vec<u8> = clue.numbers.iter().map(|&digit| digit as u8).collect();
    plan.prune(&clue.cells, move |cells| {
        let (mut missing, mut missing_count) = (Digits::NONE, 0);
        for digit in listed.iter().copied().collect::<Digits>() {
            let needed = listed.iter().filter(|&&other| other == digit).count();
            if cells.iter().filter(|digits| digits.has(digit)).count().checked_sub(needed)? == 0 {
                cells.iter_mut().filter(|digits| digits.has(digit)).for_each(|digits| *digits = Digits::of(digit));
            }
            let lacking = needed.saturating_sub(cells.iter().filter(|&&digits| digits == Digits::of(digit)).count());
            if lacking > 0 {
                (missing, missing_count) = (missing | Digits::of(digit), missing_count + lacking);
            }
        }
        let may_help = |digits: Digits| !digits.is_single() && !(digits & missing).is_empty();
        if cells.iter().filter(|&&digits| may_help(digits)).count().checked_sub(missing_count)? == 0 {
            cells.iter_mut().filter(|digits| may_help(**digits)).for_each(|digits| *digits = *digits & missing);
        }
        Some(listed.iter().copied().collect())
    });
}
