//! The split for a count, where nearly every guess leads somewhere: it finishes one chute after another.
//!
//! It is made in the chute in which the fewest digits still have a choice of lines, but one with so little open that it
//! may be just a swap is left to the last. There it takes the first digit of a box with the least of these drawbacks,
//! from the worst: it is confined across the chute, so its cell is at stake and no more; it has three lines, not two;
//! one of its triads would not become full.

use super::node::{Boxes, box_in_chute, confined, lines, triad};
use super::number::{Least, add, at_least_two, count_nine, keep_last};
use super::split::Split;
use super::vector::Vector;

/// For each box, direction and digit, the lanes in which it has one line left.
type Fixed<V> = [[[V; 9]; 2]; 9];

#[inline(always)]
pub fn split_tightest<V: Vector>(nodes: &Boxes<V>) -> Split<V> {
    let mut fixed = [[[V::zeros(); 9]; 2]; 9];
    let chutes = choose_chute(nodes, &mut fixed);
    let (places, first_line) = choose_digit(nodes, &fixed, &chutes);
    Split { chutes, places, first_line }
}

/// The lanes that choose each chute.
#[inline(always)]
fn choose_chute<V: Vector>(boxes: &Boxes<V>, fixed: &mut Fixed<V>) -> [V; 6] {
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
        let is_deferred = V::ones().without_either(eight, sixteen);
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
