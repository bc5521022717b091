//! Splits each lane of a block in two: a digit is inside one triad, or else outside it.
//!
//! The split is made in the chute (a band or a stack) in which the fewest digits still have a
//! choice of lines. There it takes the first digit of a box with the least of these drawbacks,
//! from the worst: it is confined across the chute, so its cell is at stake and no more; it has
//! three lines, not two; one of its triads would not become full.

use super::node::{Boxes, box_in_chute, confined, lines, triad};
use super::number::{add, at_least_two, count_nine, less};
use super::vector::Vector;

/// For each box, direction and digit, the lanes in which it has one line left.
type Fixed<V> = [[[V; 9]; 2]; 9];

/// Where each lane splits.
pub struct Split<V> {
    chutes: [V; 6],
    /// By box of the chute, and digit.
    places: [V; 27],
    lines: [V; 3],
}

impl<V: Vector> Split<V> {
    /// In the lanes that `defer_swaps`, a chute with so little open that it may be just a swap is left to the last.
    #[inline(always)]
    pub fn choose(nodes: &Boxes<V>, defer_swaps: V) -> Self {
        let mut fixed = [[[V::zeros(); 9]; 2]; 9];
        let chutes = choose_chute(nodes, &mut fixed, defer_swaps);
        let (places, first_line) = choose_digit(nodes, &fixed, &chutes);
        // Of two or more lines, one is the first or the second.
        Self { chutes, places, lines: [first_line, first_line ^ V::ones(), V::zeros()] }
    }

    /// Makes `nodes` their children, on the outside but for the lanes `inside`, and `siblings` the other ones.
    #[inline(always)]
    pub fn apply(&self, inside: V, nodes: &mut Boxes<V>, mut siblings: Option<&mut Boxes<V>>) {
        let lost = [self.lines[0] ^ inside, self.lines[1] ^ inside, self.lines[2] ^ inside];
        for (chute, &lanes) in self.chutes.iter().enumerate() {
            for position in 0..3 {
                let index = box_in_chute(chute, position);
                for digit in 0..9 {
                    let here = lanes & self.places[position * 9 + digit];
                    for line in 0..3 {
                        let (bit, lost) = (triad(chute / 3, line, digit), here & lost[line]);
                        if let Some(siblings) = &mut siblings {
                            siblings[index][bit] = nodes[index][bit].or_differing(here, lost);
                        }
                        nodes[index][bit] = nodes[index][bit] | lost;
                    }
                }
            }
        }
    }
}

/// The lanes that choose each chute.
#[inline(always)]
fn choose_chute<V: Vector>(boxes: &Boxes<V>, fixed: &mut Fixed<V>, defer_swaps: V) -> [V; 6] {
    let (mut chutes, mut least) = ([V::zeros(); 6], Least([V::ones(); 6]));
    for (chute, chosen) in chutes.iter_mut().enumerate() {
        let (mut total, direction) = ([V::zeros(); 5], chute / 3);
        for position in 0..3 {
            let (index, mut open) = (box_in_chute(chute, position), [V::zeros(); 9]);
            for digit in 0..9 {
                let [a, b, c] = lines(&boxes[index], direction, digit);
                fixed[index][direction][digit] = V::majority(a, b, c);
                open[digit] = fixed[index][direction][digit] ^ V::ones();
            }
            add(&mut total, count_nine(open));
        }
        let [one, two, four, eight, sixteen] = total;
        let is_deferred = defer_swaps.without_either(eight, sixteen);
        *chosen =
            least.offer([one, two, four, eight, sixteen, is_deferred], V::any(V::any(one, two, four), eight, sixteen));
    }
    keep_last(&mut chutes);
    chutes
}

/// The lanes that choose each digit of each box of their chute, and those in which it has the first line.
#[inline(always)]
fn choose_digit<V: Vector>(boxes: &Boxes<V>, fixed: &Fixed<V>, chutes: &[V; 6]) -> ([V; 27], V) {
    let (mut places, mut least, mut first_line) = ([V::zeros(); 27], Least([V::ones(); 4]), V::zeros());
    for position in 0..3 {
        let (mut barred, mut fixed_across) = ([[V::zeros(); 3]; 9], [V::zeros(); 9]);
        let mut residents = [[V::zeros(); 9]; 3];
        for digit in 0..9 {
            let (mut merged, mut across) = ([V::zeros(); 3], V::zeros());
            for (chute, &lanes) in chutes.iter().enumerate() {
                let index = box_in_chute(chute, position);
                across = across.or_both(lanes, fixed[index][1 - chute / 3][digit]);
                for line in 0..3 {
                    merged[line] = merged[line].or_both(lanes, boxes[index][triad(chute / 3, line, digit)]);
                }
            }
            (barred[digit], fixed_across[digit]) = (merged, across);
            for (line, confined) in confined(merged).into_iter().enumerate() {
                residents[line][digit] = confined;
            }
        }
        // The triads that at most one digit is confined to.
        let mut roomy = [V::zeros(); 3];
        for line in 0..3 {
            roomy[line] = at_least_two(residents[line]) ^ V::ones();
        }
        for (digit, &[a, b, c]) in barred.iter().enumerate() {
            let is_loose = V::any(roomy[0].without(a), roomy[1].without(b), roomy[2].without(c));
            let drawbacks = [is_loose, V::any(a, b, c) ^ V::ones(), fixed_across[digit], V::zeros()];
            let better = least.offer(drawbacks, V::majority(a, b, c) ^ V::ones());
            (places[position * 9 + digit], first_line) = (better, better.select(a ^ V::ones(), first_line));
        }
    }
    keep_last(&mut places);
    (places, first_line)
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

/// Turns "better than all before it" for each option into "best of all".
#[inline(always)]
fn keep_last<V: Vector>(options: &mut [V]) {
    let mut later = V::zeros();
    for option in options.iter_mut().rev() {
        (*option, later) = (option.without(later), later | *option);
    }
}
