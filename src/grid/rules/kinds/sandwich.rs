//! The sum between the lowest and the highest digit of a line.

use crate::grid::digits::Digits;
use crate::grid::rules::distinct;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, prune_by_cases};
use crate::grid::rules::sums::Sums;

pub const KIND: Kind = Kind {
    name: "sandwich",
    demand: "the digits between the lowest and the highest add up to the sum",
    numbers: Numbers::Total,
    takes: Takes::Line,
    is_obeyed,
    constrain,
    order: CellOrder::EitherWay,
    exact_demand: Some(demand),
    ..Kind::USUAL
};

fn demand(_: &[u32], size: usize) -> String {
    format!("the digits between the 1 and the {size} add up to the sum")
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let size = grid.layout.size() as u32;
    let find = |digit: u32| clue.cells.iter().position(|&cell| grid.value(cell) == Some(digit));
    match find(1).zip(find(size)) {
        Some((low, high)) => grid.totals(&clue.cells[low.min(high) + 1..low.max(high)]).contains(&clue.numbers[0]),
        None => clue.numbers[0] <= (2..size).sum(),
    }
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (size, inside) = (plan.layout.size(), clue.numbers[0] as i32);
    let crusts = Digits::of(1) | Digits::of(size as u8);
    let filling = plan.layout.digits() - crusts;
    let outside = filling.total() as i32 - inside;
    let total = |skipped: usize, length: usize| filling.skip(skipped).take(length).map(i32::from).sum::<i32>();
    let lengths: Vec<usize> = (0..size - 1)
        .filter(|&length| (total(0, length)..=total(size - 2 - length, length)).contains(&inside))
        .collect();
    plan.prune(&clue.cells, move |cells| {
        let spans = lengths.iter().flat_map(|&length| (0..size - 1 - length).map(move |start| (start, length)));
        // A long line has hundreds of spans until its crusts are placed.
        let is_vague = size > 9 && cells.iter().filter(|&&digits| !(digits & crusts).is_empty()).count() > 2;
        let prune = if is_vague { distinct::prune_by_bounds } else { distinct::prune };
        prune_by_cases(cells, spans, |(start, length), cells| {
            // Turned so that the crusts come first and in the middle, with a run of cells after each.
            cells.rotate_left(start);
            for (index, digits) in cells.iter_mut().enumerate() {
                *digits = (*digits & if index == 0 || index == length + 1 { crusts } else { filling }).some()?;
            }
            let mut ends = [cells[0], cells[length + 1]];
            distinct::prune(&mut ends, Sums::just(crusts.total() as i32))?;
            [cells[0], cells[length + 1]] = ends;
            let needed = prune(&mut cells[1..=length], Sums::just(inside))?;
            cells[length + 2..].iter_mut().for_each(|digits| *digits = *digits - needed);
            prune(&mut cells[length + 2..], Sums::just(outside))?;
            cells.rotate_right(start);
            Some(Digits::NONE)
        })
    });
}
