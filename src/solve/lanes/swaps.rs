//! Counts the solutions of nodes that have nothing left but independent swaps.
//!
//! In a *swap*, two digits of a chute, or three that keep to two of its lines, share cells that
//! they can fill in two ways. If no digit of a box is in two swaps, each one doubles the count.
//!
//! Let a digit with two lines in a box count as half in each. A line or a cell that is not empty and has an even
//! number of halves then holds at least one. Since a digit comes to three in a chute, and a box to nine, it is just one.

use super::node::{BoxPlanes, Boxes, COLUMNS, ROWS, box_in_chute, lines};
use super::number::{add, three_and_four};
use super::vector::Vector;

/// The lanes that have nothing left but up to three swaps, and their number. Adds to `dead` some that have no
/// solution, among them all that have nothing to split.
#[inline(always)]
pub fn count_swaps<V: Vector>(boxes: &Boxes<V>, dead: &mut V) -> (V, [V; 2]) {
    V::apart(
        #[inline(always)]
        || {
            let (mut failed, mut other, mut swaps) = (*dead, V::zeros(), [V::zeros(); 3]);
            for chute in 0..6 {
                add(&mut swaps, [judge_chute(boxes, chute, &mut failed, &mut other)]);
            }
            for own in boxes {
                judge_box(own, &mut failed, &mut other);
            }
            *dead = failed;
            (V::any(failed, other, swaps[2]) ^ V::ones(), [swaps[0], swaps[1]])
        },
    )
}

/// Returns the lanes in which it has a swap, unless they are among those with something `other` left.
#[inline(always)]
fn judge_chute<V: Vector>(boxes: &Boxes<V>, chute: usize, failed: &mut V, other: &mut V) -> V {
    let (mut open_digits, mut open_lines) = ([V::zeros(); 9], [V::zeros(); 3]);
    for digit in 0..9 {
        let (mut barred, mut halves) = ([[V::zeros(); 3]; 3], [[V::zeros(); 3]; 3]);
        for position in 0..3 {
            let [a, b, c] = lines(&boxes[box_in_chute(chute, position)], chute / 3, digit);
            let open = V::parity(a, b, c);
            (barred[position], halves[position]) = ([a, b, c], [open.without(a), open.without(b), open.without(c)]);
            (*failed, open_digits[digit]) = (failed.or_both(a & b, c), open_digits[digit] | open);
            *other = *other | V::ones().without(V::any(a, b, c));
        }
        for line in 0..3 {
            *failed = failed.or_both(barred[0][line] & barred[1][line], barred[2][line]);
            *other = other.or_differing(halves[0][line] ^ halves[1][line], halves[2][line]);
            // Halves come in pairs, so one of any pair is in the first two boxes; and below, in the first two lines.
            open_lines[line] = V::any(open_lines[line], halves[0][line], halves[1][line]);
        }
    }
    let (three, four) = three_and_four(open_digits);
    *other = (*other | four).or_both(three, V::all(open_lines[0], open_lines[1], open_lines[2]));
    open_lines[0] | open_lines[1]
}

#[inline(always)]
fn judge_box<V: Vector>(own: &BoxPlanes<V>, failed: &mut V, other: &mut V) {
    let mut empty = [V::ones(); 9];
    for digit in 0..9 {
        let (rows, columns) = (lines(own, ROWS, digit), lines(own, COLUMNS, digit));
        for cell in 0..9 {
            empty[cell] = empty[cell].and_either(rows[cell / 3], columns[cell % 3]);
        }
        *other = other.or_both(V::parity(rows[0], rows[1], rows[2]), V::parity(columns[0], columns[1], columns[2]));
    }
    for empty in empty {
        *failed = *failed | empty;
    }
    for direction in [ROWS, COLUMNS] {
        // The halves of the third line are even if those of the first two are.
        let mut odd = [V::zeros(); 6];
        for digit in 0..9 {
            let ([a, b, c], across) = (lines(own, direction, digit), lines(own, 1 - direction, digit));
            let halves = [(b ^ c).without(a), (a ^ c).without(b)];
            for cell in 0..6 {
                odd[cell] = odd[cell] ^ halves[cell / 3].without(across[cell % 3]);
            }
        }
        for odd in odd {
            *other = *other | odd;
        }
    }
}
