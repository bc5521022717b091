//! Picks where each lane of a block splits.
//!
//! Within a chute (a band or a stack) a digit takes a different line in each box, which it can do
//! in at most six ways. The choice is the chute with the fewest ways left over all digits, the
//! digit with the fewest in it, and a triad that halves those.

use super::node::{Boxes, SPLIT_BITS, box_in_chute};
use super::number::{add, add_label, count_six, less};
use super::sweep::supported;
use super::vector::Vector;

/// One digit's triads along a chute, by box and line.
type Chute<V> = [[V; 3]; 3];

pub struct Choice<V> {
    pub split: [V; SPLIT_BITS],
    /// Lanes that have something to split.
    pub found: V,
}

#[inline(always)]
fn ways<V: Vector>([a, b, c]: &Chute<V>) -> [V; 3] {
    count_six([
        V::all(a[0], b[1], c[2]),
        V::all(a[0], b[2], c[1]),
        V::all(a[1], b[0], c[2]),
        V::all(a[1], b[2], c[0]),
        V::all(a[2], b[0], c[1]),
        V::all(a[2], b[1], c[0]),
    ])
}

#[inline(always)]
fn triads<V: Vector>(boxes: &Boxes<V>, chute: usize, digit: usize) -> Chute<V> {
    let direction = chute / 3;
    [
        boxes[box_in_chute(chute, 0)][digit][direction],
        boxes[box_in_chute(chute, 1)][digit][direction],
        boxes[box_in_chute(chute, 2)][digit][direction],
    ]
}

/// Turns "better than all before it" for each option into "best of all". Returns the lanes with any.
#[inline(always)]
fn keep_last<V: Vector>(options: &mut [V]) -> V {
    let mut later = V::zeros();
    for option in options.iter_mut().rev() {
        (*option, later) = (option.without(later), later | *option);
    }
    later
}

/// The least key offered so far, in each lane.
struct Least<V, const BITS: usize>([V; BITS]);

impl<V: Vector, const BITS: usize> Least<V, BITS> {
    /// Returns the lanes in which `key` is `eligible` and the least so far.
    #[inline(always)]
    fn offer(&mut self, key: [V; BITS], eligible: V) -> V {
        let better = less(&key, &self.0) & eligible;
        for (least, key) in self.0.iter_mut().zip(&key) {
            *least = better.select(*key, *least);
        }
        better
    }
}

#[inline(always)]
fn merge<V: Vector>(merged: &mut Chute<V>, lanes: V, chute: &Chute<V>) {
    for (merged, triad) in merged.as_flattened_mut().iter_mut().zip(chute.as_flattened()) {
        *merged = merged.or_both(lanes, *triad);
    }
}

#[inline(always)]
pub fn choose<V: Vector>(boxes: &Boxes<V>) -> Choice<V> {
    let mut chutes = [V::zeros(); 6];
    let mut least = Least([V::ones(); 6]);
    for (chute, chosen) in chutes.iter_mut().enumerate() {
        let (mut total, mut open) = ([V::zeros(); 6], V::zeros());
        for digit in 0..9 {
            let ways = ways(&triads(boxes, chute, digit));
            open = V::any(open, ways[1], ways[2]);
            add(&mut total, ways);
        }
        *chosen = least.offer(total, open);
    }
    let found = keep_last(&mut chutes);

    let mut digits = [V::zeros(); 9];
    let mut least = Least([V::ones(); 3]);
    let mut best = [[V::zeros(); 3]; 3];
    for (digit, chosen) in digits.iter_mut().enumerate() {
        let mut merged = [[V::zeros(); 3]; 3];
        for (chute, &lanes) in chutes.iter().enumerate() {
            merge(&mut merged, lanes, &triads(boxes, chute, digit));
        }
        let ways = ways(&merged);
        *chosen = least.offer(ways, ways[1] | ways[2]);
        for (best, triad) in best.as_flattened_mut().iter_mut().zip(merged.as_flattened()) {
            *best = chosen.select(*triad, *best);
        }
    }
    keep_last(&mut digits);

    let mut positions = [V::zeros(); 3];
    let mut least = Least([V::ones(); 2]);
    let mut first_line = V::zeros();
    for (position, chosen) in positions.iter_mut().enumerate() {
        let [a, b, c] = supported(&best[position], &best[(position + 1) % 3], &best[(position + 2) % 3]);
        *chosen = least.offer([V::all(a, b, c), V::zeros()], V::majority(a, b, c));
        first_line = chosen.select(a, first_line);
    }
    keep_last(&mut positions);

    let mut split = [V::zeros(); SPLIT_BITS];
    label(&mut split[..3], &chutes);
    label(&mut split[3..7], &digits);
    label(&mut split[7..9], &positions);
    // Of two or more lines, one is the first or the second.
    split[9] = first_line ^ V::ones();
    Choice { split, found }
}

/// Writes the index of each lane's chosen option.
#[inline(always)]
fn label<V: Vector>(number: &mut [V], options: &[V]) {
    for (index, &lanes) in options.iter().enumerate() {
        add_label(number, index, lanes);
    }
}
