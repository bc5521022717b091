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
    /// The moves that read each cell.
    pub moves: Vec<Vec<Move>>,
    pub states: usize,
}

pub const ACCEPTED: u32 = 0;

impl Automaton {
    /// For `length` cells that hold `digits`. From a state, a cell's index and its digit, `step` gives the next state, or
    /// nothing if the rule is broken. The rule is kept if some start leads to a state that `accepts`.
    pub fn new<State: Copy + Eq>(
        length: usize,
        digits: Digits,
        starts: impl IntoIterator<Item = State>,
        step: impl Fn(State, usize, u32) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) -> Self {
        // By cell, and then by state and digit, the place of the next state among those that are reached.
        let (mut reached, mut steps): (Vec<State>, Vec<Vec<Option<u32>>>) = (starts.into_iter().collect(), Vec::new());
        for index in 0..length {
            let mut next = Vec::new();
            let mut place_of = |state: State| {
                next.iter().position(|&known| known == state).unwrap_or_else(|| {
                    next.push(state);
                    next.len() - 1
                })
            };
            let mut places = Vec::with_capacity(reached.len() * digits.len());
            for &state in &reached {
                places.extend(digits.map(|digit| step(state, index, digit.into()).map(|own| place_of(own) as u32)));
            }
            steps.push(places);
            reached = next;
        }
        // Going backward, states that have the same future become one, and those with none are dropped.
        let mut numbers: Vec<Option<u32>> = reached.iter().map(|&own| accepts(own).then_some(ACCEPTED)).collect();
        let (mut moves, mut states) = (vec![Vec::new(); length], 1);
        for (futures, moves) in steps.iter_mut().zip(&mut moves).rev() {
            futures.iter_mut().for_each(|target| *target = target.and_then(|place| numbers[place as usize]));
            let mut known: BTreeMap<&[Option<u32>], u32> = BTreeMap::new();
            numbers.clear();
            for future in futures.chunks(digits.len()) {
                let mut add_state = || {
                    add_moves(moves, states, digits.zip(future.iter().copied()));
                    states += 1;
                    states - 1
                };
                numbers.push(
                    future.iter().any(Option::is_some).then(|| *known.entry(future).or_insert_with(&mut add_state)),
                );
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

/// Adds one move for all the digits that lead to one state.
fn add_moves(moves: &mut Vec<Move>, from: u32, targets: impl Iterator<Item = (u8, Option<u32>)>) {
    let first = moves.len();
    for (digit, to) in targets.filter_map(|(digit, to)| Some((Digits::of(digit), to?))) {
        match moves[first..].iter_mut().find(|known| known.to == to) {
            Some(known) => known.digits = known.digits | digit,
            None => moves.push(Move { from, to, digits: digit }),
        }
    }
}
