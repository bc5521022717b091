//! The split that a block's `split` makes, for a lone node.

use super::node::Diagonals;
use super::strips::{EACH_LINE, Strips};
use crate::solve::lanes::node::{COLUMNS, ROWS};
use crate::solve::lanes::worth::{self, BoxCrowding, WORTH_BITS, Worth};

/// The outside child and the inside one.
#[inline(always)]
pub fn split<S: Strips>(node: &Diagonals<S>) -> [Diagonals<S>; 2] {
    let choice = worthiest(node);
    let (chute, digit) = (choice / 9, choice % 9);
    let direction = chute / 3;
    let strips = [node.0[0][direction].strips(), node.0[1][direction].strips(), node.0[2][direction].strips()];
    // The diagonal and the band of the box at each position.
    let place = |position: usize| match direction {
        ROWS => ((position + 3 - chute) % 3, chute),
        _ => ((chute - position) % 3, position),
    };
    let lines = |position: usize| strips[place(position).0][place(position).1] >> digit & EACH_LINE;
    let with_two = (0..3).map(|position| u32::from(lines(position).count_ones() == 2) << position).sum::<u32>();
    let position = (with_two | 8).trailing_zeros() as usize % 3;
    let (diagonal, band) = place(position);
    let chosen = if lines(position) & 1 != 0 { 1 << digit } else { 1 << 16 << digit };
    let mut children = [*node; 2];
    for (child, lost) in children.iter_mut().zip([chosen, (EACH_LINE << digit) ^ chosen]) {
        let only_in = |own: usize| if own == band { lost } else { 0 };
        child.0[diagonal][direction] =
            child.0[diagonal][direction].without(S::new([only_in(0), only_in(1), only_in(2)]));
    }
    children
}

/// Nine times the chute, plus the digit.
#[inline(always)]
fn worthiest<S: Strips>(node: &Diagonals<S>) -> usize {
    let [bands, stacks] = worths(node);
    let mut options = u64::MAX;
    for bit in (0..WORTH_BITS).rev() {
        // The first line of a strip is the box on the main diagonal, whose band and stack have the strip's number.
        let [a, b, c] = ((bands[bit] & S::line(0)) | (stacks[bit] & S::line(0)).shift_up::<27>()).strips();
        let having = options & (a | b << 9 | c << 18);
        options = std::hint::select_unpredictable(having == 0, options, having);
    }
    options.trailing_zeros() as usize
}

/// By direction, the worth of each digit in the chute of each box, with a line for each diagonal.
#[inline(always)]
fn worths<S: Strips>(node: &Diagonals<S>) -> [[S; WORTH_BITS]; 2] {
    let none = S::new([0; 3]);
    let (mut barred, mut nearly_full, mut confined) = ([[none; 3]; 2], [[none; 3]; 2], [[none; 3]; 2]);
    for direction in [ROWS, COLUMNS] {
        // A worth is the same in whatever order a box's lines come, so each diagonal's may start where they stand.
        for (diagonal, own) in node.0.iter().enumerate() {
            let own = own[direction].others();
            for (line, turned) in [own, own.turn_lines::<1>(), own.turn_lines::<2>()].into_iter().enumerate() {
                barred[direction][line] = barred[direction][line].or_both(turned, S::line(diagonal));
            }
        }
        for line in 0..3 {
            confined[direction][line] = barred[direction][(line + 1) % 3] & barred[direction][(line + 2) % 3];
            nearly_full[direction][line] = confined[direction][line].without_lowest().where_empty().others();
        }
    }
    let mut taken = [[none; 3]; 3];
    for cell in 0..9 {
        taken[cell / 3][cell % 3] = (confined[ROWS][cell / 3] & confined[COLUMNS][cell % 3]).where_empty().others();
    }
    let crowd = BoxCrowding::new(taken, nearly_full);
    let (rows, columns) = (crowd.worth(&barred, ROWS, S::all_digits()), crowd.worth(&barred, COLUMNS, S::all_digits()));
    // The next box of a stack is a band further down and a diagonal further back.
    [
        worth::of_chute(&rows, &turned::<S, 1, 0>(&rows), &turned::<S, 2, 0>(&rows)),
        worth::of_chute(&columns, &turned::<S, 2, 1>(&columns), &turned::<S, 1, 2>(&columns)),
    ]
}

#[inline(always)]
fn turned<S: Strips, const LINES: usize, const BOXES: usize>(worth: &Worth<S>) -> Worth<S> {
    let mut planes = [worth.is_open, worth.points[0], worth.points[1], worth.points[2], worth.points[3]];
    for plane in &mut planes {
        *plane = if BOXES == 0 { *plane } else { plane.turn_boxes::<BOXES>() }.turn_lines::<LINES>();
    }
    let [is_open, points @ ..] = planes;
    Worth { is_open, points }
}
