//! Sets of digits, or of positions within a house, at any size. Everything here counts from 0.

use std::ops::ControlFlow;

pub type Bits = u32;

/// Whether a search is to go on.
pub type Flow = ControlFlow<()>;

pub const GO_ON: Flow = Flow::Continue(());

pub fn each(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

pub fn first(set: impl Into<Bits>) -> usize {
    set.into().trailing_zeros() as usize
}

pub fn count(set: Bits) -> usize {
    set.count_ones() as usize
}

pub fn is_pair(set: Bits) -> bool {
    (set & set.wrapping_sub(1)).is_power_of_two()
}

/// The numbers below `size` that are `wanted`.
pub fn those(size: usize, wanted: impl Fn(usize) -> bool) -> Bits {
    (0..size).fold(0, |chosen, index| chosen | Bits::from(wanted(index)) << index)
}

/// The ways to choose a few sets that have few members between them.
pub struct SetChoices<F> {
    /// The set of an index.
    pub set: F,
    pub most_sets: usize,
    pub most_members: usize,
}

impl<F: Fn(usize) -> Bits> SetChoices<F> {
    /// Visits each choice of one or more of `among`, by rising bit mask, with the members of its sets.
    pub fn each(&self, among: Bits, mut visit: impl FnMut(Bits, Bits) -> Flow) -> Flow {
        self.extend(among, [0, 0], self.most_sets, &mut visit)
    }

    fn extend(
        &self,
        among: Bits,
        [chosen, members]: [Bits; 2],
        room: usize,
        visit: &mut impl FnMut(Bits, Bits) -> Flow,
    ) -> Flow {
        for index in each(if room == 0 { 0 } else { among }) {
            let (chosen, members) = (chosen | 1 << index, members | (self.set)(index));
            if count(members) <= self.most_members {
                visit(chosen, members)?;
                self.extend(among & ((1 << index) - 1), [chosen, members], room - 1, visit)?;
            }
        }
        GO_ON
    }
}

/// Each choice of `wanted` sets, of two members or more, that have only that many between them, with those.
pub fn locked(size: usize, set: impl Fn(usize) -> Bits, wanted: usize) -> Vec<(Bits, Bits)> {
    let (among, mut found) = (those(size, |index| (2..=wanted).contains(&count(set(index)))), Vec::new());
    if count(among) >= wanted {
        let _ = SetChoices { set, most_sets: wanted, most_members: wanted }.each(among, |chosen, members| {
            found.extend((count(chosen) == wanted && count(members) == wanted).then_some((chosen, members)));
            GO_ON
        });
    }
    found
}
