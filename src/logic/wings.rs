//! XY-wing and XYZ-wing.

use super::board::RatingBoard;
use super::classic_sets::{PEERS, each, each_cell, each_peer, first, has_two};
use super::deduction::{Deduction, Pattern};
use super::technique::Technique;
use super::view::View;

/// The pivot has two candidates in an XY-wing and three in an XYZ-wing.
pub fn find(board: &RatingBoard, pivot_size: usize) -> Option<Deduction> {
    let (digits, pairs) = (&board.marks.digits, board.cells_with(2));
    for pivot in each_cell(board.cells_with(pivot_size)) {
        let shares = each(digits[pivot])
            .fold([0; 2], |[one, two], digit| [one | board.holders[digit], two | one & board.holders[digit]]);
        // A pincer has one of the pivot's digits in an XY-wing, and two in an XYZ-wing.
        let pairs = pairs & PEERS[pivot] & if pivot_size == 2 { shares[0] & !shares[1] } else { shares[1] };
        if !has_two(pairs) {
            continue;
        }
        let with = |one: usize| each_peer(pivot, pairs).find_map(|other| wing(board, pivot, [one, other]));
        if let Some(step) = each_peer(pivot, pairs).find_map(with) {
            return Some(step);
        }
    }
    None
}

/// For a pivot of two or three candidates, and two cells of two that see it.
pub fn wing(board: &impl View, pivot: usize, pincers: [usize; 2]) -> Option<Deduction> {
    let ([one, other], own) = (pincers.map(|pincer| board.digits(pincer)), board.digits(pivot));
    let shared = one & other;
    if !shared.is_power_of_two() || own & !shared != one ^ other {
        return None;
    }
    let (technique, holders) = match own & shared {
        0 => (Technique::XyWing, &pincers[..]),
        _ => (Technique::XyzWing, &[pivot, pincers[0], pincers[1]][..]),
    };
    Deduction::eliminating(technique, board.seeing(holders, first(shared)), Pattern::Wing { pivot, pincers })
}
