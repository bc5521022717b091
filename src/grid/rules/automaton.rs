//! A rule that is checked by reading some cells in order, and remembering a little.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use crate::grid::digits::Digits;

/// Any of some digits leads from one state to another.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: u32,
    pub to: u32,
    pub digits: Digits,
}

/// Each state belongs to one place along the cells, and lies on a way to [`ACCEPTED`].
pub struct Automaton {
    pub starts: Vec<u32>,
    /// By cell.
    pub moves: Vec<Vec<Move>>,
    pub states: usize,
}

pub const ACCEPTED: u32 = 0;

impl Automaton {
    /// For `length` cells that hold `digits`. From a state, a cell's index and its digit, `step` gives the next state, or
    /// nothing if the rule is broken. The rule is kept if some start leads to a state that `accepts`.
    pub fn new<State: Copy + Ord>(
        length: usize,
        digits: Digits,
        starts: impl IntoIterator<Item = State>,
        step: impl Fn(State, usize, u32) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) -> Self {
        let mut reached: Vec<Vec<State>> = vec![starts.into_iter().collect()];
        for index in 0..length {
            let next = |&state: &State| digits.map(move |digit| (state, u32::from(digit)));
            let mut states: Vec<State> =
                reached[index].iter().flat_map(next).filter_map(|(state, digit)| step(state, index, digit)).collect();
            states.sort_unstable();
            states.dedup();
            reached.push(states);
        }
        // Going backward, states that have the same future become one, and those with none are dropped.
        let mut numbers: Vec<Option<u32>> =
            reached[length].iter().map(|&own| accepts(own).then_some(ACCEPTED)).collect();
        let (mut moves, mut states) = (vec![Vec::new(); length], 1);
        for index in (0..length).rev() {
            let mut known: BTreeMap<Vec<(u32, u32)>, u32> = BTreeMap::new();
            let number_of = |&state: &State| {
                let target =
                    |digit: u8| numbers[reached[index + 1].binary_search(&step(state, index, digit.into())?).ok()?];
                let future = grouped(digits.filter_map(|digit| Some((target(digit)?, Digits::of(digit).0))).collect());
                let fresh = states + known.len() as u32;
                (!future.is_empty()).then(|| *known.entry(future).or_insert(fresh))
            };
            numbers = reached[index].iter().map(number_of).collect();
            states += known.len() as u32;
            for (future, from) in known {
                moves[index].extend(future.into_iter().map(|(to, digits)| Move { from, to, digits: Digits(digits) }));
            }
        }
        Self { starts: numbers.into_iter().flatten().collect(), moves, states: states as usize }
    }

    /// Leaves just the candidates that lie on some way through, as a [`Pruner`](super::plan::Pruner) does.
    pub fn prune(&self, cells: &mut [Digits]) -> Option<Digits> {
        let mut is_reached: SmallVec<[bool; 512]> = smallvec![false; 2 * self.states];
        let (is_reached, leads_on) = is_reached.split_at_mut(self.states);
        self.starts.iter().for_each(|&start| is_reached[start as usize] = true);
        for (moves, &own) in self.moves.iter().zip(&*cells) {
            for &Move { from, to, digits } in moves {
                is_reached[to as usize] |= is_reached[from as usize] & !(digits & own).is_empty();
            }
        }
        leads_on[ACCEPTED as usize] = is_reached[ACCEPTED as usize].then_some(true)?;
        for (moves, own) in self.moves.iter().zip(cells).rev() {
            let mut useful = Digits::NONE;
            for &Move { from, to, digits } in moves {
                let is_way = is_reached[from as usize] & leads_on[to as usize] & !(digits & *own).is_empty();
                leads_on[from as usize] |= is_way;
                useful = useful | Digits(digits.0 * u32::from(is_way));
            }
            *own = *own & useful;
        }
        Some(Digits::NONE)
    }
}

/// Joins the bits of the digits that lead to one state.
fn grouped(mut targets: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    targets.sort_unstable();
    let joined = |same: &[(u32, u32)]| (same[0].0, same.iter().map(|&(_, digit)| digit).sum());
    targets.chunk_by(|one, other| one.0 == other.0).map(joined).collect()
}
