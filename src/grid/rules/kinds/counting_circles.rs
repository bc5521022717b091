//! Circles whose digits count themselves.

use crate::grid::digits::Digits;
use crate::grid::rules::counts;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;
use crate::grid::rules::sums::Sums;

pub const KIND: Kind = Kind {
    name: "counting-circles",
    demand: "a digit that is in these cells is in just that many of them",
    numbers: Numbers::None,
    takes: Takes::Cells(1),
    is_obeyed,
    constrain,
    order: CellOrder::Any,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    grid.filled(&clue.cells).all(|digit| grid.counts(&clue.cells, digit).contains(&(digit as usize)))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (layout, size) = (plan.layout, plan.layout.size());
    // By circle: its row, its column, and its region if that is a house.
    let region =
        |cell: usize| layout.region_of[cell].filter(|&own| plan.distinct.contains(&layout.regions[usize::from(own)]));
    let homes = |&cell: &usize| [Some(cell / size), Some(cell % size), region(cell).map(usize::from)];
    let homes: Vec<[Option<usize>; 3]> = clue.cells.iter().map(homes).collect();
    plan.prune(&clue.cells, move |cells| {
        let placed: Digits = cells.iter().map(|digits| digits.value()).collect();
        let possible: Digits =
            Digits::up_to(size).filter(|&digit| room(cells, &homes, digit) >= digit.into()).collect();
        let (used, needed) = choices(possible - placed, cells.len().checked_sub(placed.total() as usize)?)?;
        let (used, needed) = (used | placed & possible, needed | placed);
        cells.iter_mut().for_each(|digits| *digits = *digits & used);
        for digit in needed {
            fill_tight_houses(cells, &homes, digit);
        }
        counts::prune(cells, needed.map(|digit| (digit, usize::from(digit)..=usize::from(digit))))
    });
}

/// For houses of one kind: those with a circle that may take a digit, those with several, and the circles in none.
fn houses(cells: &[Digits], homes: &[[Option<usize>; 3]], digit: u8, kind: usize) -> (u32, u32, usize) {
    let homes = cells.iter().zip(homes).filter(|(digits, _)| digits.has(digit)).map(|(_, homes)| homes[kind]);
    homes.fold((0, 0, 0), |(any, several, homeless), home| match home {
        Some(house) => (any | 1 << house, several | any & 1 << house, homeless),
        None => (any, several, homeless + 1),
    })
}

/// The most circles that can take a digit, at one to a house.
fn room(cells: &[Digits], homes: &[[Option<usize>; 3]], digit: u8) -> usize {
    let kinds = (0..3).map(|kind| houses(cells, homes, digit, kind));
    kinds.map(|(any, _, homeless)| any.count_ones() as usize + homeless).min().unwrap_or(0)
}

/// If a digit needs every house that it can have, it goes wherever such a house has one circle for it.
fn fill_tight_houses(cells: &mut [Digits], homes: &[[Option<usize>; 3]], digit: u8) {
    for kind in 0..3 {
        let (any, several, homeless) = houses(cells, homes, digit, kind);
        if any.count_ones() as usize + homeless == usize::from(digit) {
            for (digits, homes) in cells.iter_mut().zip(homes).filter(|(digits, _)| digits.has(digit)) {
                *digits =
                    if homes[kind].is_none_or(|house| several >> house & 1 == 0) { Digits::of(digit) } else { *digits };
            }
        }
    }
}

/// Among the sets of `digits` that make `total`: the digits in any, and those in all.
fn choices(digits: Digits, total: usize) -> Option<(Digits, Digits)> {
    let with = |sums: Sums, digit: u8| sums.plus(Sums::from_bits(0, 1 | 1 << digit).unwrap_or(Sums::ZERO));
    let without = |digit: u8| (digits - Digits::of(digit)).fold(Sums::ZERO, with);
    let (total, mut used, mut needed) = (total as i32, Digits::NONE, Digits::NONE);
    for (digit, sums) in digits.map(|digit| (digit, without(digit))) {
        used = used | if sums.has(total - i32::from(digit)) { Digits::of(digit) } else { Digits::NONE };
        needed = needed | if sums.has(total) { Digits::NONE } else { Digits::of(digit) };
    }
    (total == 0 || !used.is_empty()).then_some((used, needed))
}
