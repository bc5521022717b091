//! How often a digit stands among some cells.

use std::ops::RangeInclusive;

use crate::grid::digits::Digits;

/// From the cells that hold the digit to those that may.
pub fn of(cells: &[Digits], digit: u8) -> RangeInclusive<usize> {
    let own = Digits::of(digit);
    let add = |(held, possible): (u32, u32), &digits: &Digits| {
        (held + u32::from(digits == own), possible + u32::from(digits.0 & own.0 != 0))
    };
    let (held, possible) = cells.iter().fold((0, 0), add);
    held as usize..=possible as usize
}

/// Prunes the cells so that each digit is there as often as is wanted, and gives the digits that must be there.
pub fn prune(cells: &mut [Digits], wanted: impl IntoIterator<Item = (u8, RangeInclusive<usize>)>) -> Option<Digits> {
    let (mut needed, mut missing, mut missing_count) = (Digits::NONE, Digits::NONE, 0);
    for (digit, wanted) in wanted {
        let ((held, possible), own) = (of(cells, digit).into_inner(), Digits::of(digit));
        let open = cells.iter_mut().filter(|digits| digits.has(digit) && **digits != own);
        if possible < *wanted.start() || held > *wanted.end() {
            return None;
        } else if possible == *wanted.start() {
            open.for_each(|digits| *digits = own);
        } else if held == *wanted.end() {
            open.for_each(|digits| *digits = *digits - own);
        } else if held < *wanted.start() {
            (missing, missing_count) = (missing | own, missing_count + wanted.start());
        }
        needed = needed | if *wanted.start() > 0 { own } else { Digits::NONE };
    }
    // The digits that are still short may need every cell that can take one of them.
    let may_help = |digits: Digits| !(digits & missing).is_empty();
    if cells.iter().filter(|&&digits| may_help(digits)).count().checked_sub(missing_count)? == 0 {
        cells.iter_mut().filter(|digits| may_help(**digits)).for_each(|digits| *digits = *digits & missing);
    }
    Some(needed)
}
