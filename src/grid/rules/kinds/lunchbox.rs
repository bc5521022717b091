//! A cage that is a sandwich between its own lowest and highest digit.

use crate::grid::digits::Digits;
use crate::grid::rules::distinct;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::{Plan, prune_by_cases};
use crate::grid::rules::sums::Sums;

pub const KIND: Kind = Kind {
    name: "lunchbox",
    demand: "digits do not repeat, and those that stand between the lowest and the highest add up to the sum",
    numbers: Numbers::Total,
    takes: Takes::Cells(2),
    is_obeyed,
    constrain,
    order: CellOrder::EitherWay,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let filling = |values: Vec<u32>| {
        let places = || 0..values.len();
        let (low, high) = (places().min_by_key(|&at| values[at]), places().max_by_key(|&at| values[at]));
        values[low.min(high).unwrap_or(0) + 1..low.max(high).unwrap_or(0)].iter().sum::<u32>()
    };
    grid.are_distinct(&clue.cells) && grid.all(&clue.cells).is_none_or(|values| filling(values) == clue.numbers[0])
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (length, total, all) = (clue.cells.len(), clue.numbers[0] as i32, plan.layout.digits());
    plan.keep_distinct(&clue.cells);
    // Each way to choose the crusts: the digits between them, and how many of those can make the sum.
    let mut cases = Vec::new();
    for (low, high) in all.flat_map(|low| all.skip(usize::from(low) + length - 2).map(move |high| (low, high))) {
        let filling = Digits::of(low).above_lowest() & Digits::of(high).below_highest();
        let sum = |skipped: usize, inner: usize| filling.skip(skipped).take(inner).map(i32::from).sum::<i32>();
        let inners =
            (0..length - 1).filter(|&inner| (sum(0, inner)..=sum(filling.len() - inner, inner)).contains(&total));
        cases.extend(inners.map(|inner| (Digits::of(low), Digits::of(high), filling, inner)));
    }
    plan.prune(&clue.cells, move |cells| {
        let mut placed = Vec::new();
        for &(low, high, filling, inner) in &cases {
            if cells.iter().all(|&digits| !(digits & (low | filling | high)).is_empty()) {
                let ways = (0..length - 1 - inner).flat_map(|start| [(start, low, high), (start, high, low)]);
                let fits = |&(start, first, last): &(usize, Digits, Digits)| {
                    cells[start] & first == first && cells[start + inner + 1] & last == last
                };
                placed.extend(
                    ways.filter(fits).map(|(start, first, last)| (start..start + inner + 1, first, last, filling)),
                );
            }
        }
        prune_by_cases(cells, placed, |(span, first, last, filling), cells| {
            cells.iter_mut().for_each(|digits| *digits = *digits & filling);
            (cells[span.start], cells[span.end]) = (first, last);
            let inside = span.start + 1..span.end;
            let needed =
                (!cells.contains(&Digits::NONE)).then(|| distinct::prune(&mut cells[inside], Sums::just(total)))??;
            for index in (0..span.start).chain(span.end + 1..length) {
                cells[index] = cells[index] - needed;
            }
            Some(needed | first | last)
        })
    });
}
