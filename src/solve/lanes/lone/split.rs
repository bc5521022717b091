//! The split that a block's `split` makes, for a lone node.

use super::board::Board;
use super::strips::{DIGITS, EACH_LINE};
use crate::solve::lanes::node::box_in_chute;

#[inline(always)]
fn lines(strip: u64) -> [u64; 3] {
    [strip & DIGITS, strip >> 16 & DIGITS, strip >> 32]
}

/// The digits that have a choice of lines.
#[inline(always)]
fn open(strip: u64) -> u64 {
    let [a, b, c] = lines(strip);
    (a & b) | ((a | b) & c)
}

/// The outside child and the inside one, which is a contradiction if it has been made before.
#[inline(always)]
pub fn split(board: Board, is_half_done: bool) -> [Board; 2] {
    let (mut opens, mut least) = ([0; 6], u32::MAX);
    for chute in 0..6 {
        for position in 0..3 {
            opens[chute] |= open(board.0[box_in_chute(chute, position)][chute / 3]) << (16 * position);
        }
        // A chute with nothing open wraps around to the end.
        let count = opens[chute].count_ones();
        let is_deferred = is_half_done & (count < 8);
        least = least.min(u32::from(is_deferred) << 8 | count.wrapping_sub(1) << 3 | chute as u32);
    }
    let chute = (least & 7) as usize;
    let (direction, mut options) = (chute / 3, opens[chute]);

    let mut drawbacks = [0; 3];
    for position in 0..3 {
        let strips = board.0[box_in_chute(chute, position)];
        let (own, confined) = (lines(strips[direction]), !(options >> (16 * position)));
        let if_roomy = |line: u64| if (line & confined).count_ones() < 2 { line } else { 0 };
        let is_loose = if_roomy(own[0]) | if_roomy(own[1]) | if_roomy(own[2]);
        let found = [DIGITS ^ open(strips[1 - direction]), own[0] & own[1] & own[2], is_loose];
        drawbacks.iter_mut().zip(found).for_each(|(all, digits)| *all |= digits << (16 * position));
    }
    for drawback in drawbacks {
        options = if options & !drawback == 0 { options } else { options & !drawback };
    }

    let place = options.trailing_zeros() as usize;
    let (index, digit) = (box_in_chute(chute, place / 16), 1 << (place % 16));
    let chosen = if board.0[index][direction] & digit != 0 { digit } else { digit << 16 };
    let [mut outside, mut inside] = [board; 2];
    outside.0[index][direction] &= !chosen;
    inside.0[index][direction] &= !(digit * EACH_LINE) | chosen;
    [outside, if is_half_done { Board([[0; 2]; 9]) } else { inside }]
}
