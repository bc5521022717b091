//! A skyscraper clue.

use smallvec::{SmallVec, smallvec};

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "skyscraper",
    demand: "so many digits are higher than all before them",
    numbers: Numbers::Total,
    takes: Takes::Line,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let (mut highest, mut seen, mut unknown) = (0, 0, clue.cells.len() as u32);
    for value in clue.cells.iter().map_while(|&cell| grid.value(cell)) {
        (highest, seen, unknown) = (highest.max(value), seen + u32::from(value > highest), unknown - 1);
    }
    (seen.max(1)..=seen + unknown).contains(&clue.numbers[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (size, wanted) = (plan.layout.size(), clue.numbers[0] as usize);
    plan.prune(&clue.cells, move |cells| {
        (1..=size).contains(&wanted).then_some(())?;
        // For each cell, and by the count of those that are seen up to it, what the highest digit so far may be.
        let mut highest: SmallVec<[Digits; 99]> = smallvec![Digits::NONE; size * (wanted + 2)];
        let at = |index: usize, seen: usize| index * (wanted + 2) + seen;
        highest[at(0, 1)] = cells[0];
        for (index, &digits) in cells.iter().enumerate().skip(1) {
            for seen in 1..=wanted {
                let hidden = highest[at(index - 1, seen)] & digits.above_lowest();
                let shown = digits & highest[at(index - 1, seen - 1)].above_lowest();
                // Of so many different digits, the highest is at least their number.
                highest[at(index, seen)] = (hidden | shown) - Digits::up_to(index);
            }
        }
        // Going back, only the digits that lead on to the wanted count are kept.
        (1..wanted).for_each(|seen| highest[at(size - 1, seen)] = Digits::NONE);
        for index in (1..size).rev() {
            let (digits, mut useful) = (cells[index], Digits::NONE);
            for seen in 1..=wanted {
                let before = highest[at(index - 1, seen)];
                let hiding = before & highest[at(index, seen)] & digits.above_lowest();
                let shown = digits & highest[at(index, seen + 1)] & before.above_lowest();
                useful = useful | shown | digits & hiding.below_highest();
                highest[at(index - 1, seen)] = hiding | before & shown.below_highest();
            }
            cells[index] = useful;
        }
        cells[0] = highest[at(0, 1)].some()?;
        Some(Digits::NONE)
    });
}
