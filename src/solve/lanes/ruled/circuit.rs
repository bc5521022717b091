//! A constraint as a circuit of ANDs and ORs over candidates, which prunes all lanes at once.
//!
//! Going up finds what each part of the cells can make, and coming down what of that the whole has a use for.

use super::node::{CellLanes, DIGITS};
use crate::solve::lanes::vector::Vector;

/// A power of two, so that a wire needs no bounds check.
pub const MOST_WIRES: usize = 2048;

/// First [`TRUE`], then each cell's digits, then the gates' outputs.
pub type Wire = u16;

pub const TRUE: Wire = 0;

/// The wire of a digit of the circuit's cell at `index`.
pub fn input(index: usize, digit: u8) -> Wire {
    (index * DIGITS + usize::from(digit)) as Wire
}

#[derive(Default)]
pub struct Circuit {
    pub cells: Vec<usize>,
    /// Each output is an OR of so many of the `pairs`, each an AND. The last is the root.
    pub widths: Vec<u16>,
    pub pairs: Vec<[Wire; 2]>,
}

#[derive(Clone, Copy)]
pub struct Signal<V> {
    pub holds: V,
    pub is_used: V,
}

pub type Signals<V> = [Signal<V>; MOST_WIRES];

#[inline(always)]
pub fn at(wire: Wire) -> usize {
    usize::from(wire) % MOST_WIRES
}

impl Circuit {
    /// Gives the lanes in which it can be met.
    #[inline(always)]
    pub(super) fn prune<V: Vector>(&self, block: &mut [CellLanes<V>], signals: &mut Signals<V>) -> V {
        signals[at(TRUE)].holds = V::ones();
        for (inputs, &cell) in signals[1..].as_chunks_mut::<DIGITS>().0.iter_mut().zip(&self.cells) {
            for (signal, &holds) in inputs.iter_mut().zip(&block[cell]) {
                *signal = Signal { holds, is_used: V::zeros() };
            }
        }
        let (mut wire, mut rest) = (input(self.cells.len(), 0), &self.pairs[..]);
        for &width in &self.widths {
            let (own, mut holds);
            ((own, rest), holds, wire) = (rest.split_at(width.into()), V::zeros(), wire + 1);
            for &[left, right] in own {
                holds = holds.or_both(signals[at(left)].holds, signals[at(right)].holds);
            }
            signals[at(wire)] = Signal { holds, is_used: V::zeros() };
        }
        let is_met = signals[at(wire)].holds;
        (signals[at(wire)].is_used, rest) = (is_met, &self.pairs[..]);
        for &width in self.widths.iter().rev() {
            let (own, is_used);
            ((rest, own), is_used) = (rest.split_at(rest.len() - usize::from(width)), signals[at(wire)].is_used);
            for &[left, right] in own {
                let is_way = V::all(is_used, signals[at(left)].holds, signals[at(right)].holds);
                signals[at(left)].is_used = signals[at(left)].is_used | is_way;
                signals[at(right)].is_used = signals[at(right)].is_used | is_way;
            }
            wire -= 1;
        }
        for (inputs, &cell) in signals[1..].as_chunks::<DIGITS>().0.iter().zip(&self.cells) {
            for (signal, lanes) in inputs.iter().zip(&mut block[cell]) {
                *lanes = signal.is_used;
            }
        }
        is_met
    }
}
