//! The candidates of a grid of any size, narrowed by naked and hidden singles.

use crate::grid::{Digits, Grid, Houses};

/// The digits of one house.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// The digits in its filled cells.
    placed: Digits,
    /// Left with one cell by the last pass.
    hidden: Digits,
    /// In its open cells so far in this pass, at least once and at least twice.
    once: Digits,
    twice: Digits,
}

/// By cell; a filled cell has its one digit. Nothing if singles alone show that there is no solution.
pub fn candidates(puzzle: &Grid, houses: &Houses) -> Option<Vec<Digits>> {
    let mut seen = [Seen::default(); 1 << u8::BITS];
    let (mut candidates, mut open) = (vec![Digits::NONE; houses.of_cell.len()], vec![0; houses.of_cell.len()]);
    let (mut count, mut clashes) = (0, Digits::NONE);
    for (cell, (&value, own)) in puzzle.values().iter().zip(&houses.of_cell).enumerate() {
        let given = Digits(1 << value >> 1);
        for &house in own {
            let placed = &mut seen[usize::from(house)].placed;
            (clashes, *placed) = (clashes | (*placed & given), *placed | given);
        }
        (candidates[cell], open[count]) = (given, cell);
        count += usize::from(value == 0);
    }
    if !clashes.is_empty() {
        return None;
    }
    open.truncate(count);
    open.iter().for_each(|&cell| candidates[cell] = puzzle.allowed(cell));
    loop {
        let (before, mut kept) = (open.len(), 0);
        for index in 0..before {
            let (cell, mut forced) = (open[index], Digits::NONE);
            let (own, mut digits) = (houses.of_cell[cell], candidates[cell]);
            for house in own {
                let Seen { placed, hidden, .. } = seen[usize::from(house)];
                (digits, forced) = (digits - placed, forced | (digits & hidden));
            }
            if !forced.is_empty() {
                digits = Some(digits & forced).filter(|_| forced.is_single())?;
            }
            if digits.is_empty() {
                return None;
            }
            let filled = if digits.is_single() { digits } else { Digits::NONE };
            for house in own {
                let Seen { placed, once, twice, .. } = &mut seen[usize::from(house)];
                (*placed, *once, *twice) = (*placed | filled, *once | digits, *twice | (*once & digits));
            }
            (candidates[cell], open[kept]) = (digits, cell);
            kept += usize::from(filled.is_empty());
        }
        open.truncate(kept);
        let mut has_hidden = false;
        for house in &mut seen[..houses.cells.len()] {
            if house.once | house.placed != houses.digits {
                return None;
            }
            *house = Seen { placed: house.placed, hidden: house.once - house.twice - house.placed, ..Seen::default() };
            has_hidden |= !house.hidden.is_empty();
        }
        if kept == before && !has_hidden {
            return Some(candidates);
        }
    }
}
