//! A skyscraper clue.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;
use crate::grid::shape::Shape;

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
    let (size, wanted) = (plan.layout.size(), clue.numbers[0]);
    plan.prune(&clue.cells, move |cells| {
        // By cells passed and by the highest digit among them, a bit for each count of those seen.
        let mut counts = vec![[0_u32; Shape::MAX_SIZE + 1]; size + 1];
        counts[0][0] = 1;
        let steps = |digits: Digits, passed: usize| {
            let from =
                move |highest: usize| digits.map(usize::from).map(move |digit| (highest, digit, highest.max(digit)));
            (passed..=size).flat_map(from).filter(move |&(highest, digit, next)| digit != highest && next > passed)
        };
        for (passed, &digits) in cells.iter().enumerate() {
            for (highest, digit, next) in steps(digits, passed) {
                counts[passed + 1][next] |= counts[passed][highest] << u32::from(digit > highest);
            }
        }
        let mut ahead = [0; Shape::MAX_SIZE + 1];
        ahead[size] = 1_u32.unbounded_shl(wanted);
        for (passed, digits) in cells.iter_mut().enumerate().rev() {
            let (mut behind, mut useful) = ([0; Shape::MAX_SIZE + 1], Digits::NONE);
            for (highest, digit, next) in steps(*digits, passed) {
                let ways = counts[passed][highest] & ahead[next] >> u32::from(digit > highest);
                behind[highest] |= ways;
                useful = useful | Digits::of(if ways == 0 { 0 } else { digit as u8 });
            }
            (*digits, ahead) = (useful, behind);
        }
        (ahead[0] != 0).then_some(Digits::NONE)
    });
}
