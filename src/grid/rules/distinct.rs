//! What cells with no repeats can add up to.

use super::subsets::{self, Fillings, Subsets};
use super::sums::Sums;
use crate::grid::digits::Digits;

/// With more than nine digits, sets are listed one by one, for at most this many steps.
const MOST_STEPS: u32 = 4000;

/// A group is searched exactly only while it has no more open cells than this.
const MOST_OPEN: usize = 6;

fn union(cells: &[Digits]) -> Digits {
    cells.iter().fold(Digits::NONE, |all, &digits| all | digits)
}

fn fillings(cells: &[Digits]) -> Option<Fillings> {
    (union(cells).0 >> subsets::MOST_DIGITS == 0 && cells.len() <= subsets::MOST_DIGITS).then(|| Fillings::of(cells))
}

/// Exact for the digits 1 to 9, and may have more otherwise. Nothing if the cells cannot differ.
pub fn totals(cells: &[Digits]) -> Option<Sums> {
    if let Some(fillings) = fillings(cells) {
        return Sums::from_bits(0, fillings.sets().totals().into());
    }
    let all = union(cells);
    let spare = all.len().checked_sub(cells.len())?;
    let total = |skipped: usize| all.skip(skipped).take(cells.len()).map(i32::from).sum();
    let with_repeats = cells.iter().try_fold(Sums::ZERO, |sums, &digits| Some(sums.plus(Sums::of(digits, 1)?)))?;
    with_repeats.shared_with(Sums::between(total(0), total(spare)))
}

/// Prunes to the ways that make one of `wanted`, and gives digits that all of them use.
pub fn prune(cells: &mut [Digits], wanted: Sums) -> Option<Digits> {
    if let Some(fillings) = fillings(cells) {
        return fillings.prune(cells, Subsets::making(wanted.bits_from(0) as u64));
    }
    if cells.iter().filter(|digits| !digits.is_single()).count() > MOST_OPEN {
        return prune_by_bounds(cells, wanted);
    }
    for index in 0..cells.len() {
        cells.swap(0, index);
        let left = wanted.minus(totals(&cells[1..])?);
        cells[0] = cells[0].filter(|&digit| left.has(digit.into())).collect();
        cells.swap(0, index);
    }
    let placed: Digits = cells.iter().filter(|digits| digits.is_single()).flat_map(|&digits| digits).collect();
    let mut listing = Listing { cells, wanted, steps: 0, used: Digits::NONE, needed: None };
    if listing.extend(placed, union(cells) - placed).is_none() {
        return Some(placed);
    }
    let (used, needed) = (listing.used, listing.needed);
    cells.iter_mut().for_each(|digits| *digits = *digits & used);
    needed
}

/// Prunes far quicker and less exactly than [`prune`]: it asks only how low and how high the open cells can go together.
pub fn prune_by_bounds(cells: &mut [Digits], wanted: Sums) -> Option<Digits> {
    let placed: Digits = cells.iter().filter(|digits| digits.is_single()).flat_map(|&digits| digits).collect();
    let (free, open) = (union(cells) - placed, cells.len() - placed.len());
    let spare = free.len().checked_sub(open)?;
    let (lowest, highest): (Digits, Digits) = (free.take(open).collect(), free.skip(spare).collect());
    let total = |more: Digits| (placed | more).total() as i32;
    // How far the lowest digits may be raised in all, and the highest lowered.
    let (rise, fall) = (wanted.high - total(lowest), total(highest) - wanted.low);
    if rise < 0 || fall < 0 {
        return None;
    }
    let (top, bottom) = (lowest.last().map_or(0, i32::from), highest.take(1).map(i32::from).sum::<i32>());
    let used: Digits = free.filter(|&digit| (bottom - fall..=top + rise).contains(&digit.into())).collect();
    for digits in cells.iter_mut().filter(|digits| !digits.is_single()) {
        *digits = (*digits & used).some()?;
    }
    // To do without a digit, the next one that is not taken has to stand in for it.
    let (above, below) = ((free - lowest).next(), (free - highest).last());
    let low = lowest.filter(|&digit| above.is_none_or(|above| i32::from(above - digit) > rise));
    let high = highest.filter(|&digit| below.is_none_or(|below| i32::from(digit - below) > fall));
    Some(placed | low.chain(high).collect())
}

/// Prunes to the ways of filling the cells that hold one of `sets`, which have a digit for each cell.
pub fn prune_to_sets(cells: &mut [Digits], sets: &[Digits]) -> Option<Digits> {
    if let Some(fillings) = fillings(cells) {
        return fillings.prune(cells, Subsets::of(sets));
    }
    let is_within_reach =
        |set: &Digits| (*set - union(cells)).is_empty() && cells.iter().all(|&digits| !(digits & *set).is_empty());
    let (used, needed) = sets
        .iter()
        .copied()
        .filter(is_within_reach)
        .map(|set| (set, set))
        .reduce(|(used, needed), (set, _)| (used | set, needed & set))?;
    cells.iter_mut().for_each(|digits| *digits = *digits & used);
    Some(needed)
}

struct Listing<'a> {
    cells: &'a [Digits],
    wanted: Sums,
    steps: u32,
    used: Digits,
    needed: Option<Digits>,
}

impl Listing<'_> {
    /// Goes through the sets that add some of `rest` to `set`. Nothing if they are too many.
    fn extend(&mut self, set: Digits, mut rest: Digits) -> Option<()> {
        self.steps = Some(self.steps + 1).filter(|&steps| steps < MOST_STEPS)?;
        let missing = self.cells.len() - set.len();
        if missing == 0 {
            if self.wanted.has(set.total() as i32) && self.cells.iter().all(|&digits| !(digits & set).is_empty()) {
                (self.used, self.needed) = (self.used | set, Some(self.needed.map_or(set, |needed| needed & set)));
            }
            return Some(());
        }
        let total = |more: Digits| (set | more).total() as i32;
        let highest: Digits = rest.skip(rest.len().saturating_sub(missing - 1)).collect();
        while rest.len() >= missing && total(rest.take(missing).collect()) <= self.wanted.high {
            let digit = rest.next().map_or(Digits::NONE, Digits::of);
            if total(highest | digit) >= self.wanted.low {
                self.extend(set | digit, rest)?;
            }
        }
        Some(())
    }
}
