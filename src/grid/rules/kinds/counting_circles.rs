//! Circles whose digits count themselves.

use crate::grid::digits::Digits;
use crate::grid::rules::counts;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;
use crate::grid::rules::sums::Sums;
use crate::grid::shape::Shape;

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
    // The highest digits need the most circles, and so have the fewest ways to stand.
    layout.digits().for_each(|digit| {
        plan.favour(clue.cells.clone(), Digits::of(digit), 1.5_f32.powi(i32::from(digit) - size as i32))
    });
    plan.prune(&clue.cells, move |cells| {
        let placed: Digits = cells.iter().map(|digits| digits.value()).collect();
        let houses = [0, 1, 2].map(|kind| CirclesByHouse::of(cells, &homes, kind, size));
        let has_room = |&digit: &u8| houses.iter().all(|own| own.room(digit) >= digit.into());
        let possible: Digits = Digits::up_to(size).filter(has_room).collect();
        let (used, needed) = choices(possible - placed, cells.len().checked_sub(placed.total() as usize)?)?;
        let (used, needed) = (used | placed & possible, needed | placed);
        cells.iter_mut().for_each(|digits| *digits = *digits & used);
        for (kind, houses) in houses.iter().enumerate() {
            // A digit that needs every house that it can have goes wherever such a house has one circle for it.
            let tight: Digits = needed.filter(|&digit| houses.room(digit) == usize::from(digit)).collect();
            for (digits, homes) in cells.iter_mut().zip(&homes).filter(|_| !tight.is_empty()) {
                let forced = (*digits & tight) - homes[kind].map_or(Digits::NONE, |house| houses.several[house]);
                *digits = if forced.is_empty() { *digits } else { Some(forced).filter(|own| own.is_single())? };
            }
        }
        counts::prune(cells, needed.map(|digit| (digit, usize::from(digit)..=usize::from(digit))))
    });
}

/// What the circles in the rows, in the columns or in the regions may hold.
struct CirclesByHouse {
    /// By house, the digits that several of its circles may take.
    several: [Digits; Shape::MAX_SIZE],
    /// By digit, the most circles that can take it, at one to a house.
    rooms: [u16; Shape::MAX_SIZE + 1],
}

impl CirclesByHouse {
    fn of(cells: &[Digits], homes: &[[Option<usize>; 3]], kind: usize, size: usize) -> Self {
        let (mut any, mut several, mut rooms) = ([Digits::NONE; Shape::MAX_SIZE], [Digits::NONE; _], [0; _]);
        let mut count = |digits: Digits| digits.for_each(|digit| rooms[usize::from(digit)] += 1);
        for (&digits, homes) in cells.iter().zip(homes) {
            match homes[kind] {
                Some(house) => {
                    (any[house], several[house]) = (any[house] | digits, several[house] | any[house] & digits)
                }
                None => count(digits),
            }
        }
        any[..size].iter().copied().for_each(count);
        Self { several, rooms }
    }

    fn room(&self, digit: u8) -> usize {
        self.rooms[usize::from(digit)].into()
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
