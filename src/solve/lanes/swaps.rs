//! Counts the solutions of nodes that have nothing left but independent swaps.
//!
//! In a *swap*, two digits of a chute, or three that keep to two of its lines, share cells that
//! they can fill in two ways. If no box has two swaps, each one doubles the count.

use super::node::{Boxes, COLUMNS, ROWS, box_in_chute, confined, lines};
use super::number::{add, three_and_four};
use super::sweep::unsupported;
use super::vector::Vector;

/// The lanes that have nothing left but up to three swaps, and their number. They must have passed an audit.
#[inline(always)]
pub fn count_swaps<V: Vector>(boxes: &Boxes<V>) -> (V, [V; 2]) {
    V::apart(
        #[inline(always)]
        || {
            let (mut other, mut swaps, mut has_swap) = (V::zeros(), [V::zeros(); 3], [V::zeros(); 9]);
            for chute in 0..6 {
                let (direction, indices) =
                    (chute / 3, [box_in_chute(chute, 0), box_in_chute(chute, 1), box_in_chute(chute, 2)]);
                let (mut open_digits, mut open_boxes, mut open_lines) =
                    ([V::zeros(); 9], [V::zeros(); 3], [V::zeros(); 3]);
                for digit in 0..9 {
                    let mut barred = [[V::zeros(); 3]; 3];
                    for position in 0..3 {
                        barred[position] = lines(&boxes[indices[position]], direction, digit);
                    }
                    for position in 0..3 {
                        let [a, b, c] = barred[position];
                        let open = V::majority(a, b, c) ^ V::ones();
                        let stale = unsupported(barred[(position + 1) % 3], barred[(position + 2) % 3]);
                        other = other | (V::any(a, b, c) ^ V::ones());
                        for line in 0..3 {
                            other = other | stale[line].without(barred[position][line]);
                            open_lines[line] = open_lines[line] | open.without(barred[position][line]);
                        }
                        (open_digits[digit], open_boxes[position]) =
                            (open_digits[digit] | open, open_boxes[position] | open);
                    }
                }
                let (three, four) = three_and_four(open_digits);
                other = (other | four).or_both(three, V::all(open_lines[0], open_lines[1], open_lines[2]));
                for (index, open) in indices.into_iter().zip(open_boxes) {
                    (other, has_swap[index]) = (other.or_both(open, has_swap[index]), open);
                }
                add(&mut swaps, [V::any(open_boxes[0], open_boxes[1], open_boxes[2])]);
            }
            (cells_are_shared(boxes).without_either(other, swaps[2]), [swaps[0], swaps[1]])
        },
    )
}

/// The lanes in which each cell is taken or has two candidates. With two cells for each open digit, none has more.
#[inline(always)]
fn cells_are_shared<V: Vector>(boxes: &Boxes<V>) -> V {
    let mut shared = V::ones();
    for own in boxes {
        for row in 0..3 {
            let (mut one, mut two) = ([V::zeros(); 3], [V::zeros(); 3]);
            for digit in 0..9 {
                let (rows, columns) = (lines(own, ROWS, digit), lines(own, COLUMNS, digit));
                let in_row = rows[row] ^ V::ones();
                for column in 0..3 {
                    let candidate = in_row.without(columns[column]);
                    let pinned = confined(rows)[row] & confined(columns)[column];
                    (one[column], two[column]) =
                        (one[column] | candidate, (two[column] | pinned).or_both(one[column], candidate));
                }
            }
            shared = shared & V::all(two[0], two[1], two[2]);
        }
    }
    shared
}
